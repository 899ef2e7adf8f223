"""One function for every test of rewording. ⟦Marks⟧ show what is selected."""

from pathlib import Path

from ownwords.repair.edits import Edit, apply_edits
from ownwords.rephrase.rewriter import Rewriter
from ownwords.settings import Settings
from ownwords.text.document import Span
from ownwords.text.formats import parse


def candidates(marked, format="text", rules=(), limit=50, **options):
    text = marked.replace("⟦", "").replace("⟧", "")
    span = Span(marked.find("⟦"), marked.find("⟧") - 1) if "⟦" in marked else Span(0, len(text))
    rewriter = Rewriter(Settings(Path.cwd(), rephrase_rules=tuple(rules)))
    return text, rewriter.candidates(parse(text, format), span, limit=limit, **options)


def reworded(marked, format="text", **options):
    """Returns the whole text as each candidate would leave it."""
    text, offered = candidates(marked, format, **options)
    return [apply_edits(text, [Edit(each.span, each.text)]) for each in offered]


def labels(marked, format="text", **options):
    return [candidate.label for candidate in candidates(marked, format, **options)[1]]
