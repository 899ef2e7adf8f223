"""One sentence-completion question: its blanks, and how its options fill them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from ownwords.blanks.cloze import OPEN, Filling, tidy
from ownwords.blanks.context import Context, context_of_all
from ownwords.blanks.finding import Blank, find_blanks
from ownwords.errors import OwnwordsError
from ownwords.text.document import Document
from ownwords.text.words import Language

MAX_LENGTH = 20_000
MAX_BLANKS = 12
MAX_OPTIONS = 100

# From the surest way of parting the words of a pair to the least sure.
_SEPARATORS = (r"…|(?:\. ?){2,}", r"[;|/]", ",", r"--|[–—]| - ", r" and | & ", r"\s+", "-")


class BadQuestionError(OwnwordsError):
    """The message is the cause, to follow a line number."""


@dataclass(frozen=True)
class Question:
    text: str
    context: Context
    options: tuple[str, ...] = ()
    fillings: tuple[Filling, ...] = ()
    """What each option puts into the blanks."""

    @property
    def language(self) -> Language:
        return self.context.cloze.language(self.options) if self.options else self.context.language


def parse_question(
    text: str, options: Sequence[str] | None = None, in_forms: bool = True
) -> Question:
    """Takes options that are words, a word for each blank, or the whole sentence filled in."""
    if max(map(len, [text, *(options or ())])) > MAX_LENGTH:
        raise BadQuestionError(f"it is longer than the limit of {MAX_LENGTH:,} characters")
    blanks = _blanks(text, in_forms)
    if options is None or (not options and all(blank.options for blank in blanks)):
        return Question(text, context_of_all(text, blanks))
    distinct = tuple(dict.fromkeys(options))
    if len(distinct) < 2:
        raise BadQuestionError(f"it has too few options: {len(distinct)}, where two are needed")
    if len(distinct) > MAX_OPTIONS:
        raise BadQuestionError(f"it has more options than the limit of {MAX_OPTIONS}")
    if all(_is_whole_sentence(option, text, blanks) for option in distinct):
        return _from_sentences(text, blanks, distinct)
    fillings = tuple(_split(option, blanks) for option in distinct)
    return Question(text, context_of_all(text, blanks), distinct, fillings)


def _blanks(text: str, in_forms: bool = True) -> list[Blank]:
    blanks = find_blanks(Document("text", text, text), in_forms)
    if not blanks:
        raise BadQuestionError(f"it has no blank; mark one with three underscores, {OPEN}")
    if len(blanks) > MAX_BLANKS:
        raise BadQuestionError(f"it has more blanks than the limit of {MAX_BLANKS}")
    return blanks


def _around(text: str, blanks: Sequence[Blank]) -> list[str]:
    edges = [0, *(edge for blank in blanks for edge in blank.span), len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _is_whole_sentence(option: str, text: str, blanks: Sequence[Blank]) -> bool:
    def words(text: str) -> list[str]:
        return [word.strip(".,;:!?\"'") for word in text.lower().split() if word.strip(".,;:!?")]

    given, present = words(" ".join(_around(text, blanks))), set(words(option))
    shared = sum(word in present for word in given)
    return len(words(option)) > 0.8 * len(given) + 0.5 and shared > 0.7 * len(given)


def _from_sentences(text: str, blanks: Sequence[Blank], options: tuple[str, ...]) -> Question:
    sentences = [tidy(option) for option in options]
    pieces = [tidy(piece) for piece in _around(text, blanks)]
    fillings = tuple(filter(None, (_between(pieces, sentence) for sentence in sentences)))
    if len(fillings) == len(options):
        return Question(text, context_of_all(text, blanks), options, fillings)
    # The options stray from the question, so the gap is wherever they differ from each other.
    rows = [sentence.split() for sentence in sentences]
    room = min(map(len, rows)) - 1
    head = min(_shared_start(rows), room)
    tail = min(_shared_start([row[::-1] for row in rows]), room - head)
    frame = " ".join([*rows[0][:head], "\0", *rows[0][len(rows[0]) - tail :]])
    frame = frame.replace("_", " ").replace("\0", OPEN)
    fillings = tuple((" ".join(row[head : len(row) - tail]),) for row in rows)
    return Question(text, context_of_all(frame, _blanks(frame)), options, fillings)


def _shared_start(rows: list[list[str]]) -> int:
    columns = zip(*rows, strict=False)
    return len(list(takewhile(lambda column: len(set(column)) == 1, columns)))


def _between(pieces: list[str], sentence: str) -> Filling | None:
    """Returns what the sentence has between the pieces, if it has them all in order."""
    first, *middle, last = pieces
    if not (sentence.startswith(first) and sentence.endswith(last)):
        return None
    rest, words = sentence[len(first) : len(sentence) - len(last)], []
    for piece in middle:
        word, _, rest = rest.partition(piece or " ")
        words.append(word)
    return (*words, rest) if all(word.strip() for word in (*words, rest)) else None


def _split(option: str, blanks: Sequence[Blank]) -> Filling:
    splits = ([option.strip()], *(re.split(separator, option) for separator in _SEPARATORS))
    for parts in splits:
        words = [tidy(part).strip() for part in parts if part.strip()]
        if len(words) == len(blanks):
            return tuple(map(_joined, blanks, words))
    raise BadQuestionError(
        f"the option “{option}” does not give one word for each of its {len(blanks)} blanks; "
        "part them with ..."
    )


def _joined(blank: Blank, word: str) -> str:
    """Options for `___ed` may be whole words or what comes before the ending."""
    return word if word.lower().endswith(blank.suffix.lower()) else word + blank.suffix
