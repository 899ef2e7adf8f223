"""Scoring and proposing words with a converted masked language model."""

import os
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from ownwords.blanks.cloze import OPEN, Cloze, Filling
from ownwords.blanks.transformer import layout
from ownwords.errors import OwnwordsError
from ownwords.runtime.sessions import open_session

Tokens = tuple[int, ...]

SENTENCE_REACH = 80
"""Tokens read on each side of the place being scored."""
NEIGHBOUR_REACH = (44, 24)
"""Neighbouring sentences are read until this many tokens precede and follow the gap."""
MAX_OPTION_TOKENS = 48
"""Each token costs a pass, so an option is scored by no more than these."""
LONGEST_WORD = 4
"""The most tokens of a word that the model comes to by itself."""
_MAX_THREADS = 4
_ANY_WORD = "the"


class Transformer:
    def __init__(self, folder: Path) -> None:
        try:
            self._tokenizer = Tokenizer.from_file(str(folder / layout.TOKENIZER))
            self._embeddings = np.load(folder / layout.EMBEDDINGS, mmap_mode="r")
            with np.load(folder / layout.TABLES) as tables:
                self._scales, self._outputs = tables["scales"], tables["outputs"]
                self._mask, limit = int(tables["mask"]), int(tables["limit"])
            self._session = open_session(folder / layout.GRAPH, _threads())
        except Exception as error:  # The tokenizer raises nothing narrower.
            raise OwnwordsError(
                f"The model in {folder} is damaged ({error}). "
                "Delete that folder and run `ownwords download`."
            ) from error
        self._reach = min(SENTENCE_REACH, (limit - 2 - LONGEST_WORD) // 2)
        # A token that conversion left out of the output layer gets a column of its own, the last.
        self._columns = np.full(len(self._scales), -1)
        self._columns[self._outputs] = np.arange(len(self._outputs))
        self._opening, *_, self._closing = self._tokenizer.encode(_ANY_WORD).ids
        # A writer's `[MASK]` is only text.
        self._tokenizer.encode_special_tokens = True
        # Options share passes: all those of one token need a single pass between them.
        self._predict = lru_cache(maxsize=40)(self._run)
        self._surroundings = lru_cache(maxsize=8)(self._encode_pieces)
        self._spellings = lru_cache(maxsize=6)(self._spell)

    def score(self, cloze: Cloze, filling: Filling) -> float:
        """Sums the log-probabilities of the tokens from left to right, with the rest masked."""
        parts = self.tokens(cloze, filling)
        ids, places = self._masked(cloze, [len(part) for part in parts])
        answers = [token for part in parts for token in part][:MAX_OPTION_TOKENS]
        total = 0.0
        for index, token in enumerate(answers):
            # The first pass of a short word is the one that `longer_words` made.
            shared = index == 0 and len(parts) == 1 and len(places) <= LONGEST_WORD
            scores = self._predict(tuple(ids), tuple(places) if shared else (places[index],))
            total += float(scores[0, self._columns[token]])
            ids[places[index]] = token
        return total

    def tokens(self, cloze: Cloze, filling: Filling) -> list[Tokens]:
        lefts = [_lead(cloze), *cloze.pieces[1:-1]]
        return [self._after(left[-1:], word) for left, word in zip(lefts, filling, strict=True)]

    def one_token_words(self, cloze: Cloze, count: int) -> dict[str, float]:
        """Returns the likeliest tokens for a single gap, as text, with their probabilities."""
        scores = self._all_masked(cloze, 1)[0, :-1]
        best = _best(scores, count)
        texts = self._tokenizer.decode_batch(self._outputs[best, None].tolist())
        # What would be tokenised in another way in the gap does not start a word there.
        return {
            text: float(np.exp(scores[column]))
            for column, text in zip(best, map(str.strip, texts), strict=True)
            if text and self.tokens(cloze, (text,)) == [(self._outputs[column],)]
        }

    def longer_words(
        self, cloze: Cloze, words: tuple[str, ...], length: int, count: int
    ) -> dict[str, float]:
        """Returns the likeliest of the words that take this many tokens, best first.

        One pass estimates them all at once. Each comes with the mean probability of its tokens.
        """
        spellings = self._spellings(_lead(cloze)[-1:] == " ", words)
        if length not in spellings:
            return {}
        chosen, columns = spellings[length]
        scores = self._all_masked(cloze, length)[np.arange(length), columns].mean(axis=1)
        return {chosen[row]: float(np.exp(scores[row])) for row in _best(scores, count)}

    def _spell(
        self, after_space: bool, words: tuple[str, ...]
    ) -> dict[int, tuple[list[str], NDArray[np.intp]]]:
        """Groups words by their number of tokens, with the output column of each token."""
        texts = [" " * after_space + word for word in words]
        encoded = self._tokenizer.encode_batch_fast(texts, add_special_tokens=False)
        groups: defaultdict[int, dict[str, list[int]]] = defaultdict(dict)
        for word, encoding in zip(words, encoded, strict=True):
            groups[len(encoding)][word] = encoding.ids
        return {
            length: (list(group), self._columns[np.array(list(group.values()))])
            for length, group in groups.items()
            if 1 < length <= LONGEST_WORD
        }

    def _all_masked(self, cloze: Cloze, length: int) -> NDArray[np.float32]:
        ids, places = self._masked(cloze, [length])
        return self._predict(tuple(ids), tuple(places))

    def _masked(self, cloze: Cloze, lengths: Sequence[int]) -> tuple[list[int], list[int]]:
        first, *others = self._surroundings(cloze)
        ids = list(first)
        places: list[int] = []
        for length, piece in zip(lengths, others, strict=True):
            places += range(len(ids), len(ids) + length)
            ids += [self._mask] * length + list(piece)
        return ids, places

    def _encode_pieces(self, cloze: Cloze) -> list[Tokens]:
        first = self._encode_open(" " if cloze.before else "", cloze.pieces[0])
        *middle, last = (self._encode_open(_ANY_WORD, piece) for piece in cloze.pieces[1:])
        before = self._encode_open("", cloze.before)
        after = self._encode_open(" ", cloze.after)
        room_before = max(NEIGHBOUR_REACH[0] - len(first), 0)
        room_after = max(NEIGHBOUR_REACH[1] - len(last), 0)
        return [
            before[max(len(before) - room_before, 0) :] + first,
            *middle,
            last + after[:room_after],
        ]

    def _encode_open(self, left: str, text: str) -> Tokens:
        """Encodes text in which each word that is not chosen yet becomes a mask."""
        first, *others = text.split(OPEN)
        tokens = self._after(left, first.rstrip())
        for part in others:
            tokens += (self._mask, *self._after(_ANY_WORD, part.rstrip()))
        return tokens

    def _after(self, left: str, text: str) -> Tokens:
        """Tokenisers mark the space before a word, so how text is cut depends on what precedes."""
        if not text:
            return ()
        if left.isspace() or not left:
            return self._encode(left + text)
        anchor, both = self._encode(left), self._encode(left + text)
        return both[len(anchor) :] if both[: len(anchor)] == anchor else self._encode(text)

    def _encode(self, text: str) -> Tokens:
        valid = text.encode(errors="replace").decode()
        return tuple(self._tokenizer.encode(valid, add_special_tokens=False).ids)

    def _run(self, ids: Tokens, places: Tokens) -> NDArray[np.float32]:
        """Returns the log-probability of each output at each place."""
        start = max(places[0] - self._reach, 0)
        window = [self._opening, *ids[start : places[-1] + self._reach + 1], self._closing]
        vectors = self._embeddings[window] * self._scales[window, None]
        inputs = {"vectors": vectors[None], "places": np.array(places, np.int64) - start + 1}
        logits = self._session.run(None, inputs)[0][0]
        logits -= logits.max(axis=1, keepdims=True)
        logits -= np.log(np.exp(logits).sum(axis=1, keepdims=True))
        return np.hstack([logits, logits.mean(axis=1, keepdims=True)])


def _lead(cloze: Cloze) -> str:
    return cloze.pieces[0] or (" " if cloze.before else "")


def _best(scores: NDArray[np.float32], count: int) -> NDArray[np.intp]:
    top = np.argpartition(-scores, min(count, len(scores) - 1))[:count]
    return top[np.argsort(-scores[top], kind="stable")]


def _threads() -> int:
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return int(asked) if asked.isdecimal() else min(os.cpu_count() or 1, _MAX_THREADS)
