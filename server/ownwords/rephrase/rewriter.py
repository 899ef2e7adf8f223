"""The one way in to rewording, for the command line and the editor."""

from collections.abc import Callable, Sequence

from ownwords.detect.meaning.vote import load_vote
from ownwords.rephrase import neural
from ownwords.rephrase.candidates import DEFAULT_DEGREE, DEFAULT_LIMIT, Candidate, Method
from ownwords.rephrase.drafting import draft_versions
from ownwords.rephrase.edits import Edit, Version, apply, difference, joint_method
from ownwords.rephrase.generated import generated_versions
from ownwords.rephrase.ranking import best_first, in_context
from ownwords.rephrase.rule_files import load_rules
from ownwords.rephrase.scope import ENGLISH_ONLY, sentences_at
from ownwords.rephrase.sentence import Sentence, read_sentence
from ownwords.rephrase.synonyms import synonym_edits, word_edits
from ownwords.rephrase.templates import template_edits
from ownwords.settings import Settings
from ownwords.text.document import Document, Span


class Rewriter:
    """Use it from one thread at a time, and close it to end the neural model's process."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._generator: neural.Generator | None = None

    def candidates(
        self,
        document: Document,
        span: Span,
        method: Method = "hybrid",
        degree: float = DEFAULT_DEGREE,
        limit: int = DEFAULT_LIMIT,
        progress: Callable[[int, int], None] = lambda done, total: None,
    ) -> list[Candidate]:
        """Returns other ways to write a word or a selection, best first, or none if none is sound.

        Words outside the span are left as they are.
        """
        if method == "neural":
            self._start_generator()
        sentences = [read_sentence(document, each) for each in sentences_at(document, span)]
        if len(sentences) > 1:
            # Links and tables of contents name a heading by its words.
            sentences = [each for each in sentences if not _is_heading(document, each.span)]
        places = [_selected(sentence, span) for sentence in sentences]
        if len(sentences) == 1 and len(places[0]) == 1 and method != "neural":
            return self._for_a_word(sentences[0], places[0], method)[:limit]
        versions = []
        for sentence, place in zip(sentences, places, strict=True):
            versions.append(self._versions(sentence, place, method, degree))
            progress(len(versions), len(sentences))
        count = min(limit, max(map(len, versions), default=0))
        return [_joined(document, sentences, versions, rank) for rank in range(count)]

    @staticmethod
    def why_nothing(document: Document, span: Span) -> str:
        """Returns what to tell a writer who has been offered no candidate."""
        sentences = [read_sentence(document, each) for each in sentences_at(document, span)]
        if sentences and not any(sentence.is_english for sentence in sentences):
            return ENGLISH_ONLY
        return "No rewording was found that is sure to keep the meaning."

    def close(self) -> None:
        if self._generator:
            self._generator.close()
            self._generator = None

    def _for_a_word(self, sentence: Sentence, place: range, method: Method) -> list[Candidate]:
        if not sentence.is_english:
            return []
        synonyms = [] if method == "templates" else word_edits(sentence, place.start)
        rules = [] if method == "synonyms" else self._template_edits(sentence, place)
        edits = [edit for edit in rules if not edit.kept] + in_context(sentence, synonyms)
        offers = {
            version.text: (version, edit)
            for edit in edits
            if edit.new_words
            for version in [apply(sentence, [edit])]
        }
        versions = [version for version, _ in offers.values()]
        return [
            Candidate(sentence.span, text, " ".join(offers[text][1].new_words), used, distance)
            for text, _, used, distance, _ in self._checked(sentence, versions, None)
        ]

    def _versions(
        self, sentence: Sentence, place: range, method: Method, degree: float
    ) -> list[Version]:
        if not sentence.is_english:
            return []
        edits = []
        if method in ("templates", "hybrid"):
            edits += self._template_edits(sentence, place)
        if method in ("synonyms", "hybrid"):
            edits += in_context(sentence, _within(place, synonym_edits(sentence)))
        versions = draft_versions(sentence, edits, degree)
        wants_neural = method == "neural" or (
            method == "hybrid" and neural.is_wanted(self._settings)
        )
        if wants_neural and len(place) == len(sentence.tokens):
            drafted = {version.text for version in versions}
            generated = generated_versions(sentence, degree, self._generate)
            versions += [version for version in generated if version.text not in drafted]
        return self._checked(sentence, versions, degree)

    def _template_edits(self, sentence: Sentence, place: range) -> list[Edit]:
        return _within(place, template_edits(sentence, load_rules(self._settings.rephrase_rules)))

    def _checked(
        self, sentence: Sentence, versions: list[Version], degree: float | None
    ) -> list[Version]:
        return best_first(sentence, versions, load_vote(self._settings.model), degree)

    def _start_generator(self) -> neural.Generator:
        self._generator = self._generator or neural.Generator(self._settings)
        return self._generator

    def _generate(self, text: str, degree: float) -> list[str]:
        try:
            return self._start_generator().generate(text, degree)
        except BaseException:
            # The next request starts afresh, and cannot be given this one's reply.
            self.close()
            raise


def _selected(sentence: Sentence, span: Span) -> range:
    """Returns the indices of the tokens that the span overlaps, or that a cursor is in."""
    end = max(span.end, span.start + 1)
    inside = [
        index
        for index, token in enumerate(sentence.tokens)
        if token.span.start < end and span.start < token.span.end
    ]
    return range(inside[0], inside[-1] + 1) if inside else range(0)


def _is_heading(document: Document, sentence: Span) -> bool:
    return any(start <= sentence.start < end for start, end in document.headings)


def _within(place: range, edits: Sequence[Edit]) -> list[Edit]:
    return [edit for edit in edits if edit.replaced[0] in place and edit.replaced[-1] in place]


def _joined(
    document: Document, sentences: list[Sentence], versions: list[list[Version]], rank: int
) -> Candidate:
    """Puts together each sentence's version of this rank, or its last, or the sentence itself."""
    span = Span(sentences[0].span.start, sentences[-1].span.end)
    text, position = "", span.start
    plain: list[str] = []
    methods: list[Method] = []
    for sentence, choices in zip(sentences, versions, strict=True):
        if choices:
            version = choices[min(rank, len(choices) - 1)]
            text += document.text[position : sentence.span.start] + version.text
            position = sentence.span.end
            methods.append(version.method)
        plain.append(version.plain if choices else sentence.plain)
    text += document.text[position : span.end]
    label = " ".join(plain)
    distance = difference(" ".join(sentence.plain for sentence in sentences), label)
    return Candidate(span, text, label, joint_method(methods), distance)
