"""Real Chromium, for the tests of pages and of VS Code."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright


@contextmanager
def chromium():
    program = shutil.which("chromium") or pytest.skip("needs Chromium: run .ci/editors")
    # No name resolves, so neither a page nor the browser itself can reach another machine.
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[offline, "--disable-gpu"])
