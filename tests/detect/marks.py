"""Small marked drafts: ⟦…⟧ is a copy, and ⟪…⟫ a rewording."""

import re

from ownwords.library.indexing import update_library
from ownwords.project.reviewer import Reviewer
from ownwords.settings import Settings
from tests.support import write_files


def reviewer_for(folder, sources, **settings):
    if isinstance(sources, str):
        sources = {"source.txt": sources}
    write_files(folder / "sources", sources)
    settings = Settings(folder, sources=(folder / "sources",), **settings)
    return Reviewer(settings, update_library(settings), None, "text")


def matches_of(folder, sources, draft, **settings):
    return [f.match for f in reviewer_for(folder, sources, **settings).review(draft).findings]


def assert_marks(folder, sources, marked):
    draft = shown = re.sub("[⟦⟧⟪⟫]", "", marked)
    matches = matches_of(folder, sources, draft)
    for match in reversed(matches):
        (start, end), (opening, closing) = match.span, "⟦⟧" if match.verbatim else "⟪⟫"
        shown = f"{shown[:start]}{opening}{shown[start:end]}{closing}{shown[end:]}"
    assert shown == marked
    return matches
