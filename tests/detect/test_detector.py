import random
import unicodedata

import pytest

from tests.detect.marks import assert_marks, matches_of, reviewer_for
from tests.support import FERRY, FERRY_REWORDED, FERRY_TAMIL, REPOSITORY

HISTORY = (REPOSITORY / "examples/sources/ferry-history.md").read_text(encoding="utf-8")
MANGROVES = (REPOSITORY / "examples/sources/mangrove-notes.txt").read_text(encoding="utf-8")
CREW = (
    "Its crew poled through the shallows and raised a patched cotton sail only when they reached "
    "the deep channel."
)
FARES = "Passengers paid in coins when they had them, and in dried fish when they did not."
LAST_BOAT = (
    "The last boat was hauled up beside the temple steps, where children still use it as a goal."
)
HONEST = "My grandmother never trusted the bridge, and she walked over it only twice."
STOCK = "The rest of this paper is organised as follows."
FUNDING = (
    "Printing was paid for by the Harbour Heritage Trust through its small publications scheme."
)


@pytest.mark.parametrize(
    "marked",
    [
        f"We left early. ⟦{FERRY}⟧",
        f"{HONEST} ⟪{FERRY_REWORDED}⟫ Nobody could remember the fare.",
        f"⟦{FERRY}⟧ {HONEST} ⟦{FERRY}⟧",
        "⟦The old ferry carried salt and rice across\nthe estuary every morning before dawn.⟧",
        "⟦The old ferry never carried salt and rice across the estuary every morning before dawn.⟧",
        f"⟦{FERRY.upper()}⟧",
        "⟦The old ferry carried salt and rice.⟧",
        f"The '90s were dry. ⟦{FERRY}⟧",
        "I have never eaten dried fish, although my cousins in the north are very fond of it.",
        "A ferry still runs on the estuary in summer, but only tourists and cyclists ever take it.",
        "",
    ],
)
def test_only_what_is_borrowed_is_marked(tmp_path, marked):
    assert_marks(tmp_path, HISTORY, marked)


@pytest.mark.parametrize(
    "disguise",
    [
        lambda text: text.replace("a", "а").replace("o", "ο").replace("e", "е"),
        lambda text: text.replace("r", "r\u200b").replace("t", "t\u00ad").replace("ti", "t\u2060i"),
        lambda text: "".join(chr(ord(c) + 0xFEE0) if c.isalpha() else c for c in text),
        lambda text: unicodedata.normalize("NFD", text.replace("e", "é")),
        lambda text: text.replace(" ", "\u00a0"),
    ],
)
def test_disguised_letters_hide_no_copy_on_either_side(tmp_path, disguise):
    assert_marks(tmp_path / "draft", FERRY, f"⟦{disguise(FERRY)}⟧")
    assert_marks(tmp_path / "source", disguise(FERRY), f"⟦{FERRY}⟧")


def test_tamil_is_found_copied_in_either_spelling_and_reworded(tmp_path):
    bridge = "புதிய பாலம் திறக்கப்பட்ட பிறகு படகோட்டிகள் பலர் வேலை தேடி நகரத்துக்குச் சென்றனர்."
    assert_marks(
        tmp_path,
        f"{FERRY_TAMIL} {bridge}",
        f"⟦{unicodedata.normalize('NFD', FERRY_TAMIL)}⟧ அந்த நாட்களை என்னால் மறக்க முடியவில்லை. "
        "⟪புதிய பாலம் திறந்த பின்னர் பல படகோட்டிகள் வேலை தேடி நகரத்திற்குப் போனார்கள்.⟫",
    )


def test_ligatures_in_a_source_match_plain_letters(tmp_path):
    plain = "The first flood of spring closed the ferry for nine days."
    assert_marks(
        tmp_path / "a", plain.replace("fi", "\ufb01").replace("fl", "\ufb02"), f"⟦{plain}⟧"
    )
    assert matches_of(tmp_path / "b", plain.replace("fi", "\0").replace("fl", "\0"), plain)


def test_a_copied_run_inside_a_long_sentence_is_marked_alone(tmp_path):
    (match,) = assert_marks(
        tmp_path,
        HISTORY,
        "Whatever my uncle may claim over dinner about lorries, railways and government contracts, "
        "⟦the old ferry carried salt and rice across the estuary every morning before dawn⟧, "
        "long before anyone here had heard of diesel engines or printed timetables.",
    )
    assert match.original.text == FERRY


def test_a_copied_run_is_followed_across_a_sentence_break_in_the_source(tmp_path):
    (match,) = assert_marks(
        tmp_path,
        HISTORY,
        "Historians of river transport disagree about why, once it was ⟦across the estuary every "
        "morning before dawn, its crew poled through the shallows⟧ so very slowly towards home.",
    )
    assert match.original.text.startswith("across the estuary")
    assert match.original.text.endswith("through the shallows")


def test_a_copied_run_is_followed_across_a_sentence_break_in_the_draft(tmp_path):
    assert_marks(
        tmp_path,
        HISTORY,
        "Uncle swears, whenever guests will listen, that ⟦its crew poled through the shallows.⟧ "
        "⟦And raised a patched cotton sail⟧ whose colour nobody alive today can recall.",
    )


