"""Rich Text Format, as it reads with every tracked change accepted."""

from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from ownwords.errors import UnreadableError
from ownwords.text.document import Document
from ownwords.text.readers.extraction import Extraction, raised
from ownwords.text.readers.faults import BROKEN, EMPTY
from ownwords.text.readers.fields import apply_field
from ownwords.text.readers.metadata import office_metadata
from ownwords.text.readers.rtf_groups import Control, Group, parse_groups
from ownwords.text.readers.styles import BLOCK_INDENT_POINTS, TWIPS_PER_POINT, Style, role_of

_CHARACTERS = {
    "line": "\n",
    "tab": "\t",
    "~": "\xa0",
    "_": "-",
    "emdash": "—",
    "endash": "–",
    "bullet": "•",
    "lquote": "‘",
    "rquote": "’",
    "ldblquote": "“",
    "rdblquote": "”",
    **dict.fromkeys(("emspace", "enspace", "qmspace"), " "),
}
_PARAGRAPH_ENDS = frozenset({"par", "\n", "\r", "cell", "nestcell", "sect", "page"})
_NOT_SHOWN = frozenset(
    """fonttbl colortbl stylesheet info pict objdata listtext pntext nonshppict nonesttables
    shprslt sp xe tc header headerl headerr headerf footer footerl footerr footerf""".split()  # noqa: SIM905
)
_OPTIONAL_BUT_SHOWN = frozenset({"shpinst", "footnote", "ud"})
# The control words that set a field of `_State` to their number.
_SETTINGS = {
    "f": "font",
    "uc": "stand_ins",
    "v": "hidden",
    "deleted": "deleted",
    "super": "is_raised",
    "s": "style",
    "li": "indent",
    "fi": "first_indent",
}
_RESETS = {
    "plain": ("hidden", "deleted", "is_raised"),
    "nosupersub": ("is_raised",),
    "pard": ("style", "indent", "first_indent"),
}
_CODE_PAGES = {
    77: "mac_roman", 128: "cp932", 129: "cp949", 134: "cp936", 136: "cp950", 161: "cp1253",
    162: "cp1254", 163: "cp1258", 177: "cp1255", 178: "cp1256", 186: "cp1257", 204: "cp1251",
    222: "cp874", 238: "cp1250",
}  # fmt: skip


def read(path: Path) -> Document:
    data = path.read_bytes()
    if not data:
        raise UnreadableError(EMPTY)
    root, is_whole = parse_groups(data)
    walker = _Walker(root)
    walker.write_story(root)
    if not is_whole:
        walker.out.lose_paragraph(BROKEN)
    document = walker.out.finish("rtf")
    title, author = (
        [_text_of(group) for info in root.groups("info") for group in info.groups(name)]
        for name in ("title", "author")
    )
    metadata = office_metadata(document.text, walker.out.titles + title, author)
    return replace(document, metadata=metadata)


@dataclass(slots=True)
class _State:
    """The formatting in force, which ends with the group that sets it."""

    font: int = 0
    stand_ins: int = 1
    """How many bytes follow a Unicode character, for readers that know no Unicode."""
    hidden: int = 0
    deleted: int = 0
    is_raised: int = 0
    style: int = 0
    indent: int = 0
    first_indent: int = 0


class _Walker:
    """Writes out the body, and then the notes and text boxes that it holds."""

    def __init__(self, root: Group) -> None:
        self.out = Extraction()
        self._encoding = _document_encoding(root)
        self._font_encodings = {
            font.number("f"): _CODE_PAGES.get(font.number("fcharset") or 0, self._encoding)
            for table in root.groups("fonttbl")
            for font in table.groups()
        }
        styles = {
            str(style.number("s") or 0): Style(
                _text_of(style).strip("; "), str(style.number("sbasedon") or "")
            )
            for sheet in root.groups("stylesheet")
            for style in sheet.groups()
            if not style.is_optional
        }
        self._role_of = cache(partial(role_of, styles=styles))
        self._stand_ins_left = 0
        self._high_surrogate = ""

    def write_story(self, group: Group) -> None:
        state = _State()
        self._walk(group, state)
        self._end_paragraph(state)

    def _walk(self, group: Group, state: _State) -> None:
        for item in group:
            if isinstance(item, bytes | str):
                encoding = self._font_encodings.get(state.font, self._encoding)
                self._write(_decoded(item[self._stand_ins_left :], encoding), state)
                self._stand_ins_left = max(0, self._stand_ins_left - len(item))
            elif isinstance(item, Control):
                self._control(item, state)
            else:
                self._group(item, state)
        self._stand_ins_left = 0

    def _group(self, group: Group, state: _State) -> None:
        name = group.name
        if name in _NOT_SHOWN or (group.is_optional and name not in _OPTIONAL_BUT_SHOWN):
            return
        if name == "footnote":
            if not state.deleted:
                self.out.note(partial(self.write_story, group))
        elif name == "shptxt":
            self.out.defer(partial(self.write_story, group))
        else:
            start = self.out.length
            self._walk(group, replace(state))
            if name == "field":
                apply_field(self.out, "".join(map(_text_of, group.groups("fldinst"))), start)

    def _control(self, control: Control, state: _State) -> None:
        word, number = control
        self._stand_ins_left = 0
        if word in _SETTINGS:
            setattr(state, _SETTINGS[word], number)
        elif word == "u":
            self._write_code_unit(chr(number % 0x10000), state)
            self._stand_ins_left = max(0, state.stand_ins)
        elif word in _CHARACTERS:
            self._write(_CHARACTERS[word], state)
        elif word in _PARAGRAPH_ENDS and not state.deleted:
            self._end_paragraph(state)
        for name in _RESETS.get(word, ()):
            setattr(state, name, 0)

    def _write_code_unit(self, unit: str, state: _State) -> None:
        units, self._high_surrogate = self._high_surrogate + unit, ""
        if "\ud800" <= unit < "\udc00":
            self._high_surrogate = unit
        else:
            self._write(_without_surrogates(units), state)

    def _write(self, text: str, state: _State) -> None:
        if not (state.hidden or state.deleted):
            self.out.write(raised(text) if state.is_raised else text)

    def _end_paragraph(self, state: _State) -> None:
        role = self._role_of(str(state.style))
        is_set_off = state.indent >= BLOCK_INDENT_POINTS * TWIPS_PER_POINT
        self.out.end_paragraph(
            "indented" if role == "body" and is_set_off and state.first_indent >= 0 else role
        )


def _document_encoding(root: Group) -> str:
    encoding = f"cp{root.number('ansicpg')}"
    if root.number("mac") or encoding == "cp10000":
        return "mac_roman"
    return encoding if encoding in (*_CODE_PAGES.values(), "cp65001") else "cp1252"


def _decoded(text: bytes | str, encoding: str) -> str:
    return text if isinstance(text, str) else text.decode(encoding, "replace")


def _without_surrogates(units: str) -> str:
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _text_of(group: Group) -> str:
    """Returns the text of a name or a field's code, which has no formatting to heed."""
    parts = []
    is_stand_in = False
    for item in group:
        if isinstance(item, bytes | str):
            parts.append(_decoded(item[is_stand_in:], "cp1252"))
        elif isinstance(item, Group) and not item.is_optional:
            parts.append(_text_of(item))
        is_stand_in = isinstance(item, Control) and item.word == "u"
        if isinstance(item, Control) and is_stand_in:
            parts.append(chr(item.number % 0x10000))
    return _without_surrogates("".join(parts))
