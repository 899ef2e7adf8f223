"""The results of `ownwords fill`, as text, JSON, table rows and a page."""

from collections.abc import Iterator

from ownwords.blanks.answering import Answered, Results
from ownwords.text.words import visible


def answers_json(results: Results) -> dict[str, object]:
    document: dict[str, object] = {
        "model": results.model,
        "description": results.description,
        "questions": [_question_json(row, results) for row in results.rows],
    }
    return document | ({"accuracy": results.accuracy()} if results.marked else {})


def _question_json(row: Answered, results: Results) -> dict[str, object]:
    model = results.model
    fields: dict[str, object] = {
        "id": row.entry.id,
        "answer": row.answer(model),
        "unsure": row.is_unsure(model),
        "candidates": [
            {"text": candidate.text, "probability": candidate.probability}
            for candidate in row.rankings.get(model, ())
        ],
    }
    if row.entry.problem:
        fields["problem"] = f"{row.entry.place}: {row.entry.problem}"
    if row.entry.expected is not None:
        fields |= {"expected": row.entry.expected, "correct": row.is_right(model)}
    if len(results.models) > 1:
        fields["answers"] = {other: row.answer(other) for other in results.models}
    return fields


def answers_table(results: Results) -> tuple[list[str], list[list[object]]]:
    """Returns a header and rows. With several models, each other one has a column."""
    model, others = results.model, results.models[:-1]
    header = ["id", "question", "answer", "letter", "probability", "unsure", "model"]
    header += ["expected", "correct", "problem", *others]
    rows: list[list[object]] = [
        [
            row.entry.id,
            row.entry.text,
            row.answer(model),
            _letter(row, row.answer(model)),
            next((round(best.probability, 4) for best in row.rankings.get(model, ())), None),
            "yes" if row.is_unsure(model) else "",
            model,
            row.entry.expected,
            {True: "yes", False: "no", None: ""}[row.is_right(model)],
            row.entry.problem,
            *map(row.answer, others),
        ]
        for row in results.rows
    ]
    return header, rows


def answers_page(results: Results) -> str:
    from ownwords.report.page import TEMPLATES, render_page

    return render_page(TEMPLATES / "answers.html", title="Sentence completion", results=results)


def candidate_lines(results: Results) -> Iterator[str]:
    """For a single sentence: every candidate, or with several models, the answer of each."""
    (row,), model = results.rows, results.model
    for other in results.models if len(results.models) > 1 else ():
        yield f"{other:<12} {_verdict(row, other)}"
    if len(results.models) == 1:
        for rank, candidate in enumerate(row.rankings[model]):
            doubt = "  (unsure)" if rank == 0 and row.is_unsure(model) else ""
            yield f"{candidate.probability:4.0%}  {visible(candidate.text)}{doubt}"
        if not row.rankings[model]:
            yield "No word that the model knows fits here."
    yield f"\nAnswered by {results.description}."


def answer_lines(results: Results) -> Iterator[str]:
    """For a table of questions: each answer, the disagreements, and the accuracy."""
    model = results.model
    for row in results.rows:
        yield f"{visible(row.entry.id):>4}  {_verdict(row, model)}"
        if len(results.models) > 1 and row.rankings and not results.marked:
            yield from (f"      {other}: {_verdict(row, other)}" for other in results.models[:-1])
    if wrong := [row for row in results.marked if not row.is_right(model)]:
        yield "\nDisagreements with the given answers:"
    for row in wrong:
        yield f"{visible(row.entry.id):>4}  {visible(row.entry.text)}"
        yield f"      given: {_labelled(row, row.entry.expected)}"
        yield f"      {model}: {_verdict(row, model)}"
    answered = sum(row.answer(model) is not None for row in results.rows)
    unsure = sum(row.is_unsure(model) for row in results.rows)
    yield f"\n{answered} of {len(results.rows)} answered by {results.description}; {unsure} unsure."
    if total := len(results.marked):
        yield f"\n{'Model':<12} {'Accuracy':>8}  Right"
        for name, right in results.right().items():
            yield f"{name:<12} {right / total:8.1%}  {right} of {total}"


def _verdict(row: Answered, model: str) -> str:
    if not row.rankings.get(model):
        return f"not answered: {visible(row.entry.problem or 'no known word fits')}"
    best = row.rankings[model][0]
    doubt = ", unsure" if row.is_unsure(model) else ""
    return f"{_labelled(row, best.text)} ({best.probability:.0%}{doubt})"


def _labelled(row: Answered, option: str | None) -> str:
    letter = _letter(row, option)
    return visible(f"{letter}) {option}" if letter else option or "")


def _letter(row: Answered, option: str | None) -> str:
    return next(
        (letter for letter, text in (row.entry.options or {}).items() if text == option), ""
    )
