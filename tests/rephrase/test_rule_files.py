from contextlib import suppress
from pathlib import Path

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from ownwords.errors import OwnwordsError
from ownwords.rephrase.patterns import PatternError, parse_pattern
from tests.rephrase.rewording import reworded

VERSION_1 = Path(__file__).parent / "samples" / "rules-1.toml"
DAWN = "The ferry left at the crack of dawn."


def rule_file(folder, text, encoding="utf-8"):
    (folder / "rules.toml").write_bytes(text.encode(encoding))
    return [folder / "rules.toml"]


@pytest.mark.parametrize(
    ("original", "expected"),
    [
        (DAWN, "The ferry left at daybreak."),
        ("They shipped rice to the coast.", "They transported rice to the coast."),
        ("The boat holds a cargo of salt.", "The boat holds a salt cargo."),
    ],
)
def test_a_version_1_file_is_read(original, expected):
    assert expected in reworded(original, rules=[VERSION_1], method="templates")


def test_an_empty_list_turns_a_shipped_rule_off():
    original = "Take the ferry, for example."
    assert reworded(original) == ["Take the ferry, for instance."]
    assert reworded(original, rules=[VERSION_1]) == []


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]
)
def test_a_file_is_read_however_it_was_saved(tmp_path, encoding, line_end):
    text = VERSION_1.read_text().replace("\n", line_end)
    assert reworded(DAWN, rules=rule_file(tmp_path, text, encoding)) == reworded(
        DAWN, rules=[VERSION_1]
    )


def test_a_comma_needs_no_space_before_it(tmp_path):
    rules = rule_file(tmp_path, '[rules]\n"^ all in all," = "overall,"')
    assert reworded("All in all, the ferry is safe.", rules=rules) == [
        "Overall, the ferry is safe."
    ]


def test_a_change_to_the_file_is_noticed(tmp_path):
    for phrase in ("at daybreak", "at sunrise"):
        rules = rule_file(tmp_path, f'[rules]\n"At the crack of dawn" = "{phrase}"')
        assert f"The ferry left {phrase}." in reworded(DAWN, rules=rules)


@pytest.mark.parametrize(
    "rule",
    [
        '"not" = ""',
        '"two" = "three"',
        '"mara" = "she"',
        '"boats" = "Viking boats"',
        '"<CITE>" = ""',
    ],
)
def test_no_rule_can_change_a_name_number_negation_or_citation(tmp_path, rule):
    rules = rule_file(tmp_path, f"[rules]\n{rule}")
    assert reworded("Old Tom told Mara [3] not to sell two boats.", rules=rules) == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("version = 2", "Upgrade ownwords"),
        ('version = "1"', "whole number"),
        ('"big" = "large"', "must stand under"),
        ("[rules", "Could not read"),
        ('[rules]\n"big" = 3', "string or a list"),
        ('[rules]\n"( big" = "large"', "not closed"),
        ('[rules]\n"big )" = "large"', "nothing opens"),
        ('[rules]\n"SIZE" = "large"', "no class SIZE"),
        ('[rules]\n"big" = "{size}"', "not a part"),
        ('[rules]\n"buy" = "~get"', "needs a ~verb"),
        ('[rules]\n"a:big a:ship" = "x"', "twice"),
        ('[classes]\nsize = "big"', "capitals"),
        (f'[rules]\n"{"( " * 50}big{" )" * 50}" = "x"', "limit of 20"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, text, cause):
    with pytest.raises(OwnwordsError, match=cause) as error:
        reworded(DAWN, rules=rule_file(tmp_path, text))
    assert "rules.toml" in str(error.value)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(OwnwordsError, match=r"absent\.toml"):
        reworded(DAWN, rules=[tmp_path / "absent.toml"])


LEXEMES = [*"()|?*+^$<>~\\[", "a", "x:", "~be", "<NN*>", "...", "after(", "not-before(", "NP", " "]


@given(st.lists(st.sampled_from(LEXEMES), max_size=10).map(" ".join) | st.text(max_size=12))
def test_any_pattern_is_refused_or_compiles(source):
    with suppress(PatternError):
        pattern = parse_pattern(source, {})
        assert regex.compile(pattern.expression).groupindex.keys() == pattern.captures
