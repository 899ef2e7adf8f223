"""What the readers of docx and odt files share: a walk over XML that writes out its text."""

from collections.abc import Callable, Mapping
from functools import partial

from ownwords.errors import UnreadableError
from ownwords.text.document import Span
from ownwords.text.readers.archive import Element, local_name
from ownwords.text.readers.extraction import Extraction
from ownwords.text.readers.faults import TOO_DEEP
from ownwords.text.readers.fields import apply_field

MAX_DEPTH = 120
"""Each level takes up to five calls, and all must fit on Python's stack."""

Handler = Callable[[Element], None]


class XmlWalker:
    """Writes out the body, and then the notes and text boxes that it holds or refers to."""

    def __init__(
        self, handlers: Mapping[str, Handler], characters: Mapping[str, str], unseen: frozenset[str]
    ) -> None:
        """Each goes by an element's name. Any other element is only what it holds."""
        self.out = Extraction()
        self._handlers = handlers
        self._characters = characters
        self._unseen = unseen
        self._depth = 0

    def walk(self, parent: Element) -> None:
        for element in parent:
            self.visit(element)

    def visit(self, element: Element) -> None:
        if self._depth == MAX_DEPTH:
            raise UnreadableError(TOO_DEEP)
        self._depth += 1
        name = local_name(element)
        if handler := self._handlers.get(name):
            handler(element)
        elif name in self._characters:
            self.out.write(self._characters[name])
        elif name not in self._unseen:
            self.walk(element)
        self._depth -= 1

    def written(self, element: Element) -> Span:
        """Walks an element, and returns where its text went."""
        start = self.out.length
        self.walk(element)
        return Span(start, self.out.length)

    def as_field(self, element: Element, code: str) -> None:
        apply_field(self.out, code, self.written(element).start)

    def as_text_box(self, element: Element) -> None:
        self.out.defer(partial(self.walk, element))
