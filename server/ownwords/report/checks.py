"""The pages of `ownwords check`: one for some drafts, or a folder of them for a class."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from pathlib import Path

import regex

from ownwords.errors import OwnwordsError
from ownwords.library.discovery import is_our_page
from ownwords.library.summary import LibrarySummary, Problem
from ownwords.project.classroom import SharedPair
from ownwords.project.review import Review, language_notes
from ownwords.report.marks import mark_drafts
from ownwords.report.names import short_names
from ownwords.report.page import TEMPLATES, render_page
from ownwords.text.counting import counted

CLASS_PAGE = "index.html"

_UNSAFE_IN_A_FILE_NAME = regex.compile(r"[^\p{L}\p{M}\p{N}._-]+")
_LONGEST_FILE_NAME = 60


def render_report(
    reviews: Sequence[Review],
    summary: LibrarySummary | None,
    pairs: Sequence[SharedPair] = (),
    unreadable: Sequence[Problem] = (),
) -> str:
    """Returns one page that shows every finding of the reviews."""
    names = _names(reviews, summary, unreadable)
    subject = _name(names, reviews[0].path) if len(reviews) == 1 else counted(len(reviews), "draft")
    return _renderer(names, summary)(
        TEMPLATES / "drafts.html",
        title=f"Report on {subject}",
        drafts=mark_drafts(reviews, pairs, names),
        unreadable=unreadable,
        class_page=None,
    )


def write_class_report(
    folder: Path,
    reviews: Sequence[Review],
    summary: LibrarySummary | None,
    unreadable: Sequence[Problem],
    pairs: Sequence[SharedPair] | None,
) -> Path:
    """Writes a table of the class and a page for each essay, and returns the table's file.

    `pairs` is None if the essays were not compared with each other.
    """
    names = _names(reviews, summary, unreadable)
    files = list(_file_names([_name(names, review.path) for review in reviews]))
    for file in (folder / name for name in (CLASS_PAGE, *files)):
        if file.exists() and not is_our_page(file):
            raise OwnwordsError(f"{file} is not a report, and would be lost. Name another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    render = _renderer(names, summary)
    drafts = mark_drafts(reviews, pairs or (), names)
    for file_name, draft in zip(files, drafts, strict=True):
        page = render(
            TEMPLATES / "drafts.html",
            title=f"Report on {_name(names, draft.review.path)}",
            drafts=[draft],
            unreadable=(),
            class_page=CLASS_PAGE,
        )
        _write(folder / file_name, page)
    page = render(
        TEMPLATES / "classroom.html",
        title="Report on the class",
        drafts=drafts,
        unreadable=unreadable,
        pairs=pairs,
        pages={review.path: file for review, file in zip(reviews, files, strict=True)},
    )
    return _write(folder / CLASS_PAGE, page)


def _renderer(names: Mapping[Path, str], summary: LibrarySummary | None) -> Callable[..., str]:
    return partial(
        render_page,
        summary=summary,
        name=partial(_name, names),
        counted=counted,
        language_notes=language_notes,
    )


def _names(
    reviews: Sequence[Review], summary: LibrarySummary | None, unreadable: Sequence[Problem]
) -> dict[Path, str]:
    problems = [*unreadable, *((*summary.unread, *summary.excluded) if summary else ())]
    paths = []
    for review in reviews:
        problems += [*review.skipped, *review.unread]
        paths += [review.path, *(finding.match.original.path for finding in review.findings)]
    return short_names(filter(None, [*paths, *(problem.path for problem in problems)]))


def _name(names: Mapping[Path, str], path: Path | None) -> str:
    return names[path] if path else "an unsaved draft"


def _file_names(names: Sequence[str]) -> Iterator[str]:
    """Yields a name for each page that is safe, and distinct even where case is ignored."""
    taken = {CLASS_PAGE}
    for name in names:
        stem = _UNSAFE_IN_A_FILE_NAME.sub("-", name)[-_LONGEST_FILE_NAME:].lstrip(".-")
        choices = (f"{stem}-{number}.html" if number > 1 else f"{stem}.html" for number in count(1))
        file = next(choice for choice in choices if choice.casefold() not in taken)
        taken.add(file.casefold())
        yield file


def _write(file: Path, page: str) -> Path:
    # A file's name may hold bytes that are not Unicode.
    file.write_bytes(page.encode(errors="replace"))
    return file
