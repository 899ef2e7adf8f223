"""Fetching the larger models for blanks. Nothing is fetched without the writer's yes."""

from contextlib import suppress

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from ownwords.blanks.installing import LANGUAGE_NAMES, Download, transformer_for
from ownwords.lsp.drafts import Draft, path_of
from ownwords.lsp.progress import ProgressBar, run_apart
from ownwords.lsp.session import Session
from ownwords.lsp.workers import long_jobs


class Downloads:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._running: set[Download] = set()

    def offer_once(self, download: Download) -> None:
        if self._session.editor.is_news(repr(download)):
            self._session.editor.spawn(self._offer(download))

    def command(self, draft: Draft, download: Download) -> types.Command | None:
        if download in self._running:
            return None
        title = f"Download a better model for blanks ({_size(download)})…"
        return types.Command(title, "ownwords.download", arguments=[draft.uri, download.language])

    async def download(self, uri: str = "", language: str = "") -> None:
        """Offers each model that is missing, or the one for a language."""
        session = self._session
        found, _ = session.folders.settings_in(session.folder_of(path_of(uri)))
        settings, _ = await session.trust.permitted(found)
        models = transformer_for(settings, "en"), transformer_for(settings, "ta")
        missing = [model for model in models if not model.is_installed]
        if not missing:
            session.editor.tell("The models for blanks are all here.")
        for download in missing:
            if language in ("", download.language):
                await self._offer(download)

    async def _offer(self, download: Download) -> None:
        editor = self._session.editor
        if not download.is_local and not await self._is_accepted(download):
            return
        if download in self._running:
            return
        self._running.add(download)
        try:
            with ProgressBar(editor, f"Preparing {download.name}") as bar:
                await run_apart(long_jobs.install_model, download, bar.report)
        finally:
            self._running.discard(download)
        editor.tell(f"{download.name} now fills {LANGUAGE_NAMES[download.language]} blanks.")
        if editor.capability("workspace.inlay_hint.refresh_support"):
            with suppress(JsonRpcException):
                await editor.server.workspace_inlay_hint_refresh_async(None)

    async def _is_accepted(self, download: Download) -> bool:
        editor = self._session.editor
        missing = (
            f"{LANGUAGE_NAMES[download.language]} blanks are filled by small built-in models. "
            f"{download.name} is much better, but is not on this machine."
        )
        question = f"Download it from huggingface.co ({_size(download)})? Your text stays here."
        try:
            return await editor.ask(f"{missing} {question}", ["Download", "Not now"]) == 0
        except JsonRpcException:
            editor.tell(f"{missing} `ownwords download` fetches it ({_size(download)}).")
            return False


def _size(download: Download) -> str:
    return "size unknown" if download.size is None else f"{download.size / 1e6:,.0f} MB"
