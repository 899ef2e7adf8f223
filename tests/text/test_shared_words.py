from ownwords.text.document import Span
from ownwords.text.shared_words import cut_at


def test_a_text_is_cut_at_its_shared_wording_and_at_the_edges_of_a_line():
    text, shared = "old ferry took rice", [Span(0, 9), Span(15, 19)]
    assert list(cut_at(text, shared)) == [("old ferry", True), (" took ", False), ("rice", True)]
    assert list(cut_at(text, shared, Span(4, 14))) == [("ferry", True), (" took", False)]
