"""`ownwords compare`."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ownwords.cli.terminal import harmless, print_json, say
from ownwords.settings import find_settings

if TYPE_CHECKING:
    from ownwords.detect.meaning.pair_files import Pair
    from ownwords.detect.meaning.vote import Verdict, Vote


@click.command("compare")
@click.argument("sentences", nargs=-1, metavar="[A B]")
@click.option(
    "--pairs",
    "file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A CSV, TSV or JSON Lines file with columns sentence1, sentence2 and optionally label.",
)
@click.option(
    "--model",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder from `ownwords-train pairs`, in place of the `model` setting.",
)
@click.option(
    "--format", "form", type=click.Choice(["text", "json"], case_sensitive=False), default="text"
)
def command(sentences: tuple[str, ...], file: Path | None, model: Path | None, form: str) -> None:
    """Says whether two sentences mean the same, and why."""
    if len(sentences) != (0 if file else 2):
        raise click.UsageError("Give two sentences, each in quote marks, or else --pairs FILE.")
    from ownwords.detect.meaning.pair_files import Pair, check_sentence, read_pairs
    from ownwords.detect.meaning.vote import load_vote

    for sentence, name in zip(
        sentences, ("The first sentence", "The second sentence"), strict=False
    ):
        check_sentence(sentence, name)
    pairs = read_pairs(file) if file else [Pair(sentences[0], sentences[1])]
    vote = load_vote(model or find_settings(Path.cwd()).model)
    verdicts = _noting_languages(vote, pairs)
    if form == "json":
        _print_json(pairs, verdicts)
    elif file:
        _print_table(pairs, verdicts)
    else:
        _print_one(*verdicts)


def _noting_languages(vote: "Vote", pairs: Sequence["Pair"]) -> Iterator["Verdict"]:
    notes = set()
    for verdict in vote.verdicts([(pair.first, pair.second) for pair in pairs]):
        language = verdict.pair.language
        if verdict.pair.short.language != language:
            notes.add(
                "Sentences in different languages were compared: translation is not detected."
            )
        if vote.own and verdict.model is not vote.own:
            notes.add(
                f"Your model was not trained on {language.title()}: the shipped one judged it."
            )
        yield verdict
    for note in sorted(notes):
        say(note)


def _print_one(verdict: "Verdict") -> None:
    from ownwords.detect.meaning.evidence import evidence

    answer = "Paraphrase" if verdict.is_paraphrase else "Not a paraphrase"
    click.secho(
        f"{answer} (probability of the same meaning: {_shown(verdict.probability)})", bold=True
    )
    click.echo("\nEvidence")
    for line in evidence(verdict.pair):
        click.echo(f"  {harmless(line)}")
    click.echo("\nVotes")
    for name, probability in verdict.votes.items():
        weight = verdict.model.manifest.weights[name]
        click.echo(f"  {harmless(name):12}{_shown(probability)}  (weight {weight:.0%})")


def _print_table(pairs: Sequence["Pair"], verdicts: Iterable["Verdict"]) -> None:
    answers = []
    for verdict, pair in zip(verdicts, pairs, strict=True):
        answers.append(verdict.is_paraphrase)
        answer = "paraphrase" if verdict.is_paraphrase else "not a paraphrase"
        remark = "  (labelled otherwise)" if pair.label == (not verdict.is_paraphrase) else ""
        start = " | ".join(_start_of(text) for text in (pair.first, pair.second))
        click.echo(f"line {pair.line}: {answer:16}  {_shown(verdict.probability)}  {start}{remark}")
    click.echo(f"\nParaphrases: {sum(answers):,} of {len(pairs):,}.")
    if scores := _scores(pairs, answers):
        click.echo(
            "On the {labelled:,} labelled: accuracy {accuracy:.1%}; for paraphrases, precision "
            "{precision:.1%}, recall {recall:.1%}, F1 {f1:.1%}.".format_map(scores)
        )


def _print_json(pairs: Sequence["Pair"], verdicts: Iterable["Verdict"]) -> None:
    from ownwords.detect.features.semantic import pair_class
    from ownwords.detect.meaning.evidence import evidence

    results = [
        {
            "paraphrase": verdict.is_paraphrase,
            "probability": verdict.probability,
            "votes": verdict.votes,
            "features": {name: round(value, 5) for name, value in verdict.features.items()},
            "evidence": evidence(verdict.pair),
            **pair_class(verdict.pair)._asdict(),
            **({} if pair.label is None else {"label": pair.label}),
        }
        for verdict, pair in zip(verdicts, pairs, strict=True)
    ]
    print_json({"pairs": results, **_scores(pairs, [bool(r["paraphrase"]) for r in results])})


def _scores(pairs: Sequence["Pair"], answers: Sequence[bool]) -> dict[str, float]:
    judged = [(pair.label, answer) for pair, answer in zip(pairs, answers, strict=True)]
    labelled = [both for both in judged if both[0] is not None]
    if not labelled:
        return {}
    found, missed, wrong = map(labelled.count, [(True, True), (True, False), (False, True)])
    return {
        "labelled": len(labelled),
        "accuracy": 1 - (missed + wrong) / len(labelled),
        "precision": found / max(1, found + wrong),
        "recall": found / max(1, found + missed),
        "f1": 2 * found / max(1, 2 * found + wrong + missed),
    }


def _shown(probability: float) -> str:
    """Rounds down, so that a refusal never shows as 0.50 and nothing shows as certain."""
    return f"{min(int(100 * probability), 99) / 100:.2f}"


def _start_of(text: str) -> str:
    line = harmless(" ".join(text.split()))
    return line if len(line) <= 32 else f"{line[:31]}…"
