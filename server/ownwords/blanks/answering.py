"""Answering questions with one model or several, and marking the answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ownwords.blanks.candidates import Candidate, is_close_call
from ownwords.blanks.filler import Filler
from ownwords.blanks.installing import transformer_for
from ownwords.blanks.questions import Question
from ownwords.blanks.sheets import Entry, same_words
from ownwords.settings import Settings
from ownwords.text.words import Language

OPEN_CANDIDATES = 10


@dataclass(frozen=True)
class Answered:
    entry: Entry
    rankings: dict[str, list[Candidate]] = field(default_factory=dict)
    """Each model's candidates, best first. A bad row has none."""

    def answer(self, model: str) -> str | None:
        return next((candidate.text for candidate in self.rankings.get(model, ())), None)

    def is_unsure(self, model: str) -> bool:
        probabilities = [candidate.probability for candidate in self.rankings.get(model, ())]
        return bool(probabilities) and is_close_call(probabilities)

    def is_right(self, model: str) -> bool | None:
        """None if there is no answer to mark it by."""
        answer, expected = self.answer(model), self.entry.expected
        if expected is None:
            return None
        return answer == expected if self.entry.options else same_words(answer or "", expected)


@dataclass(frozen=True)
class Results:
    models: tuple[str, ...]
    """The last gives the answers, and any others are there for comparison."""
    description: str
    """What that model was made of."""
    rows: tuple[Answered, ...]

    @property
    def model(self) -> str:
        return self.models[-1]

    @property
    def marked(self) -> list[Answered]:
        return [row for row in self.rows if row.entry.expected is not None]

    def right(self) -> dict[str, int]:
        marked = self.marked
        return {model: sum(bool(row.is_right(model)) for row in marked) for model in self.models}

    def accuracy(self) -> dict[str, float]:
        total = len(self.marked)
        return {model: right / total for model, right in self.right().items() if total}


def answer_all(
    settings: Settings,
    filler: Filler,
    entries: Sequence[Entry],
    models: Sequence[str],
    progress: Callable[[int, int], None],
) -> Results:
    rows = []
    for entry in entries:
        question = entry.question
        rankings = {model: candidates(filler, question, model) for model in models if question}
        rows.append(Answered(entry, rankings))
        progress(len(rows), len(entries))
    return Results(tuple(models), _describe(settings, entries, models[-1]), tuple(rows))


def candidates(filler: Filler, question: Question, model: str) -> list[Candidate]:
    context = question.context
    solver = filler.solver(model, question.language, context.draft)
    if question.options:
        chances = solver.probabilities(context.cloze, question.fillings, "options")
        ranked = map(Candidate, question.options, chances)
        return sorted(ranked, key=lambda candidate: -candidate.probability)
    solved = solver.solve(context.cloze, context.blanks)[:OPEN_CANDIDATES]
    return [Candidate(", ".join(filling), probability) for filling, probability in solved]


def _describe(settings: Settings, entries: Sequence[Entry], model: str) -> str:
    if model not in ("best", "transformer"):
        return model
    downloads = [transformer_for(settings, language) for language in languages_of(entries)]
    parts = [Path(download.name).name for download in downloads if download.is_installed]
    return f"{model} ({', '.join(parts + ['lstm', 'lsa', 'ngram'] * (model == 'best'))})"


def languages_of(entries: Sequence[Entry]) -> list[Language]:
    return sorted({entry.question.language for entry in entries if entry.question})
