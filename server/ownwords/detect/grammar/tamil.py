"""The Tamil shallow parser: suffix rules, since Tamil marks case and tense by endings."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from ownwords.detect.grammar.numbers import join_numbers, number_key
from ownwords.detect.grammar.structure import AGENT, PATIENT, Parse, Role, Tag, Word
from ownwords.detect.grammar.tamil_words import KNOWN_TAGS, PRONOUNS, TITLES, VERB_STEMS
from ownwords.runtime.word_table import term_of
from ownwords.text.words import is_tamil, normalise

VIRAMA = "்"
_DOUBLED = ("க்", "ச்", "த்", "ப்")

# The mark of each tense, less its vowel, and the endings for person that follow it.
_PAST = "(?:[தநய]்த|ட்ட|ண்ட|ற்ற|ன்ற|ின|ன்ன|போன|(?<=[அஉ]ழு)த)"
_PRESENT = "(?:கிற|கின்ற)"
_FUTURE = "(?:ப்ப|[டறண]்ப|[ுிையழரலள]்?வ)"
_PERSON = "(?:ேன்|ோம்|ாய்|ீர்(?:கள்)?|ான்|ாள்|ார்(?:கள்)?)"
_VERBAL_NOUN = "த(?:ாக(?:வும்)?|ாவது|ால்|ற்கு|ற்காக|ற்கான|ை|ில்|ில்லை|ும்|ன்|ா|ு)"

_VERB_RULES: list[tuple[str, Tag, str]] = [
    (f"(?:^|ு)உ?ள்ள(?:{_PERSON}|து|ன|னர்|தாக|தால்)", "VM", "present"),
    (f"மாட்ட(?:{_PERSON}|ாது)", "VM", "future"),
    ("(?:இரண்ட|மூன்ற|நான்க|ஐந்த|ஆற|முதல)(?:ாவது|ாம்)|ுரிய", "JJ", ""),
    ("வில்லை|^இல்லை|^அல்ல|^உண்டு|^வேண்டாம்|லாம்|ட்டும்|ுங்கள்|ாதே|ாமல்|ாவிட்டால்", "VM", ""),
    ("..ாது(?<!போது)", "VM", "future"),
    (f"{_PRESENT}(?:{_PERSON}|{_VERBAL_NOUN}|ன|னர்)", "VM", "present"),
    (f"{_PAST}(?:{_PERSON}|{_VERBAL_NOUN}|ன|னர்|போது|வுடன்)", "VM", "past"),
    (f"(?:ிய|..ான)(?:{_VERBAL_NOUN}|போது|வுடன்)|ிற்று|[^வய]ினர்(?<!த்தினர்)(?<!ப்பினர்)", "VM", "past"),
    (f".{_FUTURE}(?:{_PERSON}|{_VERBAL_NOUN})", "VM", "future"),
    ("(?:[^ுற]க்க|ிருக்க|ப்பட|ுத்த|ாக)ு(?:ம்(?:போது|படி)?|மாறு)", "VM", "future"),
    ("(?:ந்த|ய்த|ிட்ட|பட்ட|ன்ற)ால்", "VM", ""),
    ("(?:[^ம]ந்த|[ிுைர]்?த்த|ய்த|[ிப]ட்ட|கேட்ட|ெற்ற|ொண்ட|ென்ற)ு(?<!ாந்து)(?<!லிருந்து)(?<!மிருந்து)", "VM", ""),
    ("(?:ுத்த|ாக்க|ங்க|ாற்ற|ேற்ற|[யவ]ாக)ி", "VM", ""),
    ("(?:க்க|ப்பட|ுத்த(?<!டுத்த)|படுத்த|ேற்ற)(?:வும்)?", "VM", ""),
    (_PRESENT, "JJ", "present"),
    ("[^ம]ந்த|[ிுைர]்?த்த|ய்த|[ிப]ட்ட|ெற்ற|ொண்ட|ென்ற|(?:ங்க|த்த|[சறடழ]|க்க)ிய", "JJ", "past"),
    ("ாத|ுள்ள|(?<!க்க)(?<!ற்க)ான(?<!விமான)|ற்ற", "JJ", ""),
    ("(?<!க்க)(?<!ற்க)ா(?:க|கவே|கவும்)", "RB", ""),
]
_CASE_RULES = [
    ("benefactive", "(?:ுக்க|க்க|ிற்க|ற்க)(?:ாக|ான)"),
    ("ablative", "(?:ில|ிடம)ிருந்து"),
    ("dative", "(?:ுக்கு|க்கு|ிற்கு|ற்கு)(?:ள்)?"),
    ("sociative", "ுடன்|ோடு"),
    ("genitive", "ின்|ுடைய|(?<=[ரளனம])து"),
    ("locative", "ில்|ிடம்"),
    ("instrumental", "(?:ின)?ால்"),
    ("accusative", "ினை|(?<!ம)ை|(?<=ம்ம)ை"),
]
# What a noun's end becomes before a case, and what it was.
_OBLIQUES = [("த்த", "ம்"), ("ட்ட", "டு"), ("ற்ற", "று"), ("ல்ல", "ல்"), ("ண்ண", "ண்"), ("ன்ன", "ன்")]
_OBLIQUES += [("ம்ம", "ம்"), ("ிய", "ி"), ("ைய", "ை"), ("ாவ", "ா"), ("ுவ", "ு"), ("ீய", "ீ")]

_CASE_ENDING = re.compile("(?:" + "|".join(f"(?P<{c}>{rule})" for c, rule in _CASE_RULES) + ")$")
_COMPOUND_ENDS = tuple(word for word, tag in KNOWN_TAGS.items() if tag == "NN" and len(word) > 3)
_CLITIC = re.compile("(?:ும்|ே|ேயே|(?<=[்ுை])தான்)$")
_NEGATIVE = re.compile("ில்லை|^இல்லை|^அல்ல(?!து)|மாட்ட[ாேோீ]|^வேண்டாம்|ாவிட்டால்|..(?:ாது|ாத|ாமல்|ாதே|ாதீர்கள்)(?:ு?ம்)?$")
# Tamil words do not start with these letters, or hold the Grantha ones, so most that do are names.
_NAME = re.compile(
    "^(?:[ரலட]|.்)|[ஜஷஸஹஃ]|[கசடதபற]்$|(?:ூர்|புரம்|பட்டி|பேட்டை|குடி|சாமி|குமார்|நாதன்|ேரி|ியா|.[கதனரலள]ா)$"
)
_PASSIVE = re.compile("(?<![்ுிைா])ப்ப(?:ட்ட|டு)")
_ROLES = {"accusative": PATIENT, "genitive": "of"}


def parse_tamil(tokens: Sequence[str]) -> Parse:
    found: list[Word] = []
    for before, token, after in zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False):
        # A hard consonant is doubled across the gap between two words.
        is_doubled = token.endswith(_DOUBLED) and token[-2] == after[:1] and len(token) > 3
        if word := analyse_word(token, is_doubled):
            is_initial = len(token) < 4 and after == "."
            is_name = is_initial or before in TITLES or (before == "." and bool(found))
            found.append(word._replace(tag="NNP") if is_name and word.tag == "NN" else word)
    words, _ = join_numbers(found)
    for position, word in enumerate(words[:-1]):
        # Before a noun, the neuter future is a participle: "the bus that will come".
        if word.tense == "future" and word.form.endswith("ும்") and words[position + 1].case:
            words[position] = word._replace(tag="JJ")
    return Parse(words, _roles(words), "?" in tokens[-2:])


@lru_cache(1 << 15)
def analyse_word(token: str, is_doubled: bool = False) -> Word | None:
    """Returns what the word's endings show, or None for punctuation."""
    form = normalise(token[:-2] if is_doubled else token)
    if not form[:1].isalnum():
        return None
    if key := number_key(form):
        return Word(token, form, key, "NUM")
    if not is_tamil(form):
        return Word(token, form, term_of(form), "NNP")
    tag, tense = _uninflected(form)
    if tag:
        case = "nominative" if tag in ("NN", "NNP") else ""
        negates = not case and _NEGATIVE.search(form) is not None
        return Word(token, form, term_of(form), tag, case, tense, negates)
    base, case = split_case(form)
    if pronoun := PRONOUNS.get(base) or PRONOUNS.get(base[:-1]):
        return Word(token, form, pronoun, "PRP", case)
    tag = KNOWN_TAGS.get(base) or ("NNP" if _NAME.search(base) else "NN")
    return Word(token, form, term_of(base), tag if tag == "NNP" else "NN", case)


