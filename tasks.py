"""Sets up a private environment in .venv on first use, and runs ownwords or its checks in it.

python tasks.py run ARGUMENTS...   the ownwords command
python tasks.py test [PYTEST ARGUMENTS...]
python tasks.py lint               ruff, mypy and the layer check
"""

import os
import subprocess
import sys
import venv
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
SCRIPTS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
LOCK = ROOT / "requirements.lock"
OLDEST_PYTHON = (3, 11)


def main(task: str = "", *arguments: str) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("ownwords needs Python 3.11 or later.")
    if task == "run":
        install("")
        return subprocess.call([SCRIPTS / "ownwords", *arguments])
    if task == "test":
        install("[train,test]")
        return call_in_root("pytest", *arguments)
    if task == "lint":
        install("[train,test,lint]")
        checks = [("ruff", "check"), ("ruff", "format", "--check"), ("mypy",), ("lint-imports",)]
        return max(call_in_root(*check) for check in checks)
    sys.exit(__doc__)


def install(extras: str) -> None:
    """Installs the locked versions, unless that was done since they last changed."""
    wanted = sha256(LOCK.read_bytes() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    receipt = ENVIRONMENT / f"installed{extras}"
    if receipt.exists() and receipt.read_text() == wanted:
        return
    print(f"Installing ownwords{extras} in {ENVIRONMENT}", file=sys.stderr)
    if not any(SCRIPTS.glob("pip*")):
        venv.create(ENVIRONMENT, with_pip=True)
    pip = [str(SCRIPTS / "python"), "-m", "pip", "install", "--quiet"]
    if subprocess.call([*pip, "-c", LOCK.name, "-e", f".{extras}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed.")
    receipt.write_text(wanted)


def call_in_root(program: str, *arguments: str) -> int:
    return subprocess.call([SCRIPTS / program, *arguments], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
