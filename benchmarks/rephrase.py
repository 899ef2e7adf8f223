"""Measures rewording on held-out sentences: python -m benchmarks.rephrase DATA_FOLDER.

Needs the `neural` extra, and WordNet for the baseline. Entailment takes over a second a sentence.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import AbstractContextManager
from math import sqrt
from pathlib import Path
from statistics import mean
from unittest.mock import patch

import click
from platformdirs import user_cache_path

from benchmarks.rephrase_references import Entailment, first_synonyms, sample_sentences
from ownwords.rephrase.candidates import DEFAULT_DEGREE, Candidate
from ownwords.rephrase.edits import difference
from ownwords.rephrase.rewriter import Rewriter
from ownwords.settings import Settings
from ownwords.text.document import Span
from ownwords.text.formats import parse
from ownwords.text.words import normal_words
from ownwords_train.synonyms.wordnet import DEBIAN_FOLDER, WordNet

PARTS = ("coverage", "degree", "detector", "entailment", "speed")
_FLAN = "google/flan-t5-base"

Pairs = list[tuple[str, str]]


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--split", type=click.Choice(["test", "valid"]), default="test")
@click.option("--sentences", "count", default=500, show_default=True)
@click.option("--baseline-sentences", default=500, show_default=True, help="Of those, to entail.")
@click.option("--timed-sentences", default=20, show_default=True, help="Of those, to time.")
@click.option("--only", type=click.Choice(PARTS), multiple=True)
@click.option("--verdicts", type=Path, default=user_cache_path("ownwords") / "entailment.txt")
@click.option("--wordnet", type=Path, default=DEBIAN_FOLDER)
@click.option("--outputs", type=Path, help="A file for the first candidates, to read.")
def main(
    data: Path,
    split: str,
    count: int,
    baseline_sentences: int,
    timed_sentences: int,
    only: tuple[str, ...],
    verdicts: Path,
    wordnet: Path,
    outputs: Path | None,
) -> None:
    sentences = sample_sentences(data, split, count)
    parts = only or PARTS
    with tempfile.TemporaryDirectory() as folder, _default_install(Path(folder)):
        rewriter = Rewriter(Settings(Path(folder)))
        ours = first_candidates(rewriter, sentences, DEFAULT_DEGREE)
        if outputs:
            outputs.write_text("".join(f"{old}\t{new}\n" for old, new in ours), "utf-8")
        net = WordNet(wordnet)
        baseline = [(sentence, first_synonyms(sentence, net)) for sentence in sentences]
        if "coverage" in parts:
            report_changes("ownwords", ours, len(sentences))
            report_changes("baseline", [pair for pair in baseline if pair[0] != pair[1]], count)
        for degree in (0, 0.25, 0.5, 0.75, 1) if "degree" in parts else ():
            pairs = first_candidates(rewriter, sentences, degree)
            report_changes(f"degree {degree}", pairs, len(sentences))
        if "detector" in parts:
            report_detection(sentences, ours, Path(folder))
        if "entailment" in parts:
            judge = Entailment(verdicts)
            for name, pairs in (("ownwords", ours), ("baseline", baseline[:baseline_sentences])):
                entailed = sum(judge.both_ways(pairs))
                print(f"{name}: entailment both ways for {_share(entailed, len(pairs))}")
        if "speed" in parts:
            report_speed(rewriter, sample_sentences(data, split, count + timed_sentences)[count:])


def first_candidates(rewriter: Rewriter, sentences: list[str], degree: float) -> Pairs:
    offers = ((sentence, _candidates(rewriter, sentence, degree)) for sentence in sentences)
    return [
        (sentence, sentence[: best.span.start] + best.text + sentence[best.span.end :])
        for sentence, candidates in offers
        for best in candidates[:1]
    ]


def report_changes(name: str, pairs: Pairs, total: int) -> None:
    changed = mean(difference(*pair) for pair in pairs)
    replaced = mean(_replaced(*pair) for pair in pairs)
    print(
        f"{name}: a candidate for {_share(len(pairs), total)}; "
        f"words changed {changed:.1%}, or {replaced:.1%} if order is ignored"
    )


def report_detection(originals: list[str], pairs: Pairs, folder: Path) -> None:
    """Each output is a draft of its own, so that no neighbour gives it away."""
    for name, texts in (("sources", originals), ("drafts", [new for _, new in pairs])):
        (folder / name).mkdir()
        for number, text in enumerate(texts):
            (folder / name / f"{number}.txt").write_text(text, "utf-8")
    command = [sys.executable, "-m", "ownwords", "check", "drafts", "--all", "--format", "json"]
    report = json.loads(subprocess.run(command, cwd=folder, capture_output=True).stdout)
    marked = sum(bool(draft["findings"]) for draft in report["drafts"])
    print(f"the detector marks {_share(marked, len(pairs))}")


def report_speed(rewriter: Rewriter, sentences: list[str]) -> None:
    """Both are warm, on one thread, with sentences that neither has seen. Flan decodes greedily."""
    import torch
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    torch.set_num_threads(1)
    tokenizer = AutoTokenizer.from_pretrained(_FLAN)
    model = AutoModelForSeq2SeqLM.from_pretrained(_FLAN, use_safetensors=True)
    model.generate(**tokenizer("Warm up.", return_tensors="pt"), max_new_tokens=4)
    ours = theirs = 0.0
    for sentence in sentences:
        start = time.process_time()
        _candidates(rewriter, sentence, DEFAULT_DEGREE)
        middle = time.process_time()
        prompt = tokenizer(f"Paraphrase: {sentence}", return_tensors="pt")
        model.generate(**prompt, max_new_tokens=96)
        ours, theirs = ours + middle - start, theirs + time.process_time() - middle
    each = 1000 / len(sentences)
    print(
        f"a sentence takes {ours * each:.0f} ms, and {theirs * each:.0f} ms with {_FLAN}: "
        f"1/{theirs / ours:.0f} of the time"
    )


def _default_install(folder: Path) -> AbstractContextManager[object]:
    """Hides any downloaded model, and keeps the user's index out of it."""
    caches = {"OWNWORDS_MODELS": str(folder / "models"), "OWNWORDS_CACHE": str(folder / "index")}
    return patch.dict(os.environ, caches)


def _candidates(rewriter: Rewriter, sentence: str, degree: float) -> list[Candidate]:
    return rewriter.candidates(parse(sentence, "text"), Span(0, len(sentence)), degree=degree)


def _replaced(original: str, reworded: str) -> float:
    old, new = Counter(normal_words(original)), Counter(normal_words(reworded))
    return 1 - (old & new).total() / max(old.total(), new.total())


def _share(count: int, total: int) -> str:
    share = count / total
    return f"{share:.1%} ± {196 * sqrt(share * (1 - share) / total):.1f} ({count} of {total})"


if __name__ == "__main__":
    main()
