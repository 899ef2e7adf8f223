"""Drives real VS Code: code-server on loopback, in Chromium, with the packed extension."""

import json
import os
import re
import signal
import subprocess
import time
from contextlib import contextmanager
from urllib.parse import quote

import pytest
from playwright.sync_api import Error, expect

from tests.support import REPOSITORY, write_files

TOOLS = REPOSITORY / ".tools" / "code-server" / "bin"
EXTENSION = REPOSITORY / "editors" / "vscode" / "ownwords.vsix"

PATIENCE = 120_000
"""Milliseconds. Every wait is for a condition, so only a failure takes this long."""

_SETTINGS = {
    "chat.disableAIFeatures": True,
    "editor.cursorBlinking": "solid",
    "editor.minimap.enabled": False,
    "editor.wordWrap": "on",
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "off",
    "git.enabled": False,
    "remote.autoForwardPorts": False,
    "security.workspace.trust.startupPrompt": "never",
    "workbench.reduceMotion": "on",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}


@contextmanager
def code_server(folder, machine_settings, *options):
    """Yields the address of a VS Code whose every file is inside `folder`."""
    if not (TOOLS / "code-server").exists() or not EXTENSION.exists():
        pytest.skip("needs code-server and the packed extension: run .ci/editors")
    files = {"data/User/settings.json": _SETTINGS, "data/Machine/settings.json": machine_settings}
    write_files(folder, {name: json.dumps(settings) for name, settings in files.items()})
    environment = os.environ | {
        "PATH": f"{TOOLS}{os.pathsep}{os.environ['PATH']}",
        "EXTENSIONS_GALLERY": "{}",
        "OWNWORDS_CACHE": str(folder / "index"),
        "OWNWORDS_MODELS": str(folder / "models"),
        "XDG_CONFIG_HOME": str(folder / "config"),
        "XDG_DATA_HOME": str(folder / "share"),
    }
    command = [TOOLS / "code-server", "--user-data-dir", folder / "data"]
    installing = [*command, "--install-extension", EXTENSION]
    subprocess.run(installing, env=environment, check=True, capture_output=True)
    serving = "--bind-addr 127.0.0.1:0 --auth none --disable-telemetry --disable-update-check"
    log = folder / "log"
    with log.open("w") as output:
        server = subprocess.Popen(
            [*command, *serving.split(), "--disable-proxy", *options],
            env=environment,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    try:
        yield _address(server, log)
    finally:
        os.killpg(server.pid, signal.SIGKILL)
        server.wait()


def _address(server, log):
    while not (listening := re.search(r"listening on (http://\S+/)", log.read_text())):
        assert server.poll() is None, log.read_text()
        time.sleep(0.1)
    return listening[1]


def _persist(attempt):
    """Repeats an attempt, with a growing timeout: a busy VS Code drops keys and closes menus."""
    deadline = time.monotonic() + PATIENCE / 1000
    timeout = 3000
    while True:
        try:
            return attempt(timeout)
        except Error:
            if time.monotonic() > deadline:
                raise
            timeout *= 2


class Window:
    """What a writer does, and sees, in one window."""

    def __init__(self, page):
        page.set_default_timeout(PATIENCE)
        self.page = page
        self.status = page.locator(".statusbar-item[id='ownwords.ownwords.status']")
        self.editor = page.locator(".editor-instance .view-lines").first
        self.marks = page.locator(".editor-instance .squiggly-warning")
        self.choices = page.locator(".quick-input-list .monaco-list-row")
        self.dialog = page.locator(".monaco-dialog-box")

    def open(self, address, draft):
        self.page.goto(f"{address}?folder={quote(str(draft.parent))}")
        self.open_file(draft.name)

    def open_file(self, name):
        item = self.page.get_by_role("treeitem", name=name)
        self._until(self.page.locator(".tab.active", has_text=name), item.dblclick)

    def shows(self, locator, text):
        # The editor draws spaces as no-break spaces, and wraps lines between words.
        pattern = r"\s*".join(map(re.escape, text.split()))
        expect(locator).to_contain_text(re.compile(pattern), timeout=PATIENCE)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def append(self, text):
        self.focus_draft()
        self.press("Control+End")
        self.page.keyboard.insert_text(text)

    def focus_draft(self):
        focused = self.page.locator(".editor-group-container").first.locator(
            ".monaco-editor.focused"
        )
        self._until(focused, lambda: self.press("Escape", "Control+1"))

    def command(self, title):
        def attempt(timeout):
            self.press("Escape", "F1")
            self.page.locator(".quick-input-box input").fill(f">{title}", timeout=timeout)
            self.choices.filter(has_text=title).first.click(timeout=timeout)

        _persist(attempt)

    def choose(self, label):
        self.choices.filter(has_text=label).first.click()

    def answer(self, label):
        """Clicks a notification's button. The list of notifications keeps those that have faded."""
        button = self.page.locator(".notifications-center").get_by_role("button", name=label)
        self._until(button, lambda: self.command("Notifications: Show Notifications")).click()

    def hover(self, text):
        hover = self.page.locator(".monaco-hover:visible").filter(has_text=text)
        return self._until(hover, lambda: self.press("Escape", "Control+k", "Control+i"))

    def act(self, title):
        """Runs the code action at the cursor whose title holds this."""
        row = self.page.locator(".action-widget .monaco-list-row").filter(has_text=title).first

        def attempt(timeout):
            self.press("Escape", "Control+.")
            # The menu takes no click until the pointer has moved over it.
            row.hover(force=True, timeout=timeout)
            row.click(timeout=timeout)

        _persist(attempt)

    def suggestion(self):
        """Types the blank's last underscore again, and returns the first word that is offered."""
        row = self.page.locator(".suggest-widget.visible .monaco-list-row.focused .label-name")
        return self._until(row, lambda: self.press("Escape", "Backspace", "_")).inner_text()

    def _until(self, locator, action):
        def attempt(timeout):
            action()
            locator.first.wait_for(timeout=timeout)

        _persist(attempt)
        return locator.first
