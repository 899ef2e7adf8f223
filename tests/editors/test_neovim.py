import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support import FERRY, FERRY_REWORDED, REPOSITORY, SCRIPTS, write_files


@pytest.mark.editor
@pytest.mark.skipif(not shutil.which("nvim"), reason="Neovim is not on PATH")
def test_a_writer_types_hovers_cites_ignores_and_fills_a_blank(tmp_path):
    project = write_files(tmp_path / "project", {"sources/ferry.txt": f"Crossings\n\n{FERRY}\n"})
    homes = {f"XDG_{name}_HOME": str(tmp_path / name) for name in ("STATE", "CACHE", "DATA")}
    script = Path(__file__).with_suffix(".lua")
    result = subprocess.run(
        [
            *("nvim", "--clean", "--headless", "-n", "-l", script),
            *(REPOSITORY / "editors/neovim", FERRY, FERRY_REWORDED),
        ],
        cwd=project,
        env=os.environ | homes | {"PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"},
        capture_output=True,
        encoding="utf-8",
    )
    assert (result.returncode, result.stdout) == (0, "finished"), result.stderr
