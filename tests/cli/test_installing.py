"""A wheel and a git URL each install, and check the example, away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.support import REPOSITORY, findings_in


def pip(*arguments):
    command = [sys.executable, "-m", "pip", "--quiet", *map(str, arguments), "--no-deps"]
    subprocess.run([*command, "--no-build-isolation"], check=True)


def assert_checks_the_example(requirement, folder):
    pip("install", requirement, "--target", folder / "site")
    shutil.copytree(REPOSITORY / "examples", folder / "examples")
    program = (
        "import ownwords_models, sys; from ownwords.cli import main;"
        "print(ownwords_models.__file__, main.__file__, file=sys.stderr); main.main()"
    )
    result = subprocess.run(
        [sys.executable, "-c", program, "check", "examples", "--format", "json"],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(folder / "site")},
        capture_output=True,
        encoding="utf-8",
    )
    assert result.stderr.count(str(folder / "site")) == 2
    assert (result.returncode, len(findings_in(json.loads(result.stdout)))) == (1, 5)


def test_the_wheel_holds_every_model_in_under_40_megabytes(tmp_path):
    pip("wheel", REPOSITORY, "--wheel-dir", tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        models = [
            f.file_size for f in archive.infolist() if f.filename.startswith("ownwords_models/")
        ]
    assert 10e6 < sum(models) < 40e6
    assert_checks_the_example(wheel, tmp_path)


@pytest.mark.skipif(
    not (shutil.which("git") and (REPOSITORY / ".git").exists()), reason="needs git"
)
def test_a_git_url_installs(tmp_path):
    assert_checks_the_example(f"git+{REPOSITORY.as_uri()}", tmp_path)
