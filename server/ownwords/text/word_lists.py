"""The words of the shipped vectors, for mending words that a file has broken."""

from functools import cache
from pathlib import Path
from typing import Literal

import ownwords_models


def word_list(language: Literal["english", "tamil"]) -> str:
    """Returns one lower-case word a line, commonest first. Tamil has parts of words too."""
    folder = Path(ownwords_models.__file__).parent / "vectors"
    return (folder / f"{language}-words.txt").read_text(encoding="utf-8")


@cache
def english_words() -> frozenset[str]:
    return frozenset(word_list("english").split())
