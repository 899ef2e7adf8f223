"""The public pairs that a shipped vote may be trained on."""

from collections.abc import Mapping
from pathlib import Path

from ownwords.detect.meaning.pair_files import Pair, read_pairs
from ownwords.text.tables import read_table
from ownwords.text.words import normal_words

_SAME_FROM = 3.6
_DIFFERENT_UP_TO = 2.6


def pairs_in(data: Path, name: str) -> list[Pair]:
    return read_pairs(data / "pairs" / f"{name}.tsv")


def similarity_pairs(data: Path, split: str) -> list[Pair]:
    """STS Benchmark pairs that are clearly the same or not, less those that draw on MRPC."""
    mrpc = [pair for part in ("train", "test") for pair in pairs_in(data, f"mrpc/{part}")]
    barred = {_plain(text) for pair in mrpc for text in (pair.first, pair.second)}
    table = read_table(data / f"pairs/stsb/{split}.tsv", ["score", "sentence1", "sentence2"])
    return [
        pair
        for row in table.rows
        if (pair := _clear_case(row.cells))
        and barred.isdisjoint(map(_plain, (pair.first, pair.second)))
    ]


def tamil_news_pairs(data: Path) -> list[Pair]:
    """DPIL's training pairs, less those in the drafts on which the borrowing judge is scored."""
    files = (data / "drafts").glob("*/*.txt")
    lines = (line for file in files for line in file.read_text("utf-8").splitlines())
    barred = {_plain(line) for line in lines if not line.isascii()}
    pairs = pairs_in(data, "dpil_tamil/train")
    return [pair for pair in pairs if barred.isdisjoint(map(_plain, (pair.first, pair.second)))]


def _clear_case(cells: Mapping[str, str]) -> Pair | None:
    score = float(cells["score"])
    is_clear = not _DIFFERENT_UP_TO < score < _SAME_FROM
    return Pair(cells["sentence1"], cells["sentence2"], score >= _SAME_FROM) if is_clear else None


def _plain(text: str) -> str:
    return "".join(normal_words(text))
