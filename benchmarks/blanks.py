"""Accuracy, speed and memory of the models that fill blanks.

Run as `python -m benchmarks.blanks DATA_FOLDER [tests] [english] [tamil] [speed]`, after
`ownwords download`.
"""

import multiprocessing
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from math import sqrt
from pathlib import Path
from typing import TypeVar

import psutil

from ownwords.blanks.answering import answer_all
from ownwords.blanks.cloze import OPEN, Cloze
from ownwords.blanks.filler import Filler, installed_transformer
from ownwords.blanks.finding import find_blanks
from ownwords.blanks.installing import transformer_for
from ownwords.blanks.sheets import read_sheet
from ownwords.blanks.small.folder import load_small_models
from ownwords.settings import Settings
from ownwords.text.formats import parse
from ownwords.text.words import Language
from ownwords_train.blanks.evaluation import true_word_ranks
from ownwords_train.blanks.questions import Kind, Question, make_questions
from ownwords_train.blanks.reading import Work, divide, read_works
from ownwords_train.blanks.weights import SMALL_MODELS

SETTINGS = Settings(Path.cwd())
MODELS = (*SMALL_MODELS, "transformer", "best")
TRAINING_TEXT = {
    "en": ("enwiki.jsonl.xz", "holmes.tar.xz"),
    "ta": ("tamil_prose/project_madurai_prose.txt.xz",),
}

_Result = TypeVar("_Result")


def main() -> None:
    data = Path(sys.argv[1])
    sections = {"tests": _tests, "english": _english, "tamil": _tamil, "speed": _speed}
    for name in sys.argv[2:] or sections:
        sections[name](data)


def _tests(data: Path) -> None:
    msr, sat = data / "blanks/msr", data / "blanks/sat/SAT_set_filled.csv"
    sheets = {
        "MSR": read_sheet(msr / "testing_data.csv", msr / "test_answer.csv"),
        "SAT": read_sheet(sat),
    }
    for name, entries in sheets.items():
        results = answer_all(SETTINGS, Filler(SETTINGS), entries, MODELS, lambda done, total: None)
        marks = {model: [bool(row.is_right(model)) for row in results.rows] for model in MODELS}
        _report(name, marks)
        sure = [bool(row.is_right("best")) for row in results.rows if not row.is_unsure("best")]
        unsure = [bool(row.is_right("best")) for row in results.rows if row.is_unsure("best")]
        _report(f"{name}, by whether `best` is sure", {"sure": sure, "unsure": unsure})


def _english(data: Path) -> None:
    _open_questions("English", "en", _questions(_held_out(data, "en"), "en", "any word", 200))


def _tamil(data: Path) -> None:
    held_out = _held_out(data, "ta")
    wikipedia = list(read_works([data / "text/tamil_prose/wikipedia_sentences.txt.xz"], print))
    for name, works, count in (("books", held_out, 200), ("Wikipedia", wikipedia, 100)):
        ranks = _ranks(_questions(works, "ta", "like frequency", count), "ta")
        _report(f"Tamil {name}, five options of like frequency", _within(ranks, 1))
    _open_questions("Tamil", "ta", _questions(held_out, "ta", "any word", 50))


def _open_questions(name: str, language: Language, questions: Sequence[Question]) -> None:
    ranks = _ranks(questions, language, ("small", "transformer", "best"))
    for top in (1, 10):
        _report(f"{name}, no options, true word in the top {top}", _within(ranks, top))


@cache
def _held_out(data: Path, language: Language) -> list[Work]:
    paths = [data / "text" / name for name in TRAINING_TEXT[language]]
    return divide(read_works(paths, print))[language]["test"]


def _questions(works: list[Work], language: Language, kind: Kind, count: int) -> list[Question]:
    return make_questions(works, load_small_models(None, language), [kind], count)


def _ranks(
    questions: Sequence[Question], language: Language, models: Sequence[str] = MODELS
) -> dict[str, list[float]]:
    small, transformer = (
        load_small_models(None, language),
        installed_transformer(SETTINGS, language),
    )
    return true_word_ranks(questions, models, language, small, transformer)


def _within(ranks: dict[str, list[float]], top: int) -> dict[str, list[bool]]:
    return {model: [rank < top for rank in found] for model, found in ranks.items()}


def _report(title: str, marks: dict[str, list[bool]]) -> None:
    print(f"\n{title}")
    for name, right in marks.items():
        share = statistics.fmean(right)
        margin = 1.96 * sqrt(share * (1 - share) / len(right))
        print(f"  {name:<12} {share:6.1%} ± {margin:.1%}  of {len(right)}", flush=True)


def _speed(data: Path) -> None:
    questions = _questions(_held_out(data, "en"), "en", "any word", 300)
    _against_pipeline(questions)
    drafts = [f"{q.cloze.before} {OPEN.join(q.cloze.pieces)} {q.cloze.after}" for q in questions]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        print(fresh.submit(_whole_suggestions, drafts[:40]).result())
    document = parse("The tide turned before the ferry came in to shore. " * 10_000, "markdown")
    seconds = min(_timed(partial(find_blanks, document))[1] for _ in range(5))
    print(f"Looking for blanks in 100,000 words: {1000 * seconds:.3f} ms")


def _against_pipeline(questions: Sequence[Question]) -> None:
    """Both read the same sentence and give their ten best tokens, one after the other."""
    from transformers import pipeline

    theirs = pipeline("fill-mask", model=transformer_for(SETTINGS, "en").name, top_k=10)
    assert theirs.tokenizer is not None
    mask = str(theirs.tokenizer.mask_token)
    ours = installed_transformer(SETTINGS, "en")

    def pipeline_words(cloze: Cloze) -> list[str]:
        text = mask.join(cloze.pieces)
        return [guess["token_str"].strip() for guess in theirs(text)]

    sides = {
        "pipeline": pipeline_words,
        "ownwords": lambda cloze: list(ours.one_token_words(cloze, 10)),
    }
    times: dict[str, list[float]] = {name: [] for name in sides}
    ranks: dict[str, list[float]] = {name: [] for name in sides}
    for question in questions:
        for name, guess in sides.items():
            words, seconds = _timed(partial(guess, Cloze(question.cloze.pieces)))
            times[name].append(seconds)
            ranks[name].append(words.index(question.answer) if question.answer in words else 10)
    for top in (1, 10):
        _report(f"One-token suggestions, true word in the top {top}", _within(ranks, top))
    slow, quick = (1000 * statistics.median(times[name]) for name in sides)
    print(f"\nMedian: pipeline {slow:.0f} ms, ownwords {quick:.0f} ms; {slow / quick:.1f}x")


def _whole_suggestions(drafts: Sequence[str]) -> str:
    """Runs in a process of its own, in which no model is loaded yet."""
    lines = []
    before = psutil.Process().memory_info().rss
    for model in ("small", "best"):
        filler = Filler(Settings(Path.cwd(), blank_model=model))
        documents = [parse(draft, "text") for draft in drafts]
        first, *times = (
            1000 * _timed(partial(filler.suggest, document, blank))[1]
            for document in documents
            for blank in find_blanks(document)[:1]
        )
        added = (psutil.Process().memory_info().rss - before) / 1e6
        lines.append(
            f"A whole list from `{model}`, with neighbouring sentences: first {first:.0f} ms, "
            f"median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms; "
            f"{added:.0f} MB added in all"
        )
    return "\n".join(lines)


def _timed(action: Callable[[], _Result]) -> tuple[_Result, float]:
    start = time.perf_counter()
    return action(), time.perf_counter() - start


if __name__ == "__main__":
    main()
