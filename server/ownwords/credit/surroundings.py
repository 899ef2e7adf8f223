"""The bibliographies that serve a draft."""

import os
from pathlib import Path

from ownwords.settings import Settings
from ownwords.text.document import Document


class Surroundings:
    def __init__(self, settings: Settings, draft: Path | None) -> None:
        self._settings = settings
        self._folder = draft.absolute().parent if draft else settings.root

    def bibliography_files(self, document: Document) -> list[Path]:
        """The draft's own come first, since its keys are the ones that will be typeset."""
        named = [self._locate(name, document) for name in document.bibliographies]
        return list(dict.fromkeys([*named, *self._settings.bibliography]))

    def _locate(self, name: str, document: Document) -> Path:
        written = os.path.expanduser(name.replace("\\", "/"))  # noqa: PTH111
        if document.format in ("latex", "org") and not written.lower().endswith((".bib", ".json")):
            written += ".bib"
        places = [self._folder / written, self._settings.root / written.lstrip("/")]
        found = next((place for place in places if os.path.isfile(place)), places[0])  # noqa: PTH113
        return Path(os.path.normpath(found))
