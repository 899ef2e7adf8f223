"""Puts WordNet's senses, the reviewed pairs and their usage together, and writes the table."""

import json
import lzma
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from ownwords.rephrase import synonym_table
from ownwords.rephrase.synonym_table import COMMON_WORDS_FILE, TABLE_FILE, Reviewed
from ownwords_train.synonyms.reviewed import Pair, reviewed_pairs
from ownwords_train.synonyms.senses import senses_of, term_partners
from ownwords_train.synonyms.usage import Usage, forms_of
from ownwords_train.synonyms.wordnet import Entry, WordNet


def write_table(wordnet: WordNet, articles: Iterable[str], folder: Path) -> int:
    """Returns how many words have synonyms."""
    pairs = reviewed_pairs(wordnet)
    usage = Usage(articles, {entry for pair in pairs for entry in (pair.entry, _synonym(pair))})
    common = frozenset(usage.common_words())
    partners = term_partners(wordnet)
    reviewed: dict[Entry, list[Reviewed]] = defaultdict(list)
    for pair in pairs:
        shared = usage.shared_company(pair.entry, _synonym(pair))
        company = sorted(shared if pair.needs_company else shared & usage.collocates(pair.entry))
        reviewed[pair.entry].append(
            Reviewed(pair.synonym, pair.frames, pair.needs_company, company)
        )
    rows = []
    for entry in sorted(wordnet.senses):
        lemma, part = entry
        senses = senses_of(wordnet, entry, common) if _is_in_use(entry, common) else []
        if senses or entry in reviewed:
            collocates = sorted(usage.collocates(entry) | partners[lemma])
            row = synonym_table.Entry(reviewed.get(entry, []), senses, collocates)
            rows.append(f"{lemma}/{part}\t{json.dumps(row, separators=(',', ':'))}")
    folder.mkdir(parents=True, exist_ok=True)
    for name, lines in ((TABLE_FILE, rows), (COMMON_WORDS_FILE, sorted(common))):
        (folder / name).write_bytes(lzma.compress("\n".join(lines).encode()))
    (folder / "LICENSE-WordNet.txt").write_text(wordnet.licence, encoding="utf-8")
    return len(rows)


def _synonym(pair: Pair) -> Entry:
    return pair.synonym, pair.entry[1]


def _is_in_use(entry: Entry, common: frozenset[str]) -> bool:
    lemma, part = entry
    return len(lemma) > 2 and (lemma in common or (part == "v" and bool(forms_of(entry) & common)))
