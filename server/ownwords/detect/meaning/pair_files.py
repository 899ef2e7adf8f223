"""Files of sentence pairs, for `compare --pairs` and for training."""

import re
from dataclasses import dataclass
from pathlib import Path

from ownwords.detect.features.sentence import LONGEST_SENTENCE
from ownwords.errors import OwnwordsError
from ownwords.text.tables import Row, read_table
from ownwords.text.words import WORD

_SENTENCES = ("sentence1", "sentence2")
_ALIASES = {
    **{
        f"{name}{mark}": column
        for name in ("sentence", "sent", "s", "text", "question", "string")
        for marks, column in zip(("1a", "2b"), _SENTENCES, strict=True)
        for mark in marks
    },
    "1string": "sentence1",
    "2string": "sentence2",
    **dict.fromkeys(("labels", "class", "quality", "isparaphrase", "isduplicate"), "label"),
}
_LABELS = {
    **dict.fromkeys(("true", "t", "yes", "y", "p", "paraphrase", "same", "ஆம்"), True),
    **dict.fromkeys(("false", "f", "no", "n", "np", "different", "இல்லை"), False),
    **dict.fromkeys(("notparaphrase", "nonparaphrase", "notaparaphrase"), False),
}


@dataclass(frozen=True)
class Pair:
    first: str
    second: str
    label: bool | None = None
    """Whether they mean the same, if that is known."""
    line: int = 0


def read_pairs(file: Path, *, labelled: bool = False) -> list[Pair]:
    """Refuses the file at its first bad row: a pair left out would shift every later result."""
    table = read_table(file, [*_SENTENCES, "label"] if labelled else _SENTENCES, _ALIASES)
    if not table.rows:
        raise OwnwordsError(f"{file} has a header but no pairs.")
    pairs = []
    for row in table.rows:
        try:
            pairs.append(_pair(row, labelled))
        except OwnwordsError as error:
            raise OwnwordsError(f"{file}, line {row.line}: {error}") from error
    return pairs


def check_sentence(sentence: str, name: str) -> None:
    if not WORD.search(sentence):
        raise OwnwordsError(f"{name} has no words.")
    if len(sentence) > LONGEST_SENTENCE:
        raise OwnwordsError(
            f"{name} has {len(sentence):,} characters, and the most is {LONGEST_SENTENCE:,}. "
            "To compare whole documents, use `ownwords check`."
        )


def _pair(row: Row, labelled: bool) -> Pair:
    if row.problem:
        raise OwnwordsError(f"{row.problem}.")
    for column in _SENTENCES:
        check_sentence(row.cells[column], f"`{column}`")
    written = row.cells.get("label", "")
    label = _label(written) if written or labelled else None
    return Pair(row.cells["sentence1"], row.cells["sentence2"], label, row.line)


def _label(written: str) -> bool:
    word = "".join(WORD.findall(written.casefold()))
    if figure := re.fullmatch(r"['+]?0*([01])(?:\.0*|,00?)?(?:[eE]\+?0+)?", written):
        return figure[1] == "1"
    if word not in _LABELS:
        found = f"is `{written[:40]}`" if written else "is empty"
        raise OwnwordsError(f"the label {found}. Write 1 or yes for a paraphrase, else 0 or no.")
    return _LABELS[word]
