import pytest

from ownwords.rephrase.rule_files import load_rules
from tests.rephrase.rewording import reworded


@pytest.mark.parametrize(
    ("original", "expected"),
    [
        ("The committee approved the plan.", "The plan was approved by the committee."),
        ("The committee approved the plans.", "The plans were approved by the committee."),
        ("The report was written by the committee.", "The committee wrote the report."),
        ("The bridge is inspected by engineers.", "Engineers inspect the bridge."),
        (
            "We left early because the tide was rising.",
            "Because the tide was rising, we left early.",
        ),
        ("If the sea is calm, the ferry will sail.", "The ferry will sail if the sea is calm."),
        ("The roof of the house was damaged.", "The house's roof was damaged."),
        ("The city's population has doubled.", "The population of the city has doubled."),
        ("Due to the fact that it rained, we stayed.", "Because it rained, we stayed."),
        ("They made a decision to wait.", "They decided to wait."),
        ("In 1952, Mara sold the boat.", "Mara sold the boat in 1952."),
        ("Mara sold the boat in 1952.", "In 1952, Mara sold the boat."),
        ("Oslo is the capital of Norway.", "The capital of Norway is Oslo."),
        ("we use a net to catch the fish .", "to catch the fish , we use a net ."),
        ("She won the race, beating the record.", "She won the race and beat the record."),
    ],
)
def test_rules_keep_grammar_capitals_and_punctuation(original, expected):
    assert expected in reworded(original, method="templates")


@pytest.mark.parametrize(
    ("original", "wrong"),
    [
        ("We did not leave because the tide was rising.", "Because the tide"),
        ("We asked if the ferry was late.", "If the ferry"),
        ("When Mara was five, her father sold the boat.", "Her father"),
        ("The city of Rome was rebuilt.", "Rome's"),
        ("The picture of Ann was damaged.", "Ann's"),
        ("Newton's law is simple.", "of Newton"),
        ("The box weighed a tonne.", "by the box"),
        ("The captain repaired his boat.", "by the captain"),
        ("No committee approved the plan.", "The plan"),
        ("The ferry is due to arrive.", "because of"),
        ("They live in Bosnia and Herzegovina.", "Herzegovina and"),
        ("Did we leave because the tide was rising?", "Because"),
        ("Lord of the Flies is the first novel by Golding.", "lord"),
    ],
)
def test_rules_leave_alone_what_they_would_spoil(original, wrong):
    assert not [text for text in reworded(original, degree=1) if wrong in text]


def test_two_rules_do_not_both_supply_the_verb():
    offered = reworded("Tidewatch is a mathematical framework introduced by Rao.", degree=1)
    assert "Tidewatch, a mathematical framework, was introduced by Rao." in offered
    assert not [text for text in offered if "was that" in text]


def test_a_moved_list_keeps_its_commas():
    offered = reworded("Storms hit Louisiana, Mississippi, and Alabama.", method="templates")
    assert offered == ["Storms hit Louisiana, Alabama, and Mississippi."]


def test_every_shipped_rule_compiles_and_cannot_match_nothing():
    for rule in load_rules():
        assert rule.compiled.search("^ ") is None, rule.source
