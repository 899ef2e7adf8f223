"""Training all the small models of one language, and the sizes that suit it."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch

from ownwords.blanks.small.folder import MANIFEST, SHIPPED, SmallModels
from ownwords.blanks.small.vocabulary import Vocabulary
from ownwords.blanks.transformer.model import Transformer
from ownwords.cli.terminal import progress_bar, say
from ownwords.text.words import Language
from ownwords_train.blanks import export
from ownwords_train.blanks.corpus import Corpus, build_corpus, choose_vocabulary
from ownwords_train.blanks.evaluation import true_word_ranks
from ownwords_train.blanks.lsa import train_lsa
from ownwords_train.blanks.network import Network, starting_vectors, train_network
from ownwords_train.blanks.ngram import train_ngram
from ownwords_train.blanks.questions import Kind, make_questions
from ownwords_train.blanks.reading import Work
from ownwords_train.blanks.weights import SMALL_MODELS, fit_weights, starting_weights

MAX_EPOCHS = 3
"""The network starts to learn a text by heart after this many readings."""


@dataclass(frozen=True)
class Recipe:
    words: int
    endings: int
    rarer_words: int
    ngrams: int
    stems: int
    lsa_dimensions: int
    word_dimensions: int
    hidden: int
    kinds: tuple[Kind, ...]
    """The questions that the weights are fitted on, in their proportions."""


_LURES: tuple[Kind, ...] = ("lures",)
_LIKE_FREQUENCY: tuple[Kind, ...] = ("like frequency",)
_SHARED_KINDS: tuple[Kind, ...] = ("grammar", "in a draft", "any word", "content word", "term")
RECIPES = {
    "en": Recipe(
        words=30_000,
        endings=300,
        rarer_words=32_000,
        ngrams=600_000,
        stems=26_000,
        lsa_dimensions=300,
        word_dimensions=128,
        hidden=256,
        kinds=5 * _LURES + _LIKE_FREQUENCY + _SHARED_KINDS,
    ),
    "ta": Recipe(
        words=20_000,
        endings=1_500,
        rarer_words=60_000,
        ngrams=120_000,
        stems=20_000,
        lsa_dimensions=128,
        word_dimensions=64,
        hidden=128,
        kinds=4 * _LIKE_FREQUENCY + _SHARED_KINDS,
    ),
}


def train_models(works: Sequence[Work], language: Language, folder: Path, minutes: float) -> None:
    recipe = RECIPES[language]
    corpus = build_corpus(work.text for work in works)
    say(f"Counting {len(corpus.stream):,} tokens.")
    vocabulary = choose_vocabulary(corpus, recipe.words, recipe.endings, recipe.rarer_words)
    export.save_vocabulary(folder, vocabulary)
    ngram = train_ngram(corpus.encoded(vocabulary), vocabulary.size, recipe.ngrams)
    export.save_arrays(folder, "ngram", ngram)
    export.save_arrays(folder, "lsa", train_lsa(corpus, recipe.stems, recipe.lsa_dimensions))
    with progress_bar("Training the LSTM") as progress:
        network = _train_lstm(corpus, vocabulary, recipe, minutes, progress)
    export.save_lstm(folder, {name: value.numpy() for name, value in network.state_dict().items()})
    # With few questions to fit on, the shipped weights are the best guess.
    is_shipped = (SHIPPED / language / MANIFEST).is_file()
    weights = SmallModels(SHIPPED / language).weights if is_shipped else starting_weights()
    export.save_manifest(folder, weights)


def refit(
    works: Sequence[Work],
    language: Language,
    folder: Path,
    count: int,
    transformer: Transformer | None = None,
) -> None:
    """Fits the weights on questions from works that the models have not read."""
    models = SmallModels(folder)
    questions = make_questions(works, models, RECIPES[language].kinds, count)
    if not questions:
        say("No text was held out to fit weights on, so the shipped weights are used.")
        return
    say(f"Fitting weights on {len(questions):,} held-out questions.")
    with progress_bar("Fitting weights") as progress:
        fit_weights(models, transformer, language, questions, progress)
    export.save_manifest(folder, models.weights)


def evaluate(works: Sequence[Work], language: Language, folder: Path, count: int) -> None:
    """Reports on works that neither the models nor their weights have met."""
    models = SmallModels(folder)
    if questions := make_questions(works, models, ["like frequency"], count):
        say(f"Right among five words of like frequency, in {len(questions):,} held-out sentences:")
        for model, ranks in true_word_ranks(questions, SMALL_MODELS, language, models).items():
            say(f"  {model:<6} {ranks.count(0) / len(ranks):.1%}")


def _train_lstm(
    corpus: Corpus,
    vocabulary: Vocabulary,
    recipe: Recipe,
    minutes: float,
    progress: Callable[[int, int], None],
) -> Network:
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    ids = corpus.encoded(vocabulary)
    table = starting_vectors(ids, vocabulary.size, recipe.word_dimensions)
    network = Network(table, vocabulary.log_frequencies, recipe.hidden)
    began = time.monotonic()

    def share_done(read: int) -> float:
        return max((time.monotonic() - began) / (60 * minutes), read / (MAX_EPOCHS * len(ids)))

    read = 0
    for read, _ in train_network(network, ids, corpus.sentence_starts(), share_done):
        progress(round(1000 * share_done(read)), 1000)
    say(f"The LSTM read {read:,} tokens.")
    return network
