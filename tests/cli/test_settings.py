import re

import pytest

from ownwords.settings import find_settings, load_settings
from tests.support import REPOSITORY, run, write_files

# Every setting of the first release. Later releases must go on reading it.
FIRST_RELEASE = """
sources = ["read", "../shelf"]
exclude = ["*.csv"]
own_work = ["read/mine"]
bibliography = ["refs.bib"]
citation_macros = ["mycite"]
sensitivity = "high"
model = "vote"
blank_model = "ngram"
blank_model_folder = "blanks"
english_transformer = "FacebookAI/roberta-base"
tamil_transformer = "FacebookAI/xlm-roberta-base"
rephrase_model = "google/flan-t5-base"
rephrase_rules = ["rules.toml"]
"""


def load(folder, content):
    return load_settings(write_files(folder, {"ownwords.toml": content}) / "ownwords.toml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_the_first_releases_settings_load_however_they_are_saved(tmp_path, encoding, line_end):
    settings = load(tmp_path, f"# café{FIRST_RELEASE}".replace("\n", line_end).encode(encoding))
    assert settings.sources == (tmp_path / "read", tmp_path.parent / "shelf")
    assert (settings.sensitivity, settings.model) == ("high", tmp_path / "vote")
    assert all(vars(settings).values())


def test_case_dashes_backslashes_and_a_lone_string_are_accepted(tmp_path):
    settings = load(tmp_path, "Own-Work = 'read\\mine'\nSensitivity = 'LOW'")
    assert (settings.own_work, settings.sensitivity) == ((tmp_path / "read/mine",), "low")


def test_the_search_prefers_settings_and_stops_at_the_repository(tmp_path):
    write_files(tmp_path, {"sources/a.txt": "", "repo/.git/HEAD": "", "repo/part/references/a": ""})
    assert find_settings(tmp_path / "repo").sources == ()
    assert find_settings(tmp_path / "repo/part").sources == (tmp_path / "repo/part/references",)
    write_files(tmp_path, {"repo/ownwords.toml": "sources = 'shelf'"})
    assert find_settings(tmp_path / "repo/part").sources == (tmp_path / "repo/shelf",)


def test_init_writes_settings_whose_examples_load_and_never_overwrites(tmp_path):
    assert run("init", cwd=tmp_path).returncode == 0
    written = (tmp_path / "ownwords.toml").read_text()
    assert (tmp_path / "sources").is_dir()
    assert load(tmp_path, re.sub(r"# (\w+ = )", r"\1", written)).citation_macros == ("mycite",)
    assert run("init", cwd=tmp_path).returncode == 2
    assert load_settings(tmp_path / "ownwords.toml").citation_macros == ("mycite",)


def test_the_settings_in_the_manual_load(tmp_path):
    manual = (REPOSITORY / "docs/settings.md").read_text(encoding="utf-8")
    examples = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    assert examples
    assert all(load(tmp_path, example).sources for example in examples)
