"""The YAML or TOML block at the top of a Markdown file."""

import re
from collections.abc import Iterator
from functools import lru_cache

from ownwords.text.mask import Mask

_LONGEST_READ = 1 << 16
_MOST_BRACKETS = 300
# Every line must look like data, or a block left open would run on to the next rule.
_YAML_LINE = r"[ \t#\]}][^\n]*+|- [^\n]*+|-|[\w\"'$][\w\"' .-]{0,40}+:[^\n]*+|"
_TOML_LINE = r"[ \t#\[\]][^\n]*+|[\w.\"-]++ *+=[^\n]*+|"
_BLOCK = re.compile(
    rf"\s*?\n(?:---[ \t]*+\n(?P<yaml>(?:(?:{_YAML_LINE})\n)++)(?:---|\.\.\.)"
    rf"|\+\+\+[ \t]*+\n(?P<toml>(?:(?:{_TOML_LINE})\n)++)\+\+\+)[ \t]*+(?![^\n])"
)
_FACTS = {
    "title": "title",
    "author": "author",
    "authors": "author",
    "author-meta": "author",
    "date": "date",
    "year": "date",
    "doi": "doi",
    "bibliography": "bibliography",
}


def front_matter(mask: Mask) -> None:
    block = _BLOCK.match(mask.prose) if mask.prose[:200].lstrip()[:3] in ("---", "+++") else None
    if block is None or not any(sign in block[0] for sign in ":="):
        return
    mask.separate(*block.span())
    mask.commit()
    # The YAML parser takes quadratic time over nested brackets.
    if len(block[0]) <= _LONGEST_READ and sum(map(block[0].count, "[{")) <= _MOST_BRACKETS:
        mask.facts += _facts(block["yaml"] or block["toml"], is_yaml=bool(block["yaml"]))


@lru_cache(maxsize=8)
def _facts(source: str, is_yaml: bool) -> list[tuple[str, str]]:
    import tomllib

    import yaml

    try:
        data = yaml.load(source, yaml.BaseLoader) if is_yaml else tomllib.loads(source)
    except (yaml.YAMLError, ValueError, RecursionError):
        return []
    if not isinstance(data, dict):
        return []
    return [
        (_FACTS[key.lower()], " ".join(value.split()))
        for key, entry in data.items()
        if key.lower() in _FACTS
        for value in _values(entry)
    ]


def _values(entry: object) -> Iterator[str]:
    for item in entry if isinstance(entry, list) else [entry]:
        name = item.get("name", item) if isinstance(item, dict) else item
        if isinstance(name, dict):
            parts = (name.get(part) for part in ("literal", "given", "family"))
            yield " ".join(part for part in parts if isinstance(part, str))
        elif not isinstance(name, list):
            yield str(name)
