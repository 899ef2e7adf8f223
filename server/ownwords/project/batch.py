"""Checking many drafts, each under its own settings, and going on past those that fail."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from ownwords.credit.ignored import excluded_sources
from ownwords.errors import OwnwordsError, UnreadableError
from ownwords.library.discovery import list_documents, problems
from ownwords.library.indexing import require_sources
from ownwords.library.library import Library, empty_library
from ownwords.library.summary import LibrarySummary, Problem
from ownwords.project.review import Review
from ownwords.project.reviewer import Reviewer
from ownwords.settings import Settings, find_settings
from ownwords.text.document import Document
from ownwords.text.formats import format_of, read_document, without_backup_marks


@dataclass
class Batch:
    sources: Sequence[Path]
    """If there are any, they replace each draft's library."""
    refresh: Callable[[Settings], Library]
    needs_library: bool = True
    reviews: list[Review] = field(default_factory=list)
    unreadable: list[Problem] = field(default_factory=list)
    """Drafts that could not be checked."""
    missing: list[Problem] = field(default_factory=list)
    """Files that a draft includes, and that were not found."""
    libraries: dict[Settings, Library] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._find_settings = cache(find_settings)
        self._checked: set[Path] = set()

    @property
    def summary(self) -> LibrarySummary:
        """Joins what the drafts' libraries hold."""
        parts = [library.summary for library in self.libraries.values()]
        return LibrarySummary(
            tuple(dict.fromkeys(source for part in parts for source in part.sources)),
            tuple(dict.fromkeys(problem for part in parts for problem in part.unread)),
            tuple(dict.fromkeys(problem for part in parts for problem in part.excluded)),
            next((part.unsaved for part in parts if part.unsaved), None),
        )

    @property
    def unread(self) -> list[Problem]:
        """Everything that should have been compared and was not, each once."""
        of_reviews = (problem for review in self.reviews for problem in review.unread)
        of_sources = of_reviews if self.reviews else self.summary.unread
        return list(dict.fromkeys([*self.unreadable, *self.missing, *of_sources]))

    @property
    def skipped(self) -> list[Problem]:
        return list(dict.fromkeys(problem for review in self.reviews for problem in review.skipped))

    def settings_for(self, folder: Path) -> Settings:
        return self._find_settings(folder).with_sources(self.sources)

    def drafts_in(self, path: Path) -> Iterator[Path]:
        """Yields a file, or the drafts in a folder. The library inside a folder is not drafts."""
        if not path.is_dir():
            yield path
            return
        folder = path.resolve()
        settings = self.settings_for(folder)
        inside = self._libraries_inside(folder, folder)
        listing = list_documents([folder], settings, {*excluded_sources(settings), *inside})
        self.unreadable += problems(listing.unreachable)
        for file in map(Path, sorted(listing.documents)):
            is_source = any(map(file.is_relative_to, self._libraries_inside(folder, file.parent)))
            if not is_source and without_backup_marks(file.name) == file.name:
                yield path / file.relative_to(folder)

    def check_file(self, path: Path) -> None:
        """Checks a draft, and every file that it includes if it is the root of a LaTeX project."""
        if path.resolve() in self._checked:
            return
        self._checked.add(path.resolve())
        settings = self.settings_for(path.absolute().parent)
        try:
            self.check(settings, path, read_document(path, settings.citation_macros))
        except UnreadableError as error:
            self.unreadable.append(Problem(path, str(error)))
        else:
            for part in self._included_by(path):
                self.check_file(part)

    def check(self, settings: Settings, path: Path | None, document: Document) -> None:
        reviewer = Reviewer(settings, self._library(settings), path, document.format)
        if self.needs_library and not reviewer.has_sources:
            raise OwnwordsError(
                f"No sources to compare with: the library holds only {path} itself."
            )
        review = reviewer.review_document(document)
        self.reviews.append(replace(review, nearest=reviewer.nearest_sources()))

    def _library(self, settings: Settings) -> Library:
        if not (settings.sources or self.needs_library):
            return empty_library()
        # Drafts in different folders share a library that the command line names.
        key = replace(settings, root=Path()) if not _has_own_lists(settings) else settings
        if key not in self.libraries:
            self.libraries[key] = self.refresh(settings)
            if self.needs_library:
                require_sources(settings, self.libraries[key])
        return self.libraries[key]

    def _libraries_inside(self, folder: Path, below: Path) -> list[Path]:
        roots = (*self._find_settings(below).sources, *self.settings_for(below).sources)
        return [root for root in roots if root.is_relative_to(folder) and root != folder]

    def _included_by(self, path: Path) -> list[Path]:
        if format_of(path) != "latex":
            return []
        from ownwords.text.latex_project import find_root, project_files

        if find_root(path).resolve() != path.resolve():
            return []
        files, missing = project_files(path)
        reason = f"{path.name} includes it, but it was not found"
        self.missing += [Problem(path.parent / name, reason) for name in missing]
        return [path.parent / os.path.relpath(file, path.resolve().parent) for file in files]


def _has_own_lists(settings: Settings) -> bool:
    return bool(settings.file or excluded_sources(settings))
