"""The English shallow parser: tags, then phrases, then who does what to whom."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise

from ownwords.detect.grammar.numbers import join_numbers, number_key
from ownwords.detect.grammar.structure import AGENT, PATIENT, Parse, Role, Tag, Word
from ownwords.detect.grammar.tagger import tag
from ownwords.detect.grammar.thesaurus import irregular_forms, shipped_thesaurus
from ownwords.text.words import normalise, stem

_TAGS: dict[str, Tag] = {
    **dict.fromkeys(("NN", "NNS", "FW"), "NN"),
    **dict.fromkeys(("NNP", "NNPS"), "NNP"),
    **dict.fromkeys(("JJ", "JJR", "JJS"), "JJ"),
    **dict.fromkeys(("RB", "RBR", "RBS"), "RB"),
    **dict.fromkeys(("VB", "VBD", "VBG", "VBN", "VBP", "VBZ"), "VM"),
    **dict.fromkeys(("PRP", "PRP$"), "PRP"),
    "MD": "AUX",
}
_TENSES = {"VBD": "past", "VBP": "present", "VBZ": "present"}
_IRREGULAR_TAGS = {"VBD", "VBN", "NNS", "JJR", "JJS", "RBR"}
_SPELLED_OUT = {"n't": "not", "ca": "can", "wo": "will", "'ll": "will", "'d": "would"}
_BE = {"be", "am", "is", "are", "was", "were", "been", "being", "'s", "'re", "'m"}
_HAVE_OR_DO = {"have", "has", "had", "having", "'ve", "do", "does", "did"}
_PRONOUNS = {
    form: forms.split()[0]
    for forms in (
        "i me my mine myself",
        "we us our ours ourselves",
        "you your yours yourself",
        "he him his himself",
        "she her hers herself",
        "it its itself",
        "they them their theirs themselves",
    )
    for form in forms.split()
}
_NEGATIONS = {
    *("not", "no", "never", "none", "nobody", "nothing", "nowhere", "neither", "cannot"),
    *("without", "hardly", "barely", "scarcely", "rarely", "seldom", "lack", "lacks", "lacked"),
    "unable",
}
_NEGATE_AN_INFINITIVE = {"fail", "refus", "declin", "neglect"}
_NOT_NEGATED = {"only", "just", "merely", "doubt", "matter", "sooner", "until"}
_MUTUAL_VERB = re.compile("marr(?:y|ies|ied)|me(?:et|ets|t)|(?:resemble|equal|border)(?:s|e?d)?")
_LABELS = set("BCXYZ")
_TIMES = {"yesterday", "today", "tomorrow", "tonight"}
_CLAUSE_OPENERS = {"that", "because", "if", "while", "although", "though", "whether", "unless"}

# One letter for each kind of token, so that a phrase is a regular expression: noun, pronoun,
# determiner, adjective, adverb; finite, bare, -ing and -ed verb; preposition, `to`, wh-word.
_LETTERS = {
    **dict.fromkeys(("NN", "NNS", "NNP", "NNPS", "CD", "FW"), "n"),
    **dict.fromkeys(("DT", "PRP$", "PDT"), "d"),
    **dict.fromkeys(("JJ", "JJR", "JJS", "$"), "j"),
    **dict.fromkeys(("VBD", "VBP", "VBZ", "MD"), "f"),
    **dict.fromkeys(("RB", "RBR", "RBS", "RP"), "r"),
    **dict.fromkeys(("WDT", "WP"), "w"),
    **dict.fromkeys(("``", "''"), '"'),
    "PRP": "p",
    "EX": "p",
    "VB": "v",
    "VBG": "g",
    "VBN": "e",
    "IN": "i",
    "TO": "t",
    "POS": "s",
    "CC": "c",
    ",": ",",
}
_PHRASE = re.compile(
    r"""
      (?P<noun> p | (?:d+r?[eg]? | r(?=j))? l? (?:[jn"]|-[eg]?|(?<=j)[c,](?=j)){0,12} n | d(?=r?f))
    | (?P<verb> [tfveg] (?:r{0,3}[veg])* )
    | (?P<preposition> i )
    | (?P<owner> s )
    | (?P<joint> ,c? | c )
    | (?P<relative> w )
    | (?P<other> [^r"] )
    """,
    re.VERBOSE,
)


def parse_english(tokens: Sequence[str]) -> Parse:
    # Among labels, as in `A bought B`, even `A` is a name. The tagger has seen too few to know.
    has_labels = not _LABELS.isdisjoint(tokens)
    named = ["John" if t == "A" or t in _LABELS else t for t in tokens] if has_labels else tokens
    tagged = list(map(_word, tokens, tag(named)))
    kept = [word for word, _ in tagged if word]
    words, places = join_numbers(kept)
    _read_in_context(words)
    counted = accumulate(word is not None for word, _ in tagged)
    positions = [places[count - 1] if count else 0 for count in counted]
    forms = [word.form if word else "" for word, _ in tagged]
    phrases = _phrases("".join([letter for _, letter in tagged]), forms, positions)
    return Parse(words, _Clauses(list(phrases)).roles(), "?" in tokens[-2:])


@lru_cache(1 << 15)
def _word(token: str, penn: str) -> tuple[Word | None, str]:
    """Returns no word for punctuation, and the token's letter in `_PHRASE`."""
    form = normalise(token).replace("’", "'")
    form = "percent" if form == "%" else _SPELLED_OUT.get(form, form)
    letter = _letter(form, penn)
    if not form[-1:].isalnum() and not form[:1].isalnum():
        return None, "-" if form == "-" else letter if letter in ',"js' else "x"
    is_ordinal = penn == "JJ" or (penn == "RB" and form != "first") or form == "third"
    if (key := number_key(form, may_be_ordinal=is_ordinal)) and (form != "one" or penn == "CD"):
        return Word(token, form, key, "NUM"), "n"
    kind = _TAGS.get(penn, "OTHER")
    key = stem(irregular_forms().get(form, form) if penn in _IRREGULAR_TAGS else form)
    if kind == "VM" and (form in _BE or form in _HAVE_OR_DO):
        kind, key = "AUX", "be" if form in _BE else "do" if form[0] == "d" else "have"
    elif form in _PRONOUNS and kind != "NNP":
        kind, key = "PRP", _PRONOUNS[form]
    elif form in _NEGATIONS:
        kind = "OTHER"
    tense = "future" if penn == "MD" and form in ("will", "shall") else _TENSES.get(penn, "")
    return Word(token, form, key.replace(".", ""), kind, "", tense, form in _NEGATIONS), letter


def _letter(form: str, penn: str) -> str:
    if form in _CLAUSE_OPENERS and penn == "IN":
        return "x"
    # These end the noun phrase before them: `bought the firm last year`.
    if form in ("last", "next"):
        return "l"
    return "r" if form in _TIMES else _LETTERS.get(penn, "x")


def _read_in_context(words: list[Word]) -> None:
    """Settles what depends on the next word: `not only`, `fail to`, and verbs such as `put off`."""
    for position, (word, following) in enumerate(pairwise(words)):
        if word.negates:
            if following.form in _NOT_NEGATED or (word.text == "No" and following.form.isdigit()):
                words[position] = word._replace(negates=False)
        elif word.tag == "VM" and following.tag in ("OTHER", "RB"):
            if following.form == "to" and word.key in _NEGATE_AN_INFINITIVE:
                words[position] = word._replace(negates=True, tag="AUX")
            else:
                words[position] = _with_particle(word, following.form)


@lru_cache(1 << 12)
def _with_particle(verb: Word, particle: str) -> Word:
    phrasal = f"{verb.key} {particle}"
    return verb._replace(phrasal=phrasal) if phrasal in shipped_thesaurus() else verb


@dataclass(slots=True)
class _Phrase:
    kind: str
    words: range
    form: str
    """Of its last word."""
    is_finite: bool = False
    is_passive: bool = False


def _phrases(letters: str, forms: list[str], positions: list[int]) -> Iterator[_Phrase]:
    for match in _PHRASE.finditer(letters):
        start, last = match.start(), match.end() - 1
        first = positions[start] + (not forms[start] and any(forms[:start]))
        phrase = _Phrase(match.lastgroup or "", range(first, positions[last] + 1), forms[last])
        if phrase.kind == "verb":
            # The tagger often takes a past tense for a participle, and the reverse.
            is_bare_participle = match[0] == "e" and letters[last + 1 : last + 2] == "i"
            follows_be = not _BE.isdisjoint(forms[start:last])
            phrase.is_finite = match[0][0] in "fve" and not is_bare_participle
            phrase.is_passive = is_bare_participle or (letters[last] == "e" and follows_be)
        yield phrase


class _Clauses:
    """Reads phrases from left to right. A subject waits for its verb to say what role it has."""

    def __init__(self, phrases: list[_Phrase]) -> None:
        edge = _Phrase("other", range(0), "")
        self._phrases = [edge, edge, *phrases, edge]
        self._roles: list[Role] = []
        self._waiting: list[range] = []
        self._verb = edge
        self._last_role = ""
        """Of the latest noun phrase, or empty if that one is waiting."""

    def roles(self) -> list[Role]:
        phrases = self._phrases
        for earlier, before, phrase, after in zip(
            phrases, phrases[1:], phrases[2:], phrases[3:], strict=False
        ):
            if phrase.kind == "verb":
                self._meet_verb(phrase, before)
            elif phrase.kind == "noun" and after.kind == "owner":
                self._roles.append(Role("of", -1, phrase.words))
                # What is owned stands where its owner stood.
                after.kind, after.form = before.kind, before.form
            elif phrase.kind == "noun":
                self._meet_noun(phrase, earlier, before, after)
        return self._roles

    def _meet_verb(self, verb: _Phrase, before: _Phrase) -> None:
        self._verb = verb
        if verb.is_finite and before.kind != "relative":
            name = PATIENT if verb.is_passive else AGENT
            self._roles += [Role(name, verb.words[-1], words) for words in self._waiting]
            self._waiting = []

    def _meet_noun(self, noun: _Phrase, earlier: _Phrase, before: _Phrase, after: _Phrase) -> None:
        is_listed = before.kind == "joint" and earlier.kind == "noun"
        starts_clause = after.is_finite and not self._waiting
        name = "" if starts_clause else self._role_after(before, after, is_listed)
        if name:
            verb = self._verb.words[-1] if self._verb.words and name != "of" else -1
            self._roles.append(Role(name, verb, noun.words))
        elif is_listed and before.form and not self._last_role:
            self._waiting.append(noun.words)
        elif not (is_listed and self._waiting and after.kind == "joint"):
            self._waiting = [noun.words]
        self._last_role = name

    def _role_after(self, before: _Phrase, after: _Phrase, is_listed: bool) -> str:
        if before.kind == "preposition":
            return AGENT if before.form == "by" and self._verb.is_passive else before.form
        if before.kind == "verb":
            if before.form in _BE or _MUTUAL_VERB.fullmatch(before.form):
                return AGENT  # `A is B` says the same as `B is A`.
            return "to" if after.kind == "noun" else PATIENT  # `gave A B` is `gave B to A`.
        if before.kind == "noun" and self._last_role == "to" and not after.is_finite:
            return PATIENT
        return self._last_role if is_listed and self._verb.words and not after.is_finite else ""
