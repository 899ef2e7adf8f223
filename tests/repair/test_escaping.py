import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ownwords.repair.escaping import escape
from ownwords.text.formats import parse
from ownwords.text.words import normal_words

FORMATS = ["markdown", "latex", "typst", "rst", "org", "html", "text"]
MARKUP = [*"\\{}[]<>$&#%_~^*`|@/=+", "//", "/*", "<!--", "\\cite{a}", "[[", "::", "{{"]
WORDING = st.lists(st.sampled_from([*MARKUP, "salt", "படகு", " ", " ", "\n"]), max_size=12)


@pytest.mark.parametrize("format", FORMATS)
@settings(max_examples=150)
@given(WORDING.map("".join))
def test_escaped_text_is_read_back_as_its_words(format, wording):
    text = f"The ferry {wording} sailed."
    document = parse(f"{escape(text, format)} It sank.", format)
    assert "".join(normal_words(document.prose)) == "".join(normal_words(f"{text} It sank."))
    assert document.citations == ()


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        ("markdown", r"5% of \$4 & a_b \*c\* \<d> \@e"),
        ("latex", r"5\% of \$4 \& a\_b *c* \textless{}d\textgreater{} @e"),
        ("typst", r"5% of \$4 & a\_b \*c\* \<d> \@e"),
        ("rst", r"5% of $4 & a_b \*c\* <d> @e"),
        ("org", "5% of \\dollar{}4 & a\u200b_\u200bb \u200b*\u200bc* <d> @e"),
        ("html", "5% of $4 &amp; a_b *c* &lt;d&gt; @e"),
    ],
)
def test_only_what_the_format_would_act_on_is_escaped(format, expected):
    assert escape("5% of\r\n$4 & a_b *c* <d>\x1b @e", format) == expected
