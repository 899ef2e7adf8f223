"""Sample sentences, and running the installed commands."""

import json
import subprocess
import sysconfig
from pathlib import Path

REPOSITORY = Path(__file__).parent.parent
SCRIPTS = Path(sysconfig.get_path("scripts"))

FERRY = "The old ferry carried salt and rice across the estuary every morning before dawn."
FERRY_REWORDED = (
    "Each morning before sunrise, the ancient ferry took rice and salt over the estuary."
)
FERRY_TAMIL = "பழைய படகு தினமும் காலையில் உப்பையும் அரிசியையும் ஆற்றின் மறுகரைக்குக் கொண்டு சென்றது."


def write_files(folder, files):
    """Writes text as UTF-8 with its line ends as given, and bytes as they are."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def run(*arguments, program="ownwords", **options):
    return subprocess.run(
        [SCRIPTS / program, *map(str, arguments)], capture_output=True, encoding="utf-8", **options
    )


def check(folder, *arguments, **options):
    """Runs `ownwords check` in a folder, and returns its exit status and its JSON."""
    result = run("check", *arguments, "--format", "json", cwd=folder, **options)
    assert "Traceback" not in result.stderr
    return result.returncode, json.loads(result.stdout)


def findings_in(report):
    return [finding for draft in report["drafts"] for finding in draft["findings"]]
