"""The `templates` method: the edits that rules allow in a sentence."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

import regex

from ownwords.errors import OwnwordsError
from ownwords.rephrase.edits import Edit, is_safe
from ownwords.rephrase.patterns import INFLECTED, encode_token
from ownwords.rephrase.rule_files import SLOT, Rule
from ownwords.rephrase.sentence import OPAQUE, Sentence, Token
from ownwords.text.inflection import inflect

MAX_MATCH_SECONDS = 5.0

_LATER_CHOICE = -0.3


def template_edits(sentence: Sentence, rules: Sequence[Rule]) -> list[Edit]:
    tokens = sentence.tokens
    encoded = [
        encode_token("" if token.tag in OPAQUE else token.word, token.tag, token.lemma)
        for token in tokens
    ]
    # Where the sentence is not whole, `^` and `$` find something else at its ends.
    line = f"^ {''.join(encoded)}" if sentence.is_whole else f"- {''.join(encoded)}- "
    starts = accumulate(map(len, encoded), initial=2)
    indices = {start: index for index, start in enumerate(starts)}
    present = {token.word for token in tokens} | {token.lemma for token in tokens}
    edits = (
        edit
        for rule in rules
        if rule.pattern.required <= present
        for match in _matches(rule, line)
        for edit in _edits(rule, _runs(match, indices), tokens)
    )
    return [edit for edit in edits if is_safe(sentence, edit)]


def _matches(rule: Rule, line: str) -> list[regex.Match[str]]:
    try:
        return list(rule.compiled.finditer(line, timeout=MAX_MATCH_SECONDS))
    except TimeoutError as error:
        raise OwnwordsError(
            f"{rule.file}: `{rule.source[:80]}` takes too long to match. Repeat less in it."
        ) from error


def _runs(match: regex.Match[str], indices: dict[int, int]) -> dict[str, range]:
    """Returns the tokens of each named part, and under "" those of the whole match."""
    spans = {name: match.span(name or 0) for name in ("", *match.groupdict())}
    return {
        name: range(indices[start], indices[end]) if {start, end} <= indices.keys() else range(0)
        for name, (start, end) in spans.items()
    }


def _edits(rule: Rule, runs: dict[str, range], tokens: Sequence[Token]) -> Iterator[Edit]:
    replaced = runs[""]
    is_contained = all(run[0] in replaced and run[-1] in replaced for run in runs.values() if run)
    if not replaced or not is_contained:
        return
    opens = replaced.start == 0 and "^" in rule.source
    for rank, written in enumerate(rule.replacements):
        parts = tuple(part for item in written for part in _parts(item, runs, tokens))
        yield Edit(replaced, parts, "templates", rank * _LATER_CHOICE, opens)


def _parts(item: str, runs: dict[str, range], tokens: Sequence[Token]) -> list[str | range]:
    if slot := SLOT.fullmatch(item):
        run = runs[slot["name"]]
        if slot["tag"] and run:
            return [run[:-1], inflect(tokens[run[-1]].lemma, slot["tag"])]
        return [run]
    if not item.startswith("~"):
        return [item]
    models = [tokens[index] for index in runs[INFLECTED]]
    if not models or models[0].lemma == item[1:]:
        return [models[0].word if models else item[1:]]
    return [inflect(item[1:], models[0].tag)]
