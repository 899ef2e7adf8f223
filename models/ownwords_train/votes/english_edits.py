"""Edits to an English sentence that are known to keep its meaning, or to change it.

Each takes tokens and returns new ones, or None where it does not apply.
"""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from lemminflect import getAllLemmas, getInflection

from ownwords.detect.grammar.english import parse_english
from ownwords.detect.grammar.structure import AGENT, Role
from ownwords.detect.grammar.tagger import tag
from ownwords.detect.grammar.thesaurus import ENGLISH_OPPOSITES
from ownwords_train.grammar.knowledge import opposites
from ownwords_train.synonyms.wordnet import Synset, WordNet

Tokens = list[str]
Edit = Callable[[Tokens], Tokens | None]

_PARTS = {"NN": ("n", "NOUN"), "VB": ("v", "VERB"), "JJ": ("a", "ADJ"), "RB": ("r", "ADV")}
_HELPERS = {"is", "are", "was", "were", "am", "can", "will", "would", "could", "should", "must"}
_LIGHT_WORDS = {"be", "have", "do", "not", "also", "so", "just", "as", "other", "such", "get"}
_NEGATIONS = {"not", "n't", "never", "no"}
_SPELLED = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_OTHER_PERSON = {"he": "she", "she": "he", "i": "you", "we": "you", "him": "her", "me": "you"}
AS_OBJECT = {"i": "me", "we": "us", "he": "him", "she": "her", "they": "them"}
AS_SUBJECT = {form: "I" if subject == "i" else subject for subject, form in AS_OBJECT.items()}


