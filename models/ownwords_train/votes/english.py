"""The training pairs of the shipped English vote.

Public sets seldom hold a pair that differs by one decisive word, so those are made by editing.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from pathlib import Path
from random import Random

from ownwords.detect.grammar.tokens import tokens_of
from ownwords.detect.meaning.pair_files import Pair
from ownwords.text.words import normal_words
from ownwords_train.grammar.treebanks import Tree, english_trees
from ownwords_train.running_text import sentences_of, wikipedia_articles
from ownwords_train.synonyms.wordnet import WordNet
from ownwords_train.votes import english_clauses
from ownwords_train.votes.english_edits import EnglishEditor, Tokens
from ownwords_train.votes.public import pairs_in, similarity_pairs

_SPACE_BEFORE_CLITIC = re.compile(r" (?=n['’]t\b|['’](?:s|re|ve|ll|d|m)\b|[.,;:?!])")


def english_pairs(data: Path, wordnet: WordNet) -> list[Pair]:
    random = Random(0)
    trees = english_trees(data, "train")
    names = [node.text for tree in trees for node in tree if node.tag == "NNP"]
    editor = EnglishEditor(wordnet, [name for name in names if name.istitle()], random)
    scored = similarity_pairs(data, "train")
    # Most of these sentences are barely touched; the most changed teach the most.
    simplified = sorted(_rewritten(data, "onestop/pairs"), key=_overlap)[:2000]
    natural = [pair for pair in scored + simplified if pair.label]
    made = list(_kept_meaning(trees, scored, editor, random))
    # A few words, or none, are compared too.
    fragments = [
        " ".join(p.first.split()[2 : random.randint(2, 5)]) for p in random.sample(made, 400)
    ]
    return [
        *scored,
        *simplified,
        *random.sample(_rewritten(data, "parasci/acl_val"), 400),
        *random.sample(_rewritten(data, "parasci/arxiv_val"), 1400),
        *random.sample(pairs_in(data, "parade/train"), 1000),
        *random.sample(pairs_in(data, "paws_wiki/dev"), 700),
        *random.sample(list(_neighbours(data)), 1000),
        *_strangers([pair.first for pair in made], 500, random),
        *_strangers(fragments, 200, random),
        *(Pair(fragment, fragment, True) for fragment in fragments[:80] if fragment),
        *made,
        *_changed_meaning(natural + made, editor, random),
    ]


def _overlap(pair: Pair) -> float:
    first, second = set(normal_words(pair.first)), set(normal_words(pair.second))
    return len(first & second) / len(first | second)


def _rewritten(data: Path, name: str) -> list[Pair]:
    """From a set of positives only, takes those in which not much was cut."""
    pairs = pairs_in(data, name)
    return [replace(p, label=True) for p in pairs if 0.67 < len(p.first) / len(p.second) < 1.5]


def _kept_meaning(
    trees: Sequence[Tree], scored: Sequence[Pair], editor: EnglishEditor, random: Random
) -> Iterator[Pair]:
    clauses = [clause for tree in trees for clause in english_clauses.clauses(tree)]
    passives = [pair for tree in trees for pair in english_clauses.passives(tree)]
    moved = [pair for tree in trees if (pair := english_clauses.moved(tree))]
    rearranged = [pair for tree in trees for pair in english_clauses.rearranged(tree)]
    inverted = [pair for tree in trees for pair in english_clauses.inverted(tree)]
    captions = [tokens_of(pair.first) for pair in scored]
    unchanged = [(tokens, tokens) for tokens in random.sample(clauses + captions, 2500)]
    paraphrases = [(tokens_of(p.first), tokens_of(p.second)) for p in scored if p.label]
    for originals, share_reworded in (
        (unchanged, 0.9),
        (random.sample(passives, 1000), 0.4),
        (random.sample(moved, 600), 0.5),
        (random.sample(rearranged, 500) + inverted, 0.5),
        (random.sample(paraphrases, 600), 1.0),
    ):
        for first, second in originals:
            reworded = editor.reword(second) if random.random() < share_reworded else second
            if reworded:
                yield Pair(_text(first), _text(reworded), True)
    comparisons = [[n.text for n in tree] for tree in trees if any(n.text == "than" for n in tree)]
    for edit, sentences in (
        (editor.deny_opposite, clauses),
        (editor.reverse_comparison, comparisons * 3),
    ):
        edited = ((tokens, edit(tokens)) for tokens in sentences)
        yield from islice((Pair(_text(a), _text(b), True) for a, b in edited if b), 250)


def _changed_meaning(same: Sequence[Pair], editor: EnglishEditor, random: Random) -> Iterator[Pair]:
    """Spoils one side of each paraphrase, or else sets that side against its own spoiled copy."""
    for pair in same:
        kept, edited = random.sample([pair.first, pair.second], 2)
        edits = editor.contradictions
        if random.random() < 0.45:
            kept, edits = edited, edits + editor.slips
        tokens = tokens_of(edited)
        attempts = (edit(tokens) for edit in random.sample(edits, 2))
        if changed := next(filter(None, attempts), None):
            yield Pair(kept, _text(changed), False)


def _neighbours(data: Path) -> Iterator[Pair]:
    """Sentences that follow each other share a subject and say different things."""
    for article in islice(wikipedia_articles(data), 150):
        for first, second in pairwise(sentences_of(article[:3000])):
            yield Pair(first, second, False)


def _strangers(texts: Sequence[str], count: int, random: Random) -> Iterator[Pair]:
    for _ in range(count):
        one, other = random.sample(texts, 2)
        yield Pair(one, other, False)


def _text(tokens: Tokens) -> str:
    text = _SPACE_BEFORE_CLITIC.sub("", " ".join(tokens))
    return text[0].upper() + text[1:]
