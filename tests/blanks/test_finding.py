import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ownwords.blanks.context import context_of
from ownwords.blanks.finding import blank_at, find_blanks
from ownwords.text.formats import parse


def marked(text, format="markdown"):
    for blank in reversed(find_blanks(parse(text, format))):
        start, end = blank.span
        text = f"{text[:start]}⟦{text[start:end]}⟧{text[end:]}"
    return text


@pytest.mark.parametrize(
    "expected",
    [
        "They are ⟦___⟧ alone.",
        "They are ⟦res_____⟧ alone, and ⟦___ing⟧.",
        "They are ⟦___(crying|residing)⟧ alone.",
        "⟦___⟧ ran after the ⟦___⟧.",
        "😀 அவன் ⟦பள்___⟧ சென்றான்.",
        "The answer is: ⟦___⟧",
        "Result: ⟦___⟧",
        "It was signed by ⟦________⟧ in March.",
        "Two __ are too few, as in snake_case_names.",
        "Above.\n\n___\n\nBelow.",
        "This is ___very strong___ text.",
        "Use `a ___ b` or $x_{___}$.",
        "```\nx = ___\n```",
        "Signed: ____________",
        "Name: ______  Date: ___/___/____",
        "Supervisor's approval: ______________",
        "Yours sincerely,\n______________\nA. Rao",
        "__________ (signature)",
        "கையொப்பம்: _______",
    ],
)
def test_what_is_a_blank(expected):
    assert marked(expected.replace("⟦", "").replace("⟧", "")) == expected


def test_a_latex_blank_takes_in_its_backslashes():
    assert marked(r"The \_\_\_ rose, as $x_1$ did.", "latex") == r"The ⟦\_\_\_⟧ rose, as $x_1$ did."


def test_a_blank_may_be_wrapped_onto_a_line_of_its_own():
    assert marked("We ran to the\n___\nand sat.", "typst") == "We ran to the\n⟦___⟧\nand sat."


def test_prefix_and_options_are_read():
    (blank,) = find_blanks(parse("They are re___( residing |ran off||residing) now.", "text"))
    assert (blank.prefix, blank.options) == ("re", ("residing", "ran off"))


def test_the_cursor_may_touch_either_end():
    blanks = find_blanks(parse("A ___ day.", "text"))
    assert [blank_at(blanks, offset) is not None for offset in (1, 2, 5, 6)] == [0, 1, 1, 0]


def test_context_holds_the_sentence_and_its_neighbours():
    document = parse("Far. It rained. ___ *old* ___(a.|b) sank. We left. Far.", "markdown")
    context = context_of(document, find_blanks(document)[1])
    assert context.cloze.pieces == ("", " old ", " sank.")
    assert (context.cloze.before, context.cloze.after) == ("It rained.", "We left.")


@given(st.lists(st.sampled_from([*"_()|\\ \n.*aA", "___", "\n\n", "தி", "Name: "]), max_size=25))
def test_blanks_are_disjoint_and_each_has_a_context(parts):
    document = parse("".join(parts), "markdown")
    blanks = find_blanks(document)
    edges = [edge for blank in blanks for edge in blank.span]
    assert edges == sorted(edges)
    for blank in blanks:
        context = context_of(document, blank)
        assert blank in context.blanks
        assert len(context.cloze.pieces) == len(context.blanks) + 1


def test_what_the_protocol_process_imports_needs_no_numpy():
    code = "import sys, ownwords.blanks.installing; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
