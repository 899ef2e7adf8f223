"""Scores the shallow parsers on Universal Dependencies treebanks, given their tokens.

python -m benchmarks.parsers DATA_FOLDER [--split dev]
"""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import click

from ownwords.detect.grammar.english import parse_english
from ownwords.detect.grammar.structure import AGENT, PATIENT, Parse, Word
from ownwords.detect.grammar.tagger import tag
from ownwords.detect.grammar.tamil import parse_tamil
from ownwords_train.grammar.treebanks import Node, Tree, english_trees, read_trees

TAGS = {"NOUN": "NN", "PROPN": "NNP", "ADJ": "JJ", "ADV": "RB", "VERB": "VM"}
CASES = {
    "Nom": "nominative",
    "Acc": "accusative",
    "Dat": "dative",
    "Gen": "genitive",
    "Loc": "locative",
    "Com": "sociative",
    "Ben": "benefactive",
    "Ins": "instrumental",
    "Abl": "ablative",
}
TENSES = {"Past": "past", "Pres": "present", "Fut": "future"}
ROLES = {"nsubj": AGENT, "obl:agent": AGENT, "obj": PATIENT, "nsubj:pass": PATIENT}


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--split", type=click.Choice(["train", "dev", "test"]), default="test")
def main(data: Path, split: str) -> None:
    score_english(f"English, EWT {split}", english_trees(data, split))
    folder = data / "treebanks"
    score_tamil(
        f"Tamil, TTB {split}", read_trees(folder / f"ud_tamil_ttb/ta_ttb-ud-{split}.conllu")
    )
    if split == "test":
        score_tamil("Tamil, MWTT", read_trees(folder / "ud_tamil_mwtt/ta_mwtt-ud-test.conllu"))


def score_english(title: str, trees: Sequence[Tree]) -> None:
    print(title)
    tags, roles = list[tuple[str, str]](), []
    for tree in trees:
        tokens = [node.text for node in tree]
        tags += zip([node.tag for node in tree], tag(tokens), strict=True)
        parse = parse_english(tokens)
        expected = _core_roles(tree)
        for position, index, _ in _aligned(parse, tokens):
            role = next((role for role in parse.roles if position in role.phrase), None)
            if index in expected:
                roles.append((expected[index], role.name if role else ""))
    _print_accuracy("Penn tag", tags)
    _print_accuracy("role of subjects and objects", roles)
    for name in (AGENT, PATIENT):
        _print_accuracy(f"  {name}", (pair for pair in roles if pair[0] == name))


def _core_roles(tree: Tree) -> dict[int, str]:
    """Relative pronouns are left out: the parser gives roles to noun phrases only."""
    return {
        index: ROLES[node.relation]
        for index, node in enumerate(tree)
        if node.relation in ROLES and not node.tag.startswith("W")
    }


def score_tamil(title: str, trees: Sequence[Tree]) -> None:
    """Scores written words. One that the treebank splits has its first part's tag and case."""
    print(title)
    tags, cases, tenses = [], [], []
    for parts, word in tamil_words(trees):
        found = word.tag if word.tag in TAGS.values() else "other"
        # The treebanks call a verb that supports another an auxiliary; the parser does not.
        gold = "VERB" if parts[0].universal_tag == "AUX" else parts[0].universal_tag
        tags.append((TAGS.get(gold, "other"), found))
        if case := CASES.get(parts[0].features.get("Case", "")):
            cases.append((case, word.case))
        if marked := [part.features["Tense"] for part in parts if "Tense" in part.features]:
            tenses.append((TENSES[marked[-1]], word.tense))
    _print_accuracy("tag", tags)
    _print_accuracy("tag, names counted as nouns", ((a[:2], b[:2]) for a, b in tags))
    _print_accuracy("case", cases)
    _print_accuracy("tense", tenses)


def tamil_words(trees: Sequence[Tree]) -> Iterator[tuple[list[Node], Word]]:
    for tree in trees:
        starts = [index for index, node in enumerate(tree) if node.written]
        parse = parse_tamil([tree[start].written for start in starts])
        ends = [*starts[1:], len(tree)]
        for _, index, word in _aligned(parse, [tree[start].written for start in starts]):
            yield tree[starts[index] : ends[index]], word


def _aligned(parse: Parse, tokens: list[str]) -> Iterator[tuple[int, int, Word]]:
    """Yields each word's position in the parse and among the tokens, which include punctuation."""
    index = -1
    for position, word in enumerate(parse.words):
        for part in [word.text] if word.text in tokens[index + 1 :] else word.text.split():
            index = tokens.index(part, index + 1)
        yield position, index, word


def _print_accuracy(name: str, pairs: Iterable[tuple[str, str]]) -> None:
    right = [expected == found for expected, found in pairs]
    print(f"  {name:32}{sum(right) / len(right):7.1%} of {len(right):,}")


if __name__ == "__main__":
    main()
