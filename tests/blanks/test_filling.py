"""The shipped models, with no transformer."""

import codecs
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ownwords.blanks.filler import Filler
from ownwords.blanks.fluency import fluency, option_scores
from ownwords.blanks.small.folder import load_small_models
from ownwords.errors import OwnwordsError
from ownwords.project.sources import refresh
from ownwords.settings import Settings
from ownwords.text.articles import indefinite_article
from ownwords.text.words import is_tamil
from tests.blanks.filling import filled, suggestions, words
from tests.support import write_files

CORES = "We measured the zorbulite in each core. The zorbulite content rose with depth."
LAST_CORE = "In the last core the ___ content was highest."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She opened the ___ and went in.", "She opened the door and went in."),
        ("He drank a cup of ___(gravel|tea|sorrow).", "He drank a cup of tea."),
        ("Last week she ___(go) home.", "Last week she went home."),
        ("He had ___(give up) all hope.", "He had given up all hope."),
        ("The two ___(child) were playing.", "The two children were playing."),
        ("It rained. ___(they|them) went home.", "It rained. They went home."),
        ("We saw a eleph___ there.", "We saw an elephant there."),
        ("A\n*___(orange|orange tree)* fell.", "An\n*orange* fell."),
        ("It took a(n) ___(hour|table) to do.", "It took an hour to do."),
        ("Vitamin A ___(is|are) good.", "Vitamin A is good."),
        ("அவள் கதவைத் ___(திறந்தாள்|ஓடினான்).", "அவள் கதவைத் திறந்தாள்."),
    ],
)
def test_the_edit_fits_its_place(text, expected):
    assert filled(text) == expected


def test_an_option_keeps_its_markup():
    text = r"She works in \_\_\_(R\&D|quickly the) now."
    assert r"R\&D" in [entry.replacement for entry in suggestions(text, format="latex")]


def test_a_latex_blank_is_replaced_whole():
    assert filled(r"She opened the \_\_\_ and went in.", format="latex").split()[3] == "door"


@pytest.mark.parametrize("model", ["ngram", "lstm", "lsa", "both", "best"])
def test_each_model_answers_in_both_languages(model):
    assert words("The ship sailed across the ___(spoon|ocean).", blank_model=model)[0] == "ocean"
    assert words("கடல் ___(சட்டை|அலைகள்) எழுந்தன.", blank_model=model)[0] == "அலைகள்"


def test_candidates_are_whole_words_best_first():
    found = suggestions("It was late. ___ walked home.")
    assert len({entry.text.lower() for entry in found}) == 10
    assert all(re.fullmatch(r"[A-Z][a-z']*", entry.text) for entry in found)
    assert [entry.probability for entry in found] == sorted(
        (entry.probability for entry in found), reverse=True
    )


@pytest.mark.parametrize("article", ["a", "an"])
def test_open_candidates_agree_with_the_article(article):
    assert {indefinite_article(word) for word in words(f"It was {article} ___ day.")} == {article}


def test_an_article_is_offered_only_before_a_word_that_it_suits():
    assert not {"a", "an", "the"} & set(words("He drank a cup of ___"))
    assert {"a", "an", "the"} & set(words("He was ___ old man.")) == {"an", "the"}


def test_letters_narrow_the_candidates():
    assert all(word.startswith("res") and word != "res" for word in words("The res___ was good."))
    assert all(word.endswith("ing") for word in words("She was ___ing home."))
    assert words("The qzxj___ was good.") == []


def test_no_slur_is_offered():
    slur = codecs.decode("avttre", "rot13")
    assert slur in load_small_models(None, "en").vocabulary
    assert not [word for word in words(f"He called him a {slur[:4]}___.") if slur in word.lower()]


def test_a_tamil_blank_gets_tamil_words():
    assert all(map(is_tamil, words("அவன் வீட்டுக்குச் ___.")))
    forms = words("அவன் நேற்று ஊருக்குப் ___(போ).")
    assert "போனான்" in forms
    assert all(form.startswith("போ") for form in forms)


def test_two_blanks_are_solved_together():
    text = "___(He|They) ___(am|were) here, and ___(his|their) horses too."
    assert [words(text, index=index)[0] for index in range(3)] == ["They", "were", "their"]


def test_two_open_blanks_get_different_words():
    text = "The ___ and the ___ were there."
    assert words(text, index=0)[0] not in words(text, index=1)


def test_neighbouring_sentences_count():
    blank = "I looked for the ___(doctor|captain)."
    assert words(f"The ship's crew hoisted sail on deck. {blank}")[0] == "captain"
    assert words(f"The patient's fever needed medicine. {blank}")[0] == "doctor"


def test_the_terms_of_the_draft_are_favoured():
    assert "zorbulite" in words(f"{CORES}\n\nIt rained. {LAST_CORE}")[:3]


def test_the_terms_of_the_sources_are_favoured(tmp_path):
    write_files(tmp_path, {"sources/cores.txt": CORES})
    project = Settings(tmp_path, sources=(tmp_path / "sources",))
    filler = Filler(project)
    assert "zorbulite" not in words(LAST_CORE, filler=filler)
    filler.use_library(refresh(project))
    assert "zorbulite" in words(LAST_CORE, filler=filler)[:3]


def test_asking_for_a_missing_transformer_says_how_to_get_it():
    with pytest.raises(OwnwordsError, match="ownwords download"):
        Filler(Settings(Path.cwd())).solver("transformer", "en")


@settings(max_examples=40)
@given(st.text("ab Aந்.,(|)'\"_\n1İß\ud800", max_size=12), st.text("ab Aந்.(|)'_\n1İ", max_size=12))
def test_any_text_gives_edits_within_it(left, right):
    text = f"So {left} ___{right} it was."
    found = suggestions(text, format="text")
    assert all(0 <= entry.span.start < entry.span.end <= len(text) for entry in found)
    assert sum(entry.probability for entry in found) < 1.0001


@pytest.mark.parametrize("language", ["en", "ta"])
def test_the_language_models_give_probabilities(language):
    models = load_small_models(None, language)
    context = models.vocabulary.encode(". she went to the" if language == "en" else ". அவன் ஒரு")
    assert np.exp(models.ngram.next_words(context)).sum() == pytest.approx(1, abs=1e-3)
    assert np.exp(models.lstm.next_words(context)).sum() == pytest.approx(1, abs=0.6)
    rows = np.arange(50)[:, None]
    for model in (models.ngram, models.lstm):
        each = model.log_probabilities(context, rows)[:, 0]
        assert each == pytest.approx(model.next_words(context)[:50], abs=1e-3)


def test_scores_for_rewordings():
    scores = option_scores("We had ", ["powerful", "heavy"], " rain all day.")
    assert scores.argmax() == 1
    assert np.exp(scores).sum() == pytest.approx(1)
    natural, garbled, empty = fluency(["The boat left at dawn.", "Boat the at left dawn.", ""])
    assert natural > max(garbled, empty)
