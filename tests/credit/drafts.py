"""Small drafts, really parsed and assessed, whose matches are fixed by a telltale word.

The detector is left out so that a test of credit does not depend on its threshold;
tests/repair and test_command.py go through it.
"""

from dataclasses import replace

from ownwords.credit.assess import Assessor
from ownwords.detect.matches import Match, Original
from ownwords.settings import Settings
from ownwords.text.document import Metadata, Span
from ownwords.text.formats import format_of, parse
from ownwords.text.sentences import sentence_spans
from ownwords.text.words import normal_words
from tests.support import FERRY, FERRY_TAMIL, write_files

PILOT = "Its pilot steered by the temple lamps whenever fog hid the northern bank."
PILOT_REWORDED = "When fog covered the north bank, the pilot used the temple lamps to steer."
TOLL = "A toll of two coins was collected from every passenger who boarded with livestock."
TOLL_REWORDED = "Each passenger boarding with livestock had to pay a toll of two coins."
HERONS = "Grey herons wait in the shallows for hours until the turning tide brings them fish."
HERONS_REWORDED = (
    "For hours, grey herons stand in shallow water until the tide turns and fish come."
)

RAO = Metadata("Ferries of the Delta", ("Anita Rao",), 2020, "10.1234/delta.7")
BIBLIOGRAPHY = """
@book{rao2020, author = {Rao, Anita}, title = {Ferries of the Delta}, year = 2020,
  file = {sources/boats.pdf}}
@article{lee1999, author = {Min Lee and Sam Park}, title = {Wading Birds}, year = 1999,
  file = {sources/birds.pdf}}
@book{smith2019, author = {Jo Smith}, title = {Bridges and Their Builders}, year = 2019}
"""

_TELLTALES = {
    "salt": ("boats.pdf", FERRY),
    "pilot": ("boats.pdf", PILOT),
    "toll": ("boats.pdf", TOLL),
    "herons": ("birds.pdf", HERONS),
    "படகு": ("கதை.txt", FERRY_TAMIL),
}


class Project:
    def __init__(self, root, name="essay.md", files=None, **settings):
        write_files(root, files or {})
        self.settings = Settings(root, sources=(root / "sources",), **settings)
        self.path = root / name
        self.assessor = Assessor(self.settings, self.path)
        self._changes = {}

    @classmethod
    def with_bibliography(cls, root, name="essay.md", bibliography=BIBLIOGRAPHY):
        return cls(root, name, {"refs.bib": bibliography}, bibliography=(root / "refs.bib",))

    def whose_sources_have(self, **fields):
        """Sets fields of every `Original`."""
        self._changes |= fields
        return self

    def whose_sources_cite(self, typed, format="markdown"):
        citations = parse(f"It is so {typed}.", format).citations
        assert citations
        return self.whose_sources_have(citations=citations)

    def assess(self, draft):
        return self._assess(parse(draft, format_of(self.path)))

    def findings(self, draft):
        document = parse(draft, format_of(self.path))
        return document, self._assess(document).findings

    def codes(self, draft):
        return [finding.code for finding in self.assess(draft).findings]

    def _assess(self, document):
        sentences = sentence_spans(document.prose)
        matches = []
        passage = 0
        for sentence in sentences:
            match = self._match(document, sentence)
            if not (match and matches and match.original.path == matches[-1].original.path):
                passage += 1
            if match:
                matches.append(replace(match, passage=passage))
        return self.assessor.assess(document, sentences, matches)

    def _match(self, document, sentence):
        words = normal_words(document.prose[slice(*sentence)])
        start = 0
        for telltale, (name, text) in _TELLTALES.items():
            if telltale in words:
                span = Span(start, start + len(text))
                path = self.settings.root / "sources" / name
                original = Original(path, span, text, text, None, None, 0, Metadata(), (), "")
                theirs = normal_words(text)
                verbatim = " ".join(theirs[:6]) in " ".join(words) and theirs[-1] in words
                original = replace(original, **self._changes)
                return Match(sentence, sentence, original, 1.0, verbatim, "", 0)
            start += len(text) + 1
        return None
