"""The language of rules' patterns, which docs/rewording.md describes, as regular expressions.

A pattern is matched against a line on which each token is written `word/TAG/lemma `.
"""

import re
from collections import deque
from collections.abc import Mapping
from typing import NamedTuple

INFLECTED = "inflected"
"""The name under which the first `~verb` of a pattern is captured."""
MAX_PATTERN_LENGTH = 2000
MAX_EXPRESSION_LENGTH = 50_000
MAX_NESTING = 20

# Not possessive, since `regex` misreads that when it looks behind.
_FIELD = "[^ /]*"
_TOKEN = "(?:[^ ]+ )"
_CONTEXTS = {"after(": "(?<=", "not-after(": "(?<!", "before(": "(?=", "not-before(": "(?!"}
_LEXEME = re.compile(
    r"(?:not-)?(?:after|before)\(|[a-z]+:(?=\S)|[()|?*+,;]|(?:<[^>]*>|[^\s()|?*+,;])+"
)
_WORD = re.compile(r"(?P<verb>~)?(?P<word>[^<>/~]*)(?:<(?P<tag>[A-Z$,.:*-]+)>)?")
_CLASS = re.compile(r"[A-Z][A-Z_]+")


class PatternError(ValueError):
    """The message says what is wrong with a pattern."""


class Pattern(NamedTuple):
    expression: str
    required: frozenset[str] = frozenset()
    """Words and lemmas without which it cannot match, so that most patterns are never compiled."""
    captures: frozenset[str] = frozenset()


def parse_pattern(source: str, classes: Mapping[str, Pattern]) -> Pattern:
    if len(source) > MAX_PATTERN_LENGTH:
        raise PatternError(f"it is longer than the limit of {MAX_PATTERN_LENGTH} characters")
    parser = _Parser(source, classes)
    pattern = parser.choice(depth=0)
    if parser.lexemes:
        raise PatternError("it has a ) that nothing opens")
    if len(pattern.expression) > MAX_EXPRESSION_LENGTH:
        raise PatternError("its classes make it too large; split it")
    return pattern._replace(captures=frozenset(parser.captures))


def encode_token(word: str, tag: str, lemma: str) -> str:
    return "/".join(re.sub(r"[\s/]", "_", field) for field in (word, tag, lemma)) + " "


class _Parser:
    def __init__(self, source: str, classes: Mapping[str, Pattern]) -> None:
        self.lexemes = deque(_LEXEME.findall(source))
        self.captures: set[str] = set()
        self._classes = classes
        self._in_context = 0

    def choice(self, depth: int) -> Pattern:
        if depth > MAX_NESTING:
            raise PatternError(f"it nests deeper than the limit of {MAX_NESTING}")
        options = [self._sequence(depth)]
        while self._take("|"):
            options.append(self._sequence(depth))
        return Pattern(
            "(?:" + "|".join(option.expression for option in options) + ")",
            frozenset.intersection(*(option.required for option in options)),
        )

    def _sequence(self, depth: int) -> Pattern:
        items = []
        while self.lexemes and self.lexemes[0] not in ("|", ")"):
            items.append(self._item(depth))
        if not items:
            raise PatternError("it has an empty part")
        return Pattern(
            "".join(item.expression for item in items),
            frozenset().union(*(item.required for item in items)),
        )

    def _item(self, depth: int) -> Pattern:
        name = self.lexemes.popleft()[:-1] if re.fullmatch("[a-z]+:", self.lexemes[0]) else None
        expression, required, _ = self._atom(depth)
        if repeat := self._take("?", "*", "+"):
            expression = f"(?:{expression}){repeat}"
            required = required if repeat == "+" else frozenset()
        return Pattern(self._capture(name, expression) if name else expression, required)

    def _atom(self, depth: int) -> Pattern:
        if not self.lexemes:
            raise PatternError("it ends with a name, and no part for it")
        lexeme = self.lexemes.popleft()
        if lexeme == "(" or lexeme in _CONTEXTS:
            return self._group(lexeme, depth)
        if lexeme in ("?", "*", "+", ")", "|"):
            raise PatternError(f"it has a {lexeme} that follows nothing")
        if special := {"^": r"(?<=\A\^ )", "$": r"\Z", "...": f"{_TOKEN}+?"}.get(lexeme):
            return Pattern(special)
        if _CLASS.fullmatch(lexeme):
            if lexeme not in self._classes:
                raise PatternError(f"there is no class {lexeme} above it")
            return self._classes[lexeme]
        return self._word(lexeme)

    def _group(self, opening: str, depth: int) -> Pattern:
        self._in_context += opening != "("
        inner = self.choice(depth + 1)
        self._in_context -= opening != "("
        if not self._take(")"):
            raise PatternError("it has a ( that is not closed")
        if opening == "(":
            return inner
        # Looking back, a word must be matched from its first letter.
        boundary = "(?<= )" if opening.endswith("after(") else ""
        required = frozenset() if opening.startswith("not-") else inner.required
        return Pattern(f"{_CONTEXTS[opening]}{boundary}{inner.expression})", required)

    def _word(self, lexeme: str) -> Pattern:
        parts = _WORD.fullmatch(lexeme)
        if parts is None or (parts["verb"] and not parts["word"]):
            raise PatternError(f"{lexeme} is not a word, a ~verb or a <TAG>")
        plain = parts["word"].lower().replace("’", "'")
        word = re.escape(plain) or _FIELD
        tag = re.escape(parts["tag"] or ("VB*" if parts["verb"] else "*")).replace(r"\*", _FIELD)
        required = frozenset({plain} - {""})
        if not parts["verb"]:
            return Pattern(f"{word}/{tag}/{_FIELD} ", required)
        expression = f"{_FIELD}/{tag}/{word} "
        if not self._in_context and INFLECTED not in self.captures:
            expression = self._capture(INFLECTED, expression)
        return Pattern(expression, required)

    def _capture(self, name: str, expression: str) -> str:
        if name in self.captures:
            raise PatternError(f"it uses the name {name} twice")
        self.captures.add(name)
        return f"(?P<{name}>{expression})"

    def _take(self, *wanted: str) -> str | None:
        return self.lexemes.popleft() if self.lexemes and self.lexemes[0] in wanted else None