def split_case(form: str) -> tuple[str, str]:
    """Returns a noun as it stands with no case, and the case that it had."""
    if form in PRONOUNS:
        return form, "nominative" if PRONOUNS[form] == form else "genitive"
    if clitic := _CLITIC.search(form, 2):
        bare = form[: clitic.start()]
        form = bare if clitic[0] == "தான்" else _restored(bare)
    is_plain = form in KNOWN_TAGS or form.endswith(_COMPOUND_ENDS)
    if is_plain or not (ending := _CASE_ENDING.search(form, 1)):
        return form, "nominative"
    bare = form[: ending.start()]
    starts_with_consonant = ending[0][0] in "கறத"
    return bare if starts_with_consonant else _restored(bare), ending.lastgroup or ""


def _restored(bare: str) -> str:
    """Undoes the changes to a word's end that a suffix beginning with a vowel brings."""
    for oblique, plain in _OBLIQUES:
        if bare.endswith(oblique):
            return bare.removesuffix(oblique) + plain
    return bare + ("ு" if bare[-1:] in "கசடதபறவ" else VIRAMA)


def _uninflected(form: str) -> tuple[Tag | None, str]:
    """Returns the tag and tense of any word but a noun or pronoun that may carry a case."""
    if form in KNOWN_TAGS:
        return KNOWN_TAGS[form], ""
    base, case = split_case(form)
    if case != "nominative" and base in PRONOUNS:
        return None, ""
    if known := KNOWN_TAGS.get(base):
        return None if known in ("NN", "NNP") else known, ""
    if form in PRONOUNS or form.removesuffix("து") in PRONOUNS:
        return None, ""
    if form in VERB_STEMS or form.removesuffix("ி") in VERB_STEMS:
        return "VM", ""
    if form.removesuffix("ும்") in VERB_STEMS:
        return "VM", "future"
    for ending, tag, tense in _verb_endings():
        if ending.search(form):
            return tag, tense
    return None, ""


@cache
def _verb_endings() -> list[tuple[re.Pattern[str], Tag, str]]:
    return [(re.compile(f"(?:{rule})$"), tag, tense) for rule, tag, tense in _VERB_RULES]


def _roles(words: list[Word]) -> list[Role]:
    """A noun belongs to the next verb, since Tamil puts the verb last."""
    roles = []
    verb, is_passive = -1, False
    for position in reversed(range(len(words))):
        word = words[position]
        if word.tag == "VM":
            verb, is_passive = position, _PASSIVE.search(word.form) is not None
        elif word.case:
            name = _ROLES.get(word.case, word.case)
            if word.case == "nominative":
                name = PATIENT if is_passive else AGENT
            elif word.case == "instrumental" and is_passive:
                name = AGENT
            roles.append(Role(name, verb, range(position, position + 1)))
    return roles[::-1]
