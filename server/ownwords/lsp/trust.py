"""What a project's settings may read. They may have come with a stranger's repository."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from pygls.exceptions import JsonRpcException

from ownwords.lsp.editor import Editor
from ownwords.settings import Settings

_FILES = ("sources", "own_work", "bibliography", "rephrase_rules")
_MODELS = (
    "model",
    "blank_model_folder",
    "english_transformer",
    "tamil_transformer",
    "rephrase_model",
)


class Trust:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._answers: dict[tuple[Path, ...], asyncio.Future[bool]] = {}

    def outside(self, settings: Settings) -> tuple[Path, ...]:
        """Returns the paths that the settings name outside the workspace."""
        folders = self._editor.folders or [settings.root]
        named = [path for name in _FILES for path in getattr(settings, name)]
        models = (Path(model) for name in _MODELS if (model := getattr(settings, name)))
        paths = dict.fromkeys([*named, *(model for model in models if model.is_absolute())])
        return tuple(path for path in paths if not any(map(path.is_relative_to, folders)))

    async def permitted(self, settings: Settings) -> tuple[Settings, tuple[Path, ...]]:
        """Returns the settings to work with, and the paths that were taken out of them."""
        outside = self.outside(settings)
        if self._editor.options.get("trusted") is False:
            no_models: dict[str, Any] = dict.fromkeys(_MODELS)
            return replace(_without(settings, outside), **no_models), outside
        if not outside or not self._editor.options.get("confirmOutside"):
            return settings, ()
        if outside not in self._answers:
            self._answers[outside] = asyncio.ensure_future(self._confirm(settings, outside))
        if await asyncio.shield(self._answers[outside]):
            return settings, ()
        return _without(settings, outside), outside

    async def _confirm(self, settings: Settings, paths: tuple[Path, ...]) -> bool:
        params = {"settingsFile": settings.file and str(settings.file), "paths": [*map(str, paths)]}
        with suppress(JsonRpcException):
            return await self._editor.request("ownwords/confirmOutside", params) is True
        return False


def _without(settings: Settings, paths: tuple[Path, ...]) -> Settings:
    changes: dict[str, Any] = {
        name: tuple(path for path in getattr(settings, name) if path not in paths)
        for name in _FILES
    }
    changes |= {name: None for name in _MODELS if Path(getattr(settings, name) or "") in paths}
    return replace(settings, **changes)
