"""Reads the shipped rules and the user's. docs/rewording.md describes the format."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import regex

from ownwords.errors import OwnwordsError, UnreadableError
from ownwords.rephrase.patterns import INFLECTED, Pattern, PatternError, parse_pattern
from ownwords.text.decoding import read_text

VERSION = 1
MAX_FILE_BYTES = 1 << 20
_SHIPPED = tuple(
    Path(__file__).with_name("rules") / f"{name}.toml" for name in ("classes", "clauses", "phrases")
)
SLOT = re.compile(r"\{(?P<name>[a-z]+)(?::(?P<tag>VB[DGNPZ]?|NNS?))?\}")

_PART = re.compile(r"\{[^\s{}]*\}|[,;:]|'s\b|[^\s{},;:]+|[{}]")


@dataclass(frozen=True)
class Rule:
    file: Path
    source: str
    pattern: Pattern
    replacements: tuple[tuple[str, ...], ...]
    """Each is a row of words, `~verbs` and `{slots}`. The first is preferred."""

    @cached_property
    def compiled(self) -> regex.Pattern[str]:
        return regex.compile("(?<= )" + self.pattern.expression)


def load_rules(own_files: Sequence[Path] = ()) -> list[Rule]:
    """Returns the shipped rules and those in the user's files, as the files are now."""
    return _rules_in(tuple((file, _text_of(file)) for file in own_files))


@lru_cache(4)
def _rules_in(own_files: tuple[tuple[Path, str], ...]) -> list[Rule]:
    """Each file may use the classes of those before it, and replace their rules."""
    classes: dict[str, Pattern] = {}
    rules: dict[str, Rule] = {}
    for file, text in (*((file, _text_of(file)) for file in _SHIPPED), *own_files):
        tables = _tables(file, text)
        name = ""
        try:
            for name, source in tables["classes"].items():
                classes[name] = _class(name, source, classes)
            for name, written in tables["rules"].items():
                pattern = parse_pattern(name, classes)
                rule = Rule(file, name, pattern, _replacements(written, pattern))
                rules[" ".join(name.split())] = rule
        except PatternError as error:
            raise OwnwordsError(f"{file}: `{name[:80]}` cannot be used: {error}.") from error
    return [rule for rule in rules.values() if rule.replacements]


def _text_of(file: Path) -> str:
    try:
        if file.is_file() and file.stat().st_size > MAX_FILE_BYTES:
            raise UnreadableError(f"it is larger than the limit of {MAX_FILE_BYTES >> 20} MB")
        return "\n".join(read_text(file).splitlines())
    except UnreadableError as error:
        raise OwnwordsError(f"Could not read the rules in {file}: {error}.") from error


def _tables(file: Path, text: str) -> dict[str, dict[str, Any]]:
    try:
        written = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise OwnwordsError(f"Could not read the rules in {file}: {error}.") from error
    content = {key.lower(): value for key, value in written.items()}
    version = content.pop("version", VERSION)
    if type(version) is not int or version < 1:
        raise OwnwordsError(f"{file}: `version` must be a whole number, such as {VERSION}.")
    if version > VERSION:
        raise OwnwordsError(
            f"{file} is in version {version} of the rule format, and this release reads "
            f"version {VERSION}. Upgrade ownwords."
        )
    for key, value in content.items():
        if key not in ("classes", "rules") or not isinstance(value, dict):
            raise OwnwordsError(f"{file}: `{key}` must stand under [rules] or [classes].")
    return {"classes": {}, "rules": {}} | content


def _class(name: str, source: object, classes: dict[str, Pattern]) -> Pattern:
    if not re.fullmatch("[A-Z][A-Z_]+", name) or not isinstance(source, str):
        raise PatternError('a class is written NAME = "pattern", with its name in capitals')
    # A class may be used twice in a rule, so it can capture nothing.
    pattern = parse_pattern(source, classes)
    if pattern.captures - {INFLECTED}:
        raise PatternError("a class cannot name its parts")
    expression = pattern.expression.replace(f"(?P<{INFLECTED}>", "(?:")
    return Pattern(expression, pattern.required)


def _replacements(written: Any, pattern: Pattern) -> tuple[tuple[str, ...], ...]:
    texts = written if isinstance(written, list) else [written]
    if not all(isinstance(text, str) for text in texts):
        raise PatternError("its replacement must be a string or a list of strings")
    replacements = tuple(tuple(_PART.findall(text)) for text in texts)
    for part in (part for parts in replacements for part in parts):
        slot = SLOT.fullmatch(part)
        if part[0] in "{}" and (slot is None or slot["name"] not in pattern.captures):
            raise PatternError(f"{part} is not a part that its pattern names")
        if part[0] == "~" and INFLECTED not in pattern.captures:
            raise PatternError(f"{part} needs a ~verb in the pattern to take its form from")
    return replacements
