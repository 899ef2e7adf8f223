"""How long each other command takes, as a whole process, on a small and a large input."""

import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.corpus import Corpus
from benchmarks.indexing import USUAL, ownwords_seconds, seconds_of

_SENTENCE = "The old ferry carried salt and rice across the estuary every morning."
_TRAIN = [sys.executable, "-c", "from ownwords_train.cli import main; main()"]


def command_times(corpus: Corpus) -> Iterator[tuple[str, float]]:
    library, data = corpus.library(USUAL), corpus.data
    ownwords_seconds("index", "--sources", library)

    def draft(name: str, text: str) -> Path:
        file = corpus.scratch / f"{name}.md"
        file.write_text(text, encoding="utf-8")
        return file

    def check(file: Path, *options: object) -> list[object]:
        return ["check", file, "--sources", library, *options]

    short, usual = (
        draft("short", corpus.draft(1_000, 20)),
        draft("usual", corpus.draft(10_000, 200)),
    )
    long = draft("long", corpus.draft(100_000, 200))
    borrowed = draft("borrowed", corpus.borrowed_draft(100_000))
    tamil_library = corpus.tamil_library(USUAL // 2)
    ownwords_seconds("index", "--sources", tamil_library)
    commands: dict[str, list[object]] = {
        "`--help`": ["--help"],
        "`check`, 1,000 words": check(short),
        "`check`, 10,000 words": check(usual),
        "`check`, 100,000 words": check(long),
        "`check`, 100,000 words, all borrowed": check(borrowed),
        "`check`, 10,000 Tamil words": [
            "check",
            draft("tamil", corpus.tamil_draft(10_000)),
            "--sources",
            tamil_library,
        ],
        "`check`, 550 drafts, each on a source's subject": [
            "check",
            data / "drafts/drafts",
            "--sources",
            data / "drafts/sources",
        ],
        "`check --format html`, 10,000 words": check(usual, "--format", "html"),
        "`compare`, one pair": ["compare", _SENTENCE, _SENTENCE.replace("old", "ancient")],
        "`compare`, 8,000 pairs": ["compare", "--pairs", data / "pairs/paws_wiki/dev.tsv"],
        "`fill`, one blank": ["fill", _SENTENCE.replace("morning", "___"), "--model", "both"],
        "`fill`, 1,040 questions": [
            "fill",
            "--questions",
            data / "blanks/msr/testing_data.csv",
            "--model",
            "both",
        ],
        "`rephrase`, one sentence": ["rephrase", _SENTENCE, "--method", "synonyms"],
        "`rephrase`, 1,000 words": ["rephrase", "--file", short, "--method", "synonyms"],
    }
    for name, arguments in commands.items():
        yield name, ownwords_seconds(*arguments)
    pairs = data / "pairs/dpil_tamil/train.tsv"
    options: list[object] = ["--features", "tamil18", "--classifiers", "svm,maxent,forest"]
    training = [*_TRAIN, "pairs", pairs, *options, "--output", corpus.scratch / "trained"]
    yield "`ownwords-train pairs`, 2,500 pairs, three classifiers", seconds_of(training)
