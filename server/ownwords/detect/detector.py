"""Finds the borrowed sentences of one draft, redoing after an edit only what it can affect."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ownwords.detect.borrowings import Borrowing, describe
from ownwords.detect.choices import Choice, accepted_choices, is_plain_case, with_run
from ownwords.detect.commonplaces import Boilerplate
from ownwords.detect.context import JUDGE_FEATURES, WINDOW, judge_cases
from ownwords.detect.evidence import EVIDENCE, Examiner, Meaning
from ownwords.detect.judges import Judges
from ownwords.detect.matches import Match, Original
from ownwords.detect.passages import passage_numbers
from ownwords.detect.runs import Words, copied_runs
from ownwords.library.library import Library
from ownwords.library.search import Wanted, cosines
from ownwords.runtime.lexicon import encode
from ownwords.runtime.ragged import starts_of
from ownwords.runtime.word_table import pooled
from ownwords.settings import Sensitivity
from ownwords.text.document import Span
from ownwords.text.words import Language

_SENTENCES_PER_BATCH = 1024
_SPARE_WORDINGS = 500


class _Examined(NamedTuple):
    """Arrays as bytes, which join far faster than small arrays do."""

    evidence: bytes
    forms: bytes
    weights: bytes


class _Verdict(NamedTuple):
    choices: list[Choice]
    borrowings: list[Borrowing]
    boilerplate: bool


class _Pick(NamedTuple):
    row: int
    choice: Choice
    borrowing: Borrowing
    commonplace: bool
    also_in: tuple[Original, ...]


class Detector:
    def __init__(
        self,
        library: Library,
        wanted: Wanted,
        judges: Judges,
        meaning: Meaning,
        sensitivity: Sensitivity = "normal",
        spare_boilerplate: bool = True,
    ) -> None:
        self._library = library
        self._wanted = wanted
        self._judge = judges.judge
        self._thresholds = np.array(
            [judges.thresholds[language][sensitivity] for language in ("en", "ta")], np.float32
        )
        self._examiner = Examiner(library, wanted, judges.screen, meaning)
        self._boilerplate = Boilerplate(library) if spare_boilerplate else None
        self._examined: dict[str, _Examined] = {}
        self._described: dict[tuple[str, Choice], Borrowing] = {}
        self._texts: list[str] = []
        self._verdicts: list[_Verdict | None] = []

    def matches(self, texts: list[str], spans: Sequence[Span], language: Language) -> list[Match]:
        """Takes the prose and span of each of the draft's sentences."""
        if not self._wanted.any():
            return []
        self._judge_changes(texts)
        picks = self._pick()
        if language == "other":
            # With no weights for a language, its commonest words would look like evidence.
            picks = [pick for pick in picks if pick.borrowing.verbatim]
        picks = [
            pick for at, pick in enumerate(picks) if _stands(pick, picks[max(at - 2, 0) : at + 3])
        ]
        passages = passage_numbers(
            [(pick.row, pick.choice) for pick in picks], texts, self._evidence
        )
        return [_match(spans[pick.row], pick, n) for pick, n in zip(picks, passages, strict=True)]

    def source_cosines(self) -> NDArray[np.float32]:
        """Compares the pooled sentences of the draft last seen with those of each wanted source."""
        draft = pooled(self._evidence(self._texts)["embedding"])
        return cosines(draft, self._library.source_embeddings) * self._wanted

    def _judge_changes(self, texts: list[str]) -> None:
        before = self._texts
        if texts == before:
            return
        same_start = _common_length(before, texts)
        same_end = _common_length(before[same_start:][::-1], texts[same_start:][::-1])
        first, kept_end = max(same_start - WINDOW, 0), max(same_end - WINDOW, 0)
        last = len(texts) - kept_end
        verdicts = []
        for start in range(first, last, _SENTENCES_PER_BATCH):
            verdicts += self._judge_range(texts, start, min(start + _SENTENCES_PER_BATCH, last))
        self._verdicts[first : len(before) - kept_end] = verdicts
        self._texts = texts
        if len(self._examined) > len(texts) + _SPARE_WORDINGS:
            self._examined = {text: self._examined[text] for text in texts}
        if len(self._described) > _SPARE_WORDINGS:
            self._described.clear()

    def _judge_range(self, texts: list[str], first: int, last: int) -> list[_Verdict | None]:
        margin = min(first, WINDOW)
        texts = texts[first - margin : last + WINDOW]
        examined = self._examine(texts)
        first, last = margin, margin + last - first
        rows = self._evidence(texts)
        cases = judge_cases(self._library, rows, first, last)
        tamil = cases.features[:, JUDGE_FEATURES.index("tamil")].astype(np.intp)
        least = self._thresholds[tamil]
        scores = np.maximum(self._judge(cases.features), least * is_plain_case(cases))
        choices = accepted_choices(rows, cases, scores, scores >= least)
        words = _words_of(examined)
        for row, run in copied_runs(self._library, self._wanted, words, first, last).items():
            choices[row] = with_run(
                choices.get(row, []), run, words.starts[row + 1] - words.starts[row]
            )
        borrowings = iter(
            self._describe([(texts[row], c) for row in choices for c in choices[row]])
        )
        verdicts: list[_Verdict | None] = [None] * (last - first)
        for row, own in choices.items():
            boilerplate = self._boilerplate is not None and self._boilerplate.includes(rows[row])
            verdicts[row - first] = _Verdict(own, list(islice(borrowings, len(own))), boilerplate)
        return verdicts

    def _examine(self, texts: list[str]) -> list[_Examined]:
        if new := [text for text in dict.fromkeys(texts) if text not in self._examined]:
            batch = encode(new)
            evidence = self._examiner.examine(new, batch)
            for row, text in enumerate(new):
                words = slice(batch.starts[row], batch.starts[row + 1])
                arrays = (evidence[row], batch.forms[words], batch.weights[words])
                self._examined[text] = _Examined(*(array.tobytes() for array in arrays))
        return [self._examined[text] for text in texts]

    def _evidence(self, texts: Sequence[str]) -> NDArray[np.void]:
        return np.frombuffer(b"".join(self._examined[text].evidence for text in texts), EVIDENCE)

    def _describe(self, borrowed: list[tuple[str, Choice]]) -> list[Borrowing]:
        known = self._described
        if new := [key for key in dict.fromkeys(borrowed) if key not in known]:
            known.update(zip(new, describe(self._library, new), strict=True))
        return [known[key] for key in borrowed]

    def _pick(self) -> list[_Pick]:
        """Where a work is in the library twice, a passage stays with the copy that it began in."""
        picks: list[_Pick] = []
        for row, verdict in enumerate(self._verdicts):
            if not verdict:
                continue
            at = 0
            others: tuple[Original, ...] = ()
            if len(verdict.choices) > 1:
                continuing = (
                    n
                    for n, c in enumerate(verdict.choices)
                    if picks and c.follows(picks[-1].choice)
                )
                at = next(continuing, 0)
                others = tuple(b.original for n, b in enumerate(verdict.borrowings) if n != at)
            borrowing = verdict.borrowings[at]
            commonplace = verdict.boilerplate or borrowing.stock
            picks.append(_Pick(row, verdict.choices[at], borrowing, commonplace, others))
        return picks


def _stands(pick: _Pick, around: list[_Pick]) -> bool:
    """A commonplace is borrowed only as part of a passage that is."""
    return not pick.commonplace or any(
        abs(other.row - pick.row) <= 2
        and other.choice.follows(pick.choice)
        and not other.commonplace
        for other in around
    )


def _words_of(sentences: list[_Examined]) -> Words:
    forms = np.frombuffer(b"".join(sentence.forms for sentence in sentences), np.uint32)
    weights = np.frombuffer(b"".join(sentence.weights for sentence in sentences), np.float32)
    sizes = np.array([len(sentence.forms) for sentence in sentences])
    return Words(starts_of(sizes // forms.itemsize), forms, weights)


def _common_length(first: list[str], second: list[str]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((at for at, (one, other) in pairs if one != other), min(len(first), len(second)))


def _match(sentence: Span, pick: _Pick, passage: int) -> Match:
    (start, end), original, verbatim, reason, _ = pick.borrowing
    span = Span(sentence.start + start, sentence.start + end)
    return Match(
        span, sentence, original, pick.choice.score, verbatim, reason, passage, pick.also_in
    )
