"""Processor time to judge a draft's matches at a keystroke, and to list a finding's repairs.

Run as `python -m benchmarks.credit_speed`. The drafts are generated, so it needs no data.
"""

import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ownwords.credit.assess import Assessor
from ownwords.credit.ignored import ignore
from ownwords.detect.matches import Match, Original
from ownwords.repair.offers import repairs
from ownwords.settings import Settings
from ownwords.text.document import Document, Metadata, Span
from ownwords.text.formats import parse
from ownwords.text.sentences import sentence_spans
from ownwords.text.words import visible

_SOURCES = 50
_PARAGRAPH = (
    "Ferry {0} carried salt and rice across the estuary every morning before dawn. "
    "Its pilot {0} steered by the temple lamps whenever fog hid the northern bank{1}. "
    "“A toll of {0} coins was collected from every passenger who boarded with livestock.” "
    "Grey herons wait in shallows {0} for hours until the turning tide brings them fish."
)
_ENTRY = "@book{{key{0}, author = {{Rao, A.}}, title = {{Work {0}}}, file = {{sources/{0}.pdf}}}}"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        (root / "refs.bib").write_text("\n".join(map(_ENTRY.format, range(1000))))
        settings = Settings(root, bibliography=(root / "refs.bib",))
        print("matches  citations  judging, ms  with an ignore list, ms  repairs, ms")
        for count in (200, 5000, 50_000):
            _measure(settings, count)


def _measure(settings: Settings, count: int) -> None:
    citations = [f" [@key{n % _SOURCES}]" if n % 2 else "" for n in range(count // 4)]
    text = "\n\n".join(_PARAGRAPH.format(*pair) for pair in enumerate(citations))
    document = parse(text, "markdown")
    sentences = sentence_spans(document.prose)
    matches = _matches(document, sentences, settings.root)
    assess = partial(Assessor(settings, None).assess, document, sentences, matches)
    judging = _milliseconds(assess)
    ignore(settings, ["sources/0.pdf 0"])
    ignoring = _milliseconds(assess)
    next(settings.root.glob(".ownwords-*")).unlink()
    findings = assess().findings
    listing = _milliseconds(partial(repairs, document, findings, findings[count // 16 * 8]))
    cited = len(document.citations)
    print(f"{len(matches):7}  {cited:9}  {judging:11.1f}  {ignoring:23.1f}  {listing:11.1f}")


def _matches(document: Document, sentences: list[Span], root: Path) -> list[Match]:
    paths = [root / "sources" / f"{number}.pdf" for number in range(_SOURCES)]
    metadata = Metadata()
    matches = []
    for index, span in enumerate(sentences):
        words = visible(document.prose[slice(*span)])
        path = paths[index // 4 % _SOURCES]
        original = Original(path, span, words, words, 1, "1", 0, metadata, (), "")
        matches.append(Match(span, span, original, 1.0, True, "", index // 4))
    return matches


def _milliseconds(call: Callable[[], object]) -> float:
    """The least of five runs, since the first fills the caches that a keystroke finds full."""
    times = []
    for _ in range(5):
        start = time.process_time()
        call()
        times.append(time.process_time() - start)
    return 1000 * min(times)


if __name__ == "__main__":
    main()