def test_another_language_is_found_only_where_it_is_copied(tmp_path):
    copied = "Старый паром каждое утро перевозил соль и рис через устье реки ещё до рассвета."
    assert_marks(
        tmp_path,
        f"{copied} Он и она не знали, что это было так давно и что всё уже прошло.",
        f"⟦{copied}⟧ Она и он не думали, что это так трудно и что уже всё закрыто.",
    )


def test_a_stock_phrase_is_marked_only_inside_a_borrowed_passage(tmp_path):
    source = f"{FERRY} {STOCK} {CREW}"
    assert_marks(tmp_path, source, f"{HONEST} {STOCK}")
    assert_marks(tmp_path, source, f"⟦{FERRY}⟧ ⟦{STOCK}⟧")


def test_boilerplate_of_many_works_is_spared_but_not_the_text_of_one_work_held_often(tmp_path):
    bodies = [HISTORY, MANGROVES]
    bodies += [" ".join(reversed(body.split())) for body in bodies]
    works = {f"{number}.txt": f"{body}\n\n{FUNDING}" for number, body in enumerate(bodies)}
    assert_marks(tmp_path / "many", works, FUNDING)
    copies = dict.fromkeys(works, works["0.txt"])
    (match,) = assert_marks(tmp_path / "one", copies, f"⟦{FUNDING}⟧")
    assert match.original.path.name == "0.txt"


def test_passages_join_reordered_sentences_and_break_at_honest_ones(tmp_path):
    replanting = "Seedlings set too low on the shore drown, and those set too high dry out."
    matches = matches_of(
        tmp_path,
        {"history.txt": HISTORY, "mangroves.txt": MANGROVES},
        f"{CREW} {FERRY} {FARES} {replanting} {FERRY} {HONEST} {CREW}",
    )
    assert [match.passage for match in matches] == [0, 0, 0, 1, 2, 3]


def test_a_sentence_merged_from_two_shows_both(tmp_path):
    match, _ = matches_of(
        tmp_path,
        f"{FERRY} {FARES} {LAST_BOAT}",
        "Each morning before dawn the old ferry took salt and rice over the estuary, and "
        "passengers paid in coins or dried fish. The final boat was dragged up next to the temple "
        "steps, and children still use it for a goal.",
    )
    assert match.original.text == f"{FERRY} {FARES}"


def test_edits_give_the_findings_of_a_fresh_check(tmp_path):
    sources = {"history.txt": HISTORY, "again.txt": HISTORY, "mangroves.txt": MANGROVES}
    pieces = [FERRY, FERRY_REWORDED, CREW, FARES, HONEST, STOCK, "Yes.", *MANGROVES.split(". ")]
    editing = reviewer_for(tmp_path, sources)
    chance = random.Random(0)
    draft = chance.choices(pieces, k=50)
    for _ in range(40):
        at = chance.randrange(len(draft))
        cut = chance.choice(pieces)[chance.choice([0, 0, 20]) :]
        draft[at : at + chance.randrange(3)] = [cut] * chance.randrange(3)
        fresh = reviewer_for(tmp_path, {}).review(" ".join(draft))
        assert editing.review(" ".join(draft)).findings == fresh.findings
        assert fresh.findings


def test_findings_do_not_depend_on_the_order_of_indexing(tmp_path, monkeypatch):
    sources = {f"{n}.txt": text for n, text in enumerate([HISTORY, MANGROVES] * 5)}
    draft = f"{FERRY_REWORDED} {CREW} {HONEST} {MANGROVES}"
    for name in reversed(sources):
        piecemeal = matches_of(tmp_path, {name: sources[name]}, draft)
    monkeypatch.setenv("OWNWORDS_CACHE", str(tmp_path / "other"))
    assert piecemeal == matches_of(tmp_path, {}, draft)
    assert {match.original.path.name for match in piecemeal} == {"0.txt", "1.txt"}


def test_a_sentence_repeated_very_often_is_marked_each_time(tmp_path):
    assert len(matches_of(tmp_path, f"{FERRY} " * 5000, f"{FERRY} " * 5000)) == 5000


def test_scrambled_text_gives_spans_that_lie_within_both_texts(tmp_path):
    words = f"{HISTORY} {FERRY_TAMIL} {MANGROVES}".split()
    noise = [". ___. ", "\n\n", " “", "” ", ". A. ", " [2] ", "\0", "😀", "! ", " (", " 1984. "]
    chance = random.Random(1)

    def scrambled(pieces):
        starts = chance.choices(range(len(words)), k=pieces)
        runs = (" ".join(words[start : start + chance.randrange(30)]) for start in starts)
        return "".join(run + chance.choice([" ", *noise]) for run in runs)

    sources = {"a.txt": scrambled(40), "b.txt": scrambled(40), "c.txt": "___", "d.txt": "Tide."}
    reviewer = reviewer_for(tmp_path, sources)
    found = 0
    for _ in range(60):
        draft = scrambled(chance.randrange(12))
        for match in (finding.match for finding in reviewer.review(draft).findings):
            original = match.original
            assert match.sentence.start <= match.span.start < match.span.end <= match.sentence.end
            assert sources[original.path.name][slice(*original.span)] == original.written != ""
            found += 1
    assert found > 100
