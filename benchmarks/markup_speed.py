"""Times reading a draft again after a keystroke, and reading sources in bulk."""

import json
import lzma
import random
import re
from itertools import islice
from pathlib import Path
from statistics import median
from time import process_time

import click

from ownwords.text.decoding import read_text
from ownwords.text.document import Format
from ownwords.text.formats import parse
from ownwords.text.sentences import sentence_spans

_DRAFTS: dict[Format, tuple[str, str, str]] = {
    "markdown": ("manubot-main-text.md", "", ""),
    "latex": ("dielectrics.tex", "\\begin{document}", "\\end{document}"),
    "typst": ("dielectrics.typ", "", ""),
    "rst": ("array-api.rst", "", ""),
    "org": ("filters.org", "", ""),
    "html": ("manubot-early.html", "<body>", '<div id="refs"'),
}
"""A real paper in each format, with the marks between which its body lies."""
_KEYSTROKES = 21


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--articles", default=450, show_default=True, help="Wikipedia articles to read.")
def main(data: Path, articles: int) -> None:
    with lzma.open(data / "text" / "enwiki.jsonl.xz", "rt", encoding="utf-8") as lines:
        wikipedia = [json.loads(line)["text"] for line in islice(lines, articles)]
    bodies: dict[Format, str] = {"text": "\n\n".join(wikipedia[:30])}
    for format, (name, opener, closer) in _DRAFTS.items():
        text = read_text(data / "documents" / name)
        body = text.partition(opener)[2] if opener else text
        bodies[format] = body.partition(closer)[0] if closer else body
    for format, body in bodies.items():
        for words in (10_000, 100_000):
            first, again = _keystrokes(_draft(body, words), format)
            click.echo(
                f"{format:9}{words:8,} words: first {first:5.0f} ms, keystroke {again:5.1f} ms"
            )
    for format in ("text", "markdown"):
        start = process_time()
        count = sum(len(sentence_spans(parse(text, format).prose)) for text in wikipedia)
        click.echo(f"{format:9}in bulk: {count / (process_time() - start):,.0f} sentences a second")


def _draft(body: str, words: int) -> str:
    """Repeats the body, with a word changed each time so that no passage is met twice."""
    copies = range(words // len(body.split()) + 1)
    text = "\n\n".join(body.replace(" the ", f" th{'e' * (copy + 1)} ") for copy in copies)
    return text[: next(islice(re.finditer(r"\S+", text), words, None)).start()]


def _keystrokes(text: str, format: Format) -> tuple[float, float]:
    """Returns milliseconds for the first reading, and the median after one letter is typed."""
    chance = random.Random(0)
    times = []
    for _ in range(1 + _KEYSTROKES):
        start = process_time()
        parse(text, format)
        times.append(1000 * (process_time() - start))
        place = text.find(" of ", chance.randrange(len(text) - 2000)) + 1
        text = f"{text[:place]}x{text[place:]}"
    return times[0], median(times[1:])


if __name__ == "__main__":
    main()
