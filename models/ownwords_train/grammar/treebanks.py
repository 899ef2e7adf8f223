"""Reads Universal Dependencies treebanks, in the CoNLL-U format."""

import lzma
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Node:
    """A syntactic word."""

    text: str
    lemma: str
    universal_tag: str
    tag: str
    features: dict[str, str]
    head: int
    """The index of the word that governs it, or -1 for the root."""
    relation: str
    written: str
    """The token in the text that starts with this word; empty for the later parts of a token."""


Tree = list[Node]


def english_trees(data: Path, split: str) -> list[Tree]:
    return read_trees(data / f"treebanks/ud_english_ewt/en_ewt-ud-{split}.conllu.xz")


def read_trees(file: Path) -> list[Tree]:
    content = file.read_bytes()
    text = (lzma.decompress(content) if file.suffix == ".xz" else content).decode()
    return [_tree(block) for block in text.split("\n\n") if block.strip()]


def _tree(block: str) -> Tree:
    nodes: Tree = []
    written: dict[int, str] = {}
    for line in block.strip().split("\n"):
        if line.startswith("#"):
            continue
        number, text, lemma, universal_tag, tag, listed, head, relation, *_ = line.split("\t")
        if "-" in number:
            first, last = map(int, number.split("-"))
            written = dict.fromkeys(range(first, last + 1), "") | {first: text}
        elif number.isdigit():
            features = dict(item.split("=") for item in listed.split("|") if "=" in item)
            token = written.get(int(number), text)
            nodes.append(
                Node(text, lemma, universal_tag, tag, features, int(head) - 1, relation, token)
            )
    return nodes
