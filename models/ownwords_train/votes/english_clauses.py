"""Short sentences and their rearrangements, cut from a treebank, whose syntax is certain."""

from collections.abc import Iterator
from itertools import takewhile

from lemminflect import getInflection

from ownwords_train.grammar.treebanks import Tree
from ownwords_train.votes.english_edits import AS_OBJECT, AS_SUBJECT, Tokens, uncapitalised

_CORE = {"nsubj", "nsubj:pass", "obj", "iobj", "obl", "obl:agent", "cop", "aux", "aux:pass"}
_CORE |= {"advmod", "xcomp", "det", "amod", "compound", "compound:prt", "case", "nummod", "nmod"}
_NO_PASSIVE = {"have", "get", "mean", "cost", "do", "want", "lack", "include"}


def clauses(tree: Tree) -> Iterator[Tokens]:
    """Yields each finite clause, without the clauses joined to it."""
    for head in range(len(tree)):
        parts = _dependents(tree, head)
        is_finite = any(tree[n].features.get("VerbForm") == "Fin" for n in (head, *parts.values()))
        if is_finite and ("nsubj" in parts or "nsubj:pass" in parts):
            kept = [
                n for n, node in enumerate(tree) if node.head == head and node.relation in _CORE
            ]
            places = sorted([head, *(place for child in kept for place in _subtree(tree, child))])
            if 3 <= len(places) <= 14 and not any(tree[n].tag.startswith("W") for n in places):
                yield [*_text(tree, places), "."]


def passives(tree: Tree) -> Iterator[tuple[Tokens, Tokens]]:
    """Yields a clause in the active voice and in the passive."""
    for verb, node in enumerate(tree):
        parts = _dependents(tree, verb)
        is_simple = node.tag in ("VBD", "VBZ", "VBP") and node.lemma not in _NO_PASSIVE
        if not is_simple or not {"nsubj", "obj"} <= parts.keys() or "compound:prt" in parts:
            continue
        doer, done_to, rest = (_subtree(tree, parts.get(name)) for name in ("nsubj", "obj", "obl"))
        if len(doer + done_to + rest) > 20 or any(tree[n].tag[0] == "W" for n in doer + done_to):
            continue
        is_plural = tree[parts["obj"]].features.get("Number") == "Plur"
        be = (("is", "are"), ("was", "were"))[node.tag == "VBD"][is_plural]
        subject, thing, tail = (_text(tree, places) for places in (doer, done_to, rest))
        agent = [AS_OBJECT.get(token.lower(), token) for token in uncapitalised(subject)]
        passive = [AS_SUBJECT.get(thing[0], thing[0]), *thing[1:], be]
        passive += [getInflection(node.lemma, "VBN")[0], "by", *agent]
        yield [*subject, node.text, *thing, *tail, "."], [*passive, *tail, "."]


def moved(tree: Tree) -> tuple[Tokens, Tokens] | None:
    """Returns the sentence, and the same with an opening or closing phrase at the other end."""
    root = next(place for place, node in enumerate(tree) if node.head < 0)
    tokens = [node.text for node in tree]
    if tokens[-1] != "." or not 6 <= len(tokens) <= 30:
        return None
    for child, node in enumerate(tree):
        if node.head == root and node.relation.partition(":")[0] in ("advcl", "obl"):
            places = _subtree(tree, child)
            phrase = [token for token in _text(tree, places) if token != ","]
            if places[0] == 0:
                rest = tokens[places[-1] + 1 : -1]
                return tokens, [*rest[rest[:1] == [","] :], *uncapitalised(phrase), "."]
            if places[-1] == len(tokens) - 2:
                return tokens, [*phrase, ",", *uncapitalised(tokens[: places[0]]), "."]
    return None


def rearranged(tree: Tree) -> Iterator[tuple[Tokens, Tokens]]:
    """Yields the sentence beside `B and A` for `A and B`, or `oil price` for `price of oil`."""
    tokens, tags = [node.text for node in tree], [node.tag[:2] for node in tree]
    for place in range(len(tree) - 2) if len(tree) < 18 else ():
        first, link, second = tokens[place : place + 3]
        is_linked = tree[place + 2].head == place and tags[place] == tags[place + 2]
        if is_linked and link in ("and", "or") and tags[place] in ("NN", "JJ"):
            yield tokens, [*tokens[:place], second, link, first, *tokens[place + 3 :]]
        elif is_linked and link in ("of", "for") and tags[place] == "NN":
            yield tokens, [*tokens[:place], second, first, *tokens[place + 3 :]]


def inverted(tree: Tree) -> Iterator[tuple[Tokens, Tokens]]:
    """Yields `A is the B` beside `the B is A`."""
    for head, node in enumerate(tree):
        parts = _dependents(tree, head)
        if node.tag.startswith("NN") and {"nsubj", "cop"} <= parts.keys():
            subject, verb = _text(tree, _subtree(tree, parts["nsubj"])), tree[parts["cop"]].text
            rest = _text(tree, [place for place in _subtree(tree, head) if place > parts["cop"]])
            rest = list(takewhile(str.isalnum, rest))
            if rest[:1] == ["the"] and len(subject + rest) < 15:
                yield [*subject, verb, *rest, "."], [*rest, verb, *uncapitalised(subject), "."]


def _dependents(tree: Tree, head: int) -> dict[str, int]:
    return {node.relation: place for place, node in enumerate(tree) if node.head == head}


def _subtree(tree: Tree, head: int | None) -> list[int]:
    if head is None:
        return []
    children = (place for place, node in enumerate(tree) if node.head == head)
    return sorted([head, *(place for child in children for place in _subtree(tree, child))])


def _text(tree: Tree, places: list[int]) -> Tokens:
    return [tree[place].text for place in places]
