"""Times ownwords beside its peers in one run, and writes the tables and chart in docs/speed.md."""

import os
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

import click

from benchmarks.commands import command_times
from benchmarks.corpus import SMALLEST_LIBRARY, Corpus
from benchmarks.editor import editor_rows
from benchmarks.indexing import LARGE, USUAL, indexing_rows
from benchmarks.rows import Row

_DOCS = Path(__file__).parent.parent / "docs"
_RESULTS = "## Results\n"


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("scratch", type=click.Path(path_type=Path))
def main(data: Path, scratch: Path) -> None:
    """DATA is the data folder. SCRATCH keeps the libraries between runs, and needs 5 GB."""
    scratch.mkdir(parents=True, exist_ok=True)
    os.environ["OWNWORDS_CACHE"] = str(scratch.resolve() / "cache")
    corpus = Corpus(data.resolve(), scratch.resolve())
    rows = []
    for row in chain(indexing_rows(corpus), _editor_rows(corpus)):
        rows.append(row)
        click.echo(_line(row))
    tables = [
        "![Each ratio beside its target](images/speed.svg)\n",
        "| Measure | ownwords | Beside | Its figure | Ratio | Target |",
        "|---|---|---|---|---|---|",
        *map(_line, rows),
        "\n| Whole command, index warm | Seconds |\n|---|---|",
        *(f"| {name} | {seconds:.2f} |" for name, seconds in command_times(corpus)),
    ]
    page = _DOCS / "speed.md"
    method = page.read_text(encoding="utf-8").partition(_RESULTS)[0]
    page.write_text(method + _RESULTS + "\n" + "\n".join(tables) + "\n", encoding="utf-8")
    _draw_chart([row for row in rows if row.target and row.ours], _DOCS / "images/speed.svg")


def _editor_rows(corpus: Corpus) -> Iterator[Row]:
    yield from editor_rows(corpus, (SMALLEST_LIBRARY, USUAL, LARGE))


def _line(row: Row) -> str:
    verdict = "met" if row.ratio >= row.target else "**missed**"
    target = f"{_figure(row.target)}×, {verdict}" if row.target else "none"
    ours, theirs = (f"{_figure(value)} {row.unit}" for value in (row.ours, row.theirs))
    ratio = f"{_figure(row.ratio)}×" if row.ours else ""
    return f"| {row.measure} | {ours} | {row.peer} | {theirs} | {ratio} | {target} |"


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _draw_chart(rows: Sequence[Row], file: Path) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 0.3 * len(rows) + 1), layout="constrained")
    axes = figure.subplots()
    margins = [row.ratio / row.target for row in rows]
    labels = [f"{row.measure} ({row.peer})" for row in rows]
    colours = ["#2f6f4f" if margin >= 1 else "#b3412c" for margin in margins]
    axes.barh(labels, [margin - 1 for margin in margins], left=1, color=colours)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set(xscale="log", xlabel="Ratio measured, over its target")
    axes.xaxis.set_major_formatter("{x:g}×")
    axes.invert_yaxis()
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "ownwords"}):
        figure.savefig(file, metadata={"Date": None})


if __name__ == "__main__":
    main()
