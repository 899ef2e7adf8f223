"""LaTeX's commands. One that we do not know is hidden, and its arguments stay prose."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from unicodedata import normalize

from ownwords.text.citations.bracketed import cite_raised
from ownwords.text.document import BREAK
from ownwords.text.markup import latex_names as names
from ownwords.text.markup.notes import inline_note
from ownwords.text.mask import Mask, Match, Rule
from ownwords.text.words import visible

_ACCENTED = (
    r"(?P<accent>[`'^~=.\"]|[urHvdckb](?=[ {])) ?(?P<letter>\{\\?[A-Za-z]\}|\\[ij]\b ?|[A-Za-z])"
)
_COMMAND = rf"\\(?:\\|{_ACCENTED}|(?P<name>[A-Za-z]++)\*?)"
_CITING = re.compile(r"(?!nocite|setcite|citestyle|citedash|Declare)\w*[Cc]ite(?!d)")
_BEFORE_ARGUMENT = re.compile(r"[ \t\0]{0,200}+\n?[ \t]{0,40}+(?=\{)")
_DEFINED_NAME = re.compile(r"\s?\\[A-Za-z@]++(?:#\d)*+")
_LENGTH = re.compile(r" ?-?[\d.]{1,9}+ ?(?:pt|cm|mm|in|em|ex)\b")
_AUTHOR_SEPARATOR = re.compile(r"\\(?:and|And|AND)\b")
_NOT_A_NAME = re.compile(
    r"\\(?:thanks|footnote|inst|affil|textsuperscript|orcid\w*)\{[^{}]*+\}|\\IEEEauthorblockA.*"
    r"|(?<=\\\\)\[\w++\]"
)
_BETWEEN_NAMES = re.compile(r",? and |,(?! ?[JS]r\b)")
_SYNTAX = re.compile(r"\\[A-Za-z]++|[{}\\]")
_MOST_ARGUMENTS = 40

Group = tuple[int, int]
"""Where an argument's brackets are."""


def commands(citation_macros: tuple[str, ...], *, is_embedded: bool = False) -> Rule:
    """In another format, a backslash can be just that, so only clear commands are taken."""
    macros = frozenset(macro.lstrip("\\") for macro in citation_macros)
    return Rule(_COMMAND, partial(_command, macros, is_embedded), "\\")


def _command(macros: frozenset[str], is_embedded: bool, mask: Mask, match: Match) -> int | None:
    start, end = match.span()
    name = match["name"]
    if name is None:
        if match["accent"] and not is_embedded:
            mask.write(start, end, _accented(match))
        return None
    if name in macros or (name not in _HANDLERS and _CITING.match(name)):
        return _cite(mask, match)
    if name in _HANDLERS:
        return _HANDLERS[name](mask, match)
    if name in names.SYMBOLS:
        # TeX eats the space after a command, which matters within a word: `Stra\ss e`.
        in_word = len(name) <= 2 and mask.prose.startswith(" ", end)
        end += 2 if mask.prose.startswith("{}", end) else in_word
        mask.write(start, end, names.SYMBOLS[name])
    elif not is_embedded or mask.prose.startswith("{", end):
        _, end = _arguments(mask, end, 0)
        mask.hide(start, end)
        if is_embedded and (closer := mask.closer(end, "{}")):
            _keep(mask, start, (end, closer))
    return end


def _arguments(mask: Mask, position: int, count: int) -> tuple[list[Group], int]:
    """Returns up to `count` braced arguments and where they end, passing over optional ones."""
    groups: list[Group] = []
    while not groups or len(groups) < count:
        if closer := mask.closer(position, "[]"):
            position = closer + 1
            continue
        gap = _BEFORE_ARGUMENT.match(mask.prose, position) if count else None
        # Further arguments of a command that takes any number must follow directly.
        if gap is None or (groups and count > 3 and gap.end() > position):
            break
        if (closer := mask.closer(gap.end(), "{}")) is None:
            break
        groups.append((gap.end(), closer))
        position = closer + 1
    return groups, position


def _keep(mask: Mask, start: int, group: Group, before: str = "", after: str = "") -> int:
    """Hides a command but for the content of one argument, and returns where that starts."""
    mask.write(start, group[0] + 1, before)
    mask.write(group[1], group[1] + 1, after)
    return group[0] + 1


def _content(mask: Mask, group: Group) -> str:
    return mask.shown(group[0] + 1, group[1])


def _accented(match: Match) -> str:
    return normalize("NFC", match["letter"].strip("{}\\ ") + names.ACCENTS[match["accent"]])


def _plain(source: str) -> str:
    source = re.sub(rf"\\{_ACCENTED}", _accented, _NOT_A_NAME.sub("", source))
    source = _SYNTAX.sub(
        lambda mark: names.SYMBOLS.get(mark[0][1:], ""), source.replace("\\\\", " ")
    )
    return visible(source.replace("~", " "))


def _people(authors: str) -> Iterator[str]:
    """Lines after the first give an address, unless a comma carries the list on."""
    for part in _AUTHOR_SEPARATOR.split(_NOT_A_NAME.sub("", authors)):
        line = _plain(part.replace(",\\\\", ",").partition("\\\\")[0])
        people = [person.strip() for person in _BETWEEN_NAMES.split(line)]
        is_list = all(" " in person for person in people if person)
        yield from people if is_list else [line]