class EnglishEditor:
    def __init__(self, wordnet: WordNet, names: Sequence[str], random: Random) -> None:
        self._wordnet, self._names, self._random = wordnet, names, random
        self._common = {
            part: [
                lemma
                for lemma, its_part in wordnet.senses
                if its_part == part and lemma.isalpha() and wordnet.counts((lemma, part))[0] > 4
            ]
            for part in "nva"
        }
        self.contradictions: list[Edit] = [
            self.opposite,
            self.negate,
            self.renumber,
            self.swap_roles,
        ]
        """The edits that change the meaning however the rest is worded."""
        self.slips: list[Edit] = [self.rename, self.other_person, self.sibling, self.unrelated_word]
        """The edits that would pass for loose wording among other changes."""

    def reword(self, tokens: Tokens) -> Tokens | None:
        """Puts synonyms for some or all of the words that have one, and respells numbers."""
        spellings = {str(value): name for value, name in enumerate(_SPELLED, 2)}
        edited, rate = [spellings.get(token, token) for token in tokens], self._random.random()
        for count, (place, word) in enumerate(self._replacements(tokens, "nvar", self._synonyms)):
            if not count or self._random.random() < rate:
                edited[place] = word
        return edited if edited != tokens else None

    def opposite(self, tokens: Tokens) -> Tokens | None:
        contrasts = {a.split()[0]: b.split()[0] for p in ENGLISH_OPPOSITES for a, b in (p, p[::-1])}
        del contrasts["for"], contrasts["some"], contrasts["left"], contrasts["right"]
        small = ((place, contrasts[word]) for place, word in enumerate(tokens) if word in contrasts)
        found = next(self._replacements(tokens, "var", self._opposites), None) or next(small, None)
        return _put(tokens, *found) if found else None

    def deny_opposite(self, tokens: Tokens) -> Tokens | None:
        """Keeps the meaning: `is possible` becomes `is not impossible`."""
        for place, word in self._replacements(tokens, "a", self._opposites):
            if tokens[place - 1] in _HELPERS and _NEGATIONS.isdisjoint(tokens):
                return _put(tokens, place, "not", word)
        return None

    def reverse_comparison(self, tokens: Tokens) -> Tokens | None:
        """Keeps the meaning: `A is taller than B` becomes `B is shorter than A`."""
        for place, word in self._replacements(tokens, "a", self._opposites):
            if tokens[place + 1 : place + 2] == ["than"]:
                return self.swap_roles(_put(tokens, place, word))
        return None

    def sibling(self, tokens: Tokens) -> Tokens | None:
        found = next(self._replacements(tokens, "n", self._siblings), None)
        return _put(tokens, *found) if found and len(tokens) < 16 else None

    def unrelated_word(self, tokens: Tokens) -> Tokens | None:
        found = next(self._replacements(tokens, "nva", self._any_word), None)
        return _put(tokens, *found) if found and len(tokens) < 13 else None

    def negate(self, tokens: Tokens) -> Tokens | None:
        if not _NEGATIONS.isdisjoint(tokens):
            return None
        for place, (token, penn) in enumerate(zip(tokens, tag(tokens), strict=True)):
            if token in _HELPERS:
                return _put(tokens, place, token, "not")
            if helper := {"VBD": "did", "VBZ": "does", "VBP": "do"}.get(penn):
                lemmas = getAllLemmas(token, "VERB").get("VERB")
                if lemmas and lemmas[0] != "have" and self._random.random() < 0.8:
                    return _put(tokens, place, helper, "not", lemmas[0])
                return _put(tokens, place, "never", token)
        return None

    def renumber(self, tokens: Tokens) -> Tokens | None:
        for place in self._shuffled(tokens):
            token = tokens[place]
            if token.isascii() and token.isdigit():
                return _put(tokens, place, str(int(token) + self._random.randint(1, 20)))
            if token in _SPELLED:
                return _put(tokens, place, self._random.choice([n for n in _SPELLED if n != token]))
        return None

    def rename(self, tokens: Tokens) -> Tokens | None:
        tags = ["", *tag(tokens), ""]
        for place in self._shuffled(tokens):
            if tags[place + 1] == "NNP" and "NNP" not in (tags[place], tags[place + 2]):
                name = self._random.choice(self._names)
                return None if name in tokens else _put(tokens, place, name)
        return None

    def other_person(self, tokens: Tokens) -> Tokens | None:
        places = [place for place, token in enumerate(tokens) if token.lower() in _OTHER_PERSON]
        if len(places) != 1 or len(tokens) > 12:
            return None
        return _put(tokens, places[0], _OTHER_PERSON[tokens[places[0]].lower()])

    def swap_roles(self, tokens: Tokens) -> Tokens | None:
        """Trades two noun phrases of one verb: its subject and another, or `from` and `to`."""
        parse = parse_english(tokens)
        places = _token_places([word.text for word in parse.words], tokens)
        for first, second in _role_pairs(parse.roles):
            if places:
                one, two = (
                    slice(places[r.phrase[0]], places[r.phrase[-1]] + 1) for r in (first, second)
                )
                ahead = [AS_SUBJECT.get(token, token) for token in tokens[two]]
                behind = [
                    AS_OBJECT.get(token.lower(), token) for token in uncapitalised(tokens[one])
                ]
                if ahead[-1].lower() != behind[-1].lower():
                    between = tokens[one.stop : two.start]
                    return tokens[: one.start] + ahead + between + behind + tokens[two.stop :]
        return None

    def _replacements(
        self, tokens: Tokens, parts: str, choices: Callable[[Synset, str], list[str]]
    ) -> Iterator[tuple[int, str]]:
        """Yields, in random order, a place and a word for it that is inflected to match."""
        tags = tag(tokens)
        for place in self._shuffled(tokens):
            token, penn = tokens[place], tags[place]
            part, universal = _PARTS.get(penn[:2], ("-", ""))
            if part not in parts or penn.startswith("NNP") or not token.islower():
                continue
            lemma = getAllLemmas(token, universal).get(universal, (token,))[0]
            if lemma in _LIGHT_WORDS or (lemma, part) not in self._wordnet.senses:
                continue
            found = choices(self._wordnet.senses[lemma, part][0], part)
            if words := [word for word in found if word != lemma and self._is_used(word, part)]:
                word = self._random.choice(words)
                yield place, next(iter(getInflection(word, penn, inflect_oov=False)), word)

    def _is_used(self, word: str, part: str) -> bool:
        entry = (word, part)
        return word.isalpha() and entry in self._wordnet.senses and any(self._wordnet.counts(entry))

    def _synonyms(self, sense: Synset, part: str) -> list[str]:
        near = self._wordnet.linked(sense, "&") if self._random.random() < 0.3 else []
        if part == "v" and self._random.random() < 0.3:
            near = self._wordnet.linked(sense, "@")
        return [word for found in (sense, *near[:2]) for word in found.words]

    def _opposites(self, sense: Synset, part: str) -> list[str]:
        found = opposites(self._wordnet, sense, part)
        found += [near for head in found for near in self._wordnet.linked(head, "&")[:2]]
        return [word for opposite in found for word in opposite.words]

    def _siblings(self, sense: Synset, part: str) -> list[str]:
        parents = self._wordnet.linked(sense, "@")
        siblings = [found for parent in parents for found in self._wordnet.linked(parent, "~")]
        return [found.words[0] for found in siblings if found is not sense]

    def _any_word(self, sense: Synset, part: str) -> list[str]:
        return [self._random.choice(self._common[part])]

    def _shuffled(self, tokens: Tokens) -> list[int]:
        return self._random.sample(range(len(tokens)), len(tokens))


def uncapitalised(tokens: Tokens) -> Tokens:
    is_proper = tokens[0] == "I" or tag(tokens)[0].startswith("NNP")
    return tokens if is_proper else [tokens[0].lower(), *tokens[1:]]


def _put(tokens: Tokens, place: int, *words: str) -> Tokens:
    return [*tokens[:place], *words, *tokens[place + 1 :]]


def _token_places(words: Sequence[str], tokens: Tokens) -> list[int] | None:
    """Returns None if a word is made of several tokens."""
    if any(" " in word for word in words):
        return None
    places: list[int] = []
    for word in words:
        places.append(tokens.index(word, places[-1] + 1 if places else 0))
    return places


def _role_pairs(roles: Sequence[Role]) -> Iterator[tuple[Role, Role]]:
    ordered = sorted((role for role in roles if role.phrase), key=lambda role: role.phrase[0])
    for index, first in enumerate(ordered):
        for second in ordered[index + 1 :]:
            names = {first.name, second.name}
            is_core = AGENT in names and not names.isdisjoint({"patient", "to", "than"})
            is_apart = first.phrase[-1] < second.phrase[0]
            if first.verb == second.verb >= 0 and is_apart and (is_core or names == {"from", "to"}):
                yield first, second
