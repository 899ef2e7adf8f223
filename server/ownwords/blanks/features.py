"""The names of what the models weigh. Trained folders store them, so they must not change."""

from typing import Literal

Task = Literal["options", "open"]
TASKS: tuple[Task, ...] = ("options", "open")

Weights = dict[Task, dict[str, dict[str, float]]]
"""By task, then by model, then by feature."""

LSTM = ("lstm_word", "lstm_rest")
NGRAM = ("ngram_word", "ngram_rest")
LSA = ("lsa", "lsa_neighbours")
TERMS = ("terms", "phrases")
TRANSFORMER = ("transformer", "extra_tokens")
RARITY = ("rarity",)
_SMALL = (*LSTM, *NGRAM, *LSA, *TERMS, *RARITY)

FEATURES = {
    "ngram": NGRAM,
    "lstm": (*LSTM, *RARITY),
    "lsa": (*LSA, *RARITY),
    "both": (*LSTM, *LSA, *RARITY),
    "small": _SMALL,
    "transformer": TRANSFORMER[:1],
    "best": (*TRANSFORMER, *_SMALL),
}
"""What each model weighs. `small` is what `best` becomes when there is no transformer."""
