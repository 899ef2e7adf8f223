"""Plagdet on the PAN 2013 text alignment training corpus, where a passage is a detection.

python -m benchmarks.pan DATA_FOLDER [EVERY_NTH_PAIR]
"""

import math
import sys
import tarfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from lxml import etree

from ownwords.detect.detector import Detector
from ownwords.detect.judges import shipped_judges
from ownwords.detect.matches import Match
from ownwords.detect.meaning.vote import load_vote
from ownwords.text.document import Span
from ownwords.text.formats import read_document
from ownwords.text.sentences import sentence_spans
from ownwords_train.judge.examples import indexed

_PAIRS_PER_INDEX = 40


class Passage(NamedTuple):
    suspect: Span
    source: Span


class Pair(NamedTuple):
    kind: str
    suspect: Path
    source: Path
    cases: list[Passage]


def main(data: str, every: str = "1") -> None:
    by_kind = defaultdict(list)
    with TemporaryDirectory() as name:
        with tarfile.open(Path(data, "pan13_train.tar.xz")) as archive:
            archive.extractall(name, filter="data")
        pairs = list(_pairs(Path(name)))[:: int(every)]
        for pair, matches in matches_of(pairs):
            by_kind[pair.kind].append((pair.cases, _passages(matches)))
    by_kind["All"] = [result for results in by_kind.values() for result in results]
    print(
        "| Pairs | Number | Plagdet | Recall | Precision | Granularity |\n|---|---|---|---|---|---|"
    )
    for kind, results in by_kind.items():
        if any(cases for cases, _ in results):
            figures = " | ".join(f"{figure:.3f}" for figure in plagdet(results))
            print(f"| {kind} | {len(results):,} | {figures} |")


def matches_of(pairs: Sequence[Pair]) -> Iterator[tuple[Pair, list[Match]]]:
    """Compares each suspect with its one source, as the task asks."""
    for first in range(0, len(pairs), _PAIRS_PER_INDEX):
        batch = pairs[first : first + _PAIRS_PER_INDEX]
        with TemporaryDirectory() as index:
            library = indexed(sorted({pair.source for pair in batch}), Path(index))
            for pair in batch:
                wanted = np.array(
                    [s.path.name == pair.source.name for s in library.summary.sources]
                )
                prose = read_document(pair.suspect).prose
                spans = sentence_spans(prose)
                detector = Detector(library, wanted, shipped_judges(), load_vote().probabilities)
                yield (
                    pair,
                    detector.matches([prose[start:end] for start, end in spans], spans, "en"),
                )


def plagdet(
    results: Sequence[tuple[list[Passage], list[Passage]]],
) -> tuple[float, float, float, float]:
    """PAN's macro-averaged measures: plagdet, recall, precision and granularity."""
    recall = np.mean([_covered(case, found) for cases, found in results for case in cases])
    precision = np.mean([_covered(one, cases) for cases, found in results for one in found])
    counts = [len(_overlapping(case, found)) for cases, found in results for case in cases]
    granularity = np.mean([count for count in counts if count])
    f1 = 2 * recall * precision / (recall + precision)
    return (
        float(f1 / math.log2(1 + granularity)),
        float(recall),
        float(precision),
        float(granularity),
    )


def _pairs(folder: Path) -> Iterator[Pair]:
    for file in sorted(folder.rglob("0*/*.xml")):
        suspect, _, source = file.stem.partition("-source")
        cases = [
            Passage(*(_span(feature, side) for side in ("this", "source")))
            for feature in etree.parse(file).iterfind("feature[@name='plagiarism']")
        ]
        root = file.parent.parent
        yield Pair(
            file.parent.name, root / f"susp/{suspect}.txt", root / f"src/source{source}.txt", cases
        )


def _span(feature: etree._Element, side: str) -> Span:
    start = int(feature.attrib[f"{side}_offset"])
    return Span(start, start + int(feature.attrib[f"{side}_length"]))


def _passages(matches: list[Match]) -> list[Passage]:
    def hull(spans: list[Span]) -> Span:
        return Span(min(span.start for span in spans), max(span.end for span in spans))

    groups = (list(group) for _, group in groupby(matches, lambda match: match.passage))
    return [
        Passage(hull([m.span for m in group]), hull([m.original.span for m in group]))
        for group in groups
    ]


def _overlapping(passage: Passage, others: list[Passage]) -> list[Passage]:
    return [
        other
        for other in others
        if all(a.start < b.end and b.start < a.end for a, b in zip(passage, other, strict=True))
    ]


def _covered(passage: Passage, others: list[Passage]) -> float:
    """The share of a passage's characters, on both sides, that overlapping ones hold."""
    marks = [np.zeros(end - start, np.bool_) for start, end in passage]
    for other in _overlapping(passage, others):
        for mark, own, theirs in zip(marks, passage, other, strict=True):
            mark[max(theirs.start - own.start, 0) : theirs.end - own.start] = True
    return float(np.concatenate(marks).mean())


if __name__ == "__main__":
    main(*sys.argv[1:])