def _cite(mask: Mask, match: Match) -> int:
    position = match.end()
    takes_many = match["name"].endswith("cites")
    for _ in range(2 * takes_many):
        position = (mask.closer(position, "()") or position - 1) + 1
    count = _MOST_ARGUMENTS if takes_many else 3 if "volcite" in match["name"] else 1
    groups, end = _arguments(mask, position, count)
    lists = [_content(mask, group) for group in (groups if takes_many else groups[-1:])]
    mask.cite_keys(match.start(), end, ",".join(lists).split(","))
    return end


def _drop(mask: Mask, match: Match) -> int:
    count = names.DROPPED_ARGUMENTS[match["name"]]
    defined = _DEFINED_NAME.match(mask.prose, match.end()) if count == names.ALL else None
    _, end = _arguments(mask, (defined or match).end(), count)
    if length := _LENGTH.match(mask.prose, end) if not count else None:
        end = length.end()
    mask.hide(match.start(), end)
    return end


def _end_paragraph(mask: Mask, match: Match) -> int:
    if match["name"] == "item" and (closer := mask.closer(match.end(), "[]")):
        return _keep(mask, match.start(), (match.end(), closer), BREAK, " ")
    _, end = _arguments(mask, match.end(), 0)
    mask.separate(match.start(), end)
    return end


def _environment(mask: Mask, match: Match) -> int:
    groups, end = _arguments(mask, match.end(), 1)
    name = _content(mask, groups[0]).rstrip("*") if groups else ""
    if match["name"] == "begin":
        count = 1 if name == "displaycquote" else names.ENVIRONMENT_ARGUMENTS.get(name, 0)
        groups, end = _arguments(mask, end, count)
        if name == "displaycquote" and groups:
            mask.cite(match.start(), end, "key", keys=[_content(mask, groups[0])])
    mask.write(match.start(), end, " " if name == "subequations" else BREAK)
    return end


def _with_arguments(
    count: int, act: Callable[[Mask, str, int, list[Group]], int]
) -> Callable[[Mask, Match], int]:
    """Until all its arguments are typed, a command is only hidden."""

    def handle(mask: Mask, match: Match) -> int:
        groups, _ = _arguments(mask, match.end(), count)
        if len(groups) < count:
            mask.hide(*match.span())
            return match.end()
        return act(mask, match["name"], match.start(), groups)

    return handle


def _block(mask: Mask, name: str, start: int, groups: list[Group]) -> int:
    if name in names.HEADING_LEVELS:
        mask.headings.append((groups[0][0] + 1, groups[0][1], names.HEADING_LEVELS[name]))
    if name == "title":
        mask.facts.append(("title", _plain(_content(mask, groups[0]))))
    return _keep(mask, start, groups[0], BREAK, BREAK)


def _fact(mask: Mask, name: str, start: int, groups: list[Group]) -> int:
    value = _content(mask, groups[-1])
    if name == "author":
        mask.facts += [("author", person) for person in _people(value)]
    elif name in ("date", "doi"):
        mask.facts.append((name, value))
    else:
        mask.facts += [("bibliography", file.strip()) for file in value.split(",")]
    mask.separate(start, groups[-1][1] + 1)
    return groups[-1][1] + 1


def _quote(mask: Mask, name: str, start: int, groups: list[Group]) -> int:
    end = groups[-1][1] + 1
    if name == "epigraph":
        mask.cite(groups[1][0], end, "speaker", _plain(_content(mask, groups[1])))
        mask.remove(groups[1][0], end)
        groups, end = groups[:1], groups[0][1] + 1
    elif "cquote" in name:
        mask.cite(start, end, "key", keys=map(str.strip, _content(mask, groups[0]).split(",")))
    mask.quotations.append((start, end))
    mask.hide(start, groups[-1][0])
    _keep(mask, groups[-1][0], groups[-1], "“", "”")
    # An optional argument may hold the citation.
    return start + len(name)


def _note(mask: Mask, name: str, start: int, groups: list[Group]) -> int:
    inline_note(mask, start, groups[0][0] + 1, groups[0][1])
    return groups[0][0] + 1


def _link(mask: Mask, name: str, start: int, groups: list[Group]) -> int:
    end = groups[-1][1] + 1
    mask.link(start, end, _content(mask, groups[0]).replace("\\", ""))
    if name == "href":
        return _keep(mask, start, groups[1])
    mask.remove(start, end)
    return end


def _raised(mask: Mask, name: str, start: int, groups: list[Group]) -> int:
    end = groups[0][1] + 1
    is_citation = cite_raised(mask, start, end, _content(mask, groups[0]))
    return end if is_citation else _keep(mask, start, groups[0])


def _first_of_two(mask: Mask, name: str, start: int, groups: list[Group]) -> int:
    mask.hide(groups[1][0], groups[1][1] + 1)
    return _keep(mask, start, groups[0])


_HANDLERS: dict[str, Callable[[Mask, Match], int]] = {
    **dict.fromkeys(names.DROPPED_ARGUMENTS, _drop),
    **dict.fromkeys(names.PARAGRAPH_ENDS, _end_paragraph),
    **dict.fromkeys(("begin", "end"), _environment),
    **{
        name: _with_arguments(count, act)
        for count, act, listed in (
            (1, _block, " ".join((*names.HEADING_LEVELS, "caption", "subcaption"))),
            (1, _fact, "author date doi bibliography addbibresource"),
            (1, _quote, "enquote textquote blockquote say"),
            (2, _quote, "textcquote blockcquote foreignquote foreignblockquote epigraph"),
            (1, _note, "footnote footnotetext endnote sidenote"),
            (1, _link, "url nolinkurl"),
            (2, _link, "href"),
            (1, _raised, "textsuperscript"),
            (2, _first_of_two, "texorpdfstring replaced"),
        )
        for name in listed.split()
    },
}
