"""How words are used in Wikipedia: how often, with a capital or not, and in what company."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from ownwords.rephrase.company import company_of
from ownwords.text.inflection import inflect
from ownwords.text.words import stem
from ownwords_train.synonyms.wordnet import Entry

_TOKEN = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*|\S")
_FORMS = {"n": ("NNS",), "v": ("VBZ", "VBD", "VBN", "VBG"), "a": (), "r": ()}
_LEAST_USES = 3

# A lift is how many times more often two words meet than they would by chance.
_COLLOCATE_USES, _COLLOCATE_LIFT = 5, 50.0
_SHARED_USES, _SHARED_LIFT = 2, 8.0
_SHARED_RATE = 0.3
"""A synonym must meet the other word at least at this share of the rate at which the word does."""


class Usage:
    def __init__(self, articles: Iterable[str], watched: Iterable[Entry]) -> None:
        """Counts every word, and the company of those that are `watched`."""
        entries: dict[str, list[Entry]] = defaultdict(list)
        for entry in watched:
            for form in forms_of(entry):
                entries[form].append(entry)
        self.counts: Counter[str] = Counter()
        """Of the forms as they are written, where they do not begin a sentence."""
        self._company: dict[Entry, Counter[str]] = defaultdict(Counter)
        self._uses: Counter[Entry] = Counter()
        for article in articles:
            self._count(_TOKEN.findall(article), entries)
        self._stems: Counter[str] = Counter()
        for form, count in self.counts.items():
            self._stems[stem(form.lower())] += count
        self._total = self._stems.total()

    def common_words(self) -> list[str]:
        return sorted(
            form
            for form, count in self.counts.items()
            if form.islower() and count >= max(_LEAST_USES, self.counts[form.capitalize()])
        )

    def collocates(self, entry: Entry) -> set[str]:
        return self._close(entry, _COLLOCATE_USES, _COLLOCATE_LIFT)

    def shared_company(self, entry: Entry, synonym: Entry) -> set[str]:
        """Returns what goes with the synonym, and not much more readily with the word."""
        return {
            other
            for other in self._close(synonym, _SHARED_USES, _SHARED_LIFT)
            if self._rate(synonym, other) >= _SHARED_RATE * self._rate(entry, other)
        }

    def _count(self, written: Sequence[str], entries: dict[str, list[Entry]]) -> None:
        self.counts.update(w for last, w in pairwise(written) if last != ".")
        lower = [word.lower() for word in written]
        for index, word in enumerate(written):
            for entry in entries.get(word, ()):
                self._uses[entry] += 1
                self._company[entry].update(company_of(lower, index))

    def _close(self, entry: Entry, uses: int, lift: float) -> set[str]:
        # Each use has about two words of company.
        return {
            other
            for other, count in self._company[entry].items()
            if count >= uses
            and self._rate(entry, other) >= 2 * lift * self._stems[other] / self._total
        }

    def _rate(self, entry: Entry, other: str) -> float:
        return self._company[entry][other] / max(self._uses[entry], 1)


def forms_of(entry: Entry) -> set[str]:
    lemma, part = entry
    return {lemma} if " " in lemma else {lemma, *(inflect(lemma, tag) for tag in _FORMS[part])}
