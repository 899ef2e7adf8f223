import subprocess
import sys
from collections import Counter
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ownwords.detect.meaning.vote import THRESHOLD, load_vote
from ownwords.rephrase.scope import rewordable_span
from ownwords.text.document import Span
from ownwords.text.formats import parse
from ownwords_train.synonyms.pairs import reworded_pairs
from tests.rephrase.rewording import candidates, reworded
from tests.support import FERRY, FERRY_TAMIL

SENTENCES = [
    FERRY,
    "We use a simple method to improve the results of numerous difficult experiments.",
    "Although the crew was tired, the captain quickly purchased an enormous net.",
    "In recent years, many towns such as Leith have attempted to build additional docks.",
]


def test_the_difference_rises_with_the_degree():
    low, middle, high = (
        mean(candidates(sentence, degree=degree)[1][0].difference for sentence in SENTENCES)
        for degree in (0, 0.3, 1)
    )
    assert 0 < low < middle < high


def test_every_candidate_is_new_and_passes_the_judge():
    for sentence in SENTENCES:
        offered = reworded(sentence)
        assert len({sentence, *offered}) == len(offered) + 1 > 1
        assert min(load_vote().probabilities([(sentence, text) for text in offered])) >= THRESHOLD


@pytest.mark.parametrize("method", ["synonyms", "templates"])
def test_a_method_offers_only_its_own(method):
    assert {each.method for each in candidates(SENTENCES[1], method=method)[1]} == {method}


@pytest.mark.parametrize(
    ("format", "original", "expected"),
    [
        (
            "latex",
            r"We left the \emph{old dock} because $h > 2$ was rising~\cite{rao}.",
            r"Because $h > 2$ was rising, we left the \emph{old dock}~\cite{rao}.",
        ),
        (
            "markdown",
            "We left the **old** [dock](a.md) because the tide was rising [@rao].",
            "Because the tide was rising, we left the **old** [dock](a.md) [@rao].",
        ),
        (
            "text",
            'We shouted "an enormous wave" because the tide was rising.',
            'Because the tide was rising, we shouted "an enormous wave".',
        ),
        ("markdown", "- In 1952, Mara sold\n  the boat.", "- Mara sold\n  the boat in 1952."),
    ],
)
def test_markup_citations_and_quotations_move_whole(format, original, expected):
    assert expected in reworded(original, format)


@pytest.mark.parametrize(
    ("format", "original"),
    [
        ("markdown", "We left *early because the tide* was rising."),
        ("markdown", "*We left* early because the tide was rising."),
        ("latex", r"We left \emph{early because the tide} was rising."),
        ("latex", "We left early % too early?\nbecause the tide was rising."),
        ("latex", "$n$ boats left early because the tide was rising."),
        ("html", "<p>We left <i>early because the tide</i> was rising.</p>"),
    ],
)
def test_a_clause_does_not_move_out_of_its_markup(format, original):
    assert not [text for text in reworded(original, format) if "Because" in text]


def test_words_outside_the_selection_stay():
    offered = reworded("They purchased a net ⟦in order to catch⟧ an enormous fish.")
    assert offered == ["They purchased a net to catch an enormous fish."]


def test_several_sentences_are_reworded_together_and_what_is_between_them_stays():
    draft = "\r\n\r\n".join(
        ["# A huge wave", "They purchased nets. Gulls cried.", "`x`", "It is huge."]
    )
    expected = draft.replace("purchased", "bought").replace("is huge", "is enormous")
    assert expected in reworded(draft, "markdown")


@pytest.mark.parametrize("text", [FERRY_TAMIL, "Wir haben also nur noch zwei Boote.", "...", "42"])
def test_nothing_is_offered_for_what_is_not_english(text):
    assert reworded(text) == []


PIECES = [
    *("we", "use", "the", "enormous", "method", "because", "it is", "in order to", "help", "and"),
    *(",", ".", "not", "in 1952", "Mara", "'s", "(", ")", "\n", "a", "was built by", "😀", "நதி"),
    *("`x y`", "$a_b$", "[@rao]", "*term*", '"a huge net"', "[link](a.md)"),
]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=16).map(" ".join))
def test_whatever_is_typed_its_facts_and_markup_are_kept(text):
    def facts(version):
        kept = ("not", "1952", "Mara", "😀", "(", ")", *PIECES[-6:])
        return Counter({piece: version.lower().count(piece.lower()) for piece in kept})

    for version in reworded(text, "markdown", degree=1):
        assert facts(version) == facts(text)


@pytest.mark.parametrize("word", ["a ", "net ", "of nets ", "nets , ", "is and ", "in 1952 ", "( "])
def test_the_longest_sentence_is_no_burden_to_the_rules(word):
    text = "We use a huge " + word * (950 // len(word)) + "because nets are built by Mara."
    assert all(version.count("Mara") == 1 for version in reworded(text))


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("An enor⟦⟧mous wave.", "enormous"),
        ("An enormous⟦⟧ wave.", "enormous"),
        ("An eno⟦rmous wa⟧ve came.", "enormous wave"),
        ("Run `eno⟦⟧rmous` now.", None),
        ('He said "a hu⟦⟧ge wave".', None),
        ("It is 2⟦⟧5 m.", None),
        ("பழைய ப⟦⟧டகு வந்தது.", None),
    ],
)
def test_where_the_action_is_offered(marked, expected):
    text = marked.replace("⟦", "").replace("⟧", "")
    span = rewordable_span(parse(text, "markdown"), Span(marked.find("⟦"), marked.find("⟧") - 1))
    assert (span and text[span.start : span.end]) == expected


def test_deciding_to_offer_the_action_loads_no_numerical_library():
    code = "import sys, ownwords.rephrase.scope, ownwords.rephrase.candidates; print(*sys.modules)"
    assert b"numpy" not in subprocess.check_output([sys.executable, "-c", code]).split()


def test_training_pairs_skip_what_cannot_be_reworded():
    pairs = list(reworded_pairs(["", "Gulls cried.", "The committee approved the plan."]))
    assert pairs == [
        ("The committee approved the plan.", "The plan was approved by the committee.")
    ]
