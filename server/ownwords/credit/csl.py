"""CSL-JSON files."""

import json
import re
from typing import Any

from ownwords.credit.works import Work, find_doi, find_years
from ownwords.errors import UnreadableError

_TAG = re.compile(r"</?(?:i|b|sc|sub|sup|span)\b[^<>]*>")


def read_csl(text: str) -> list[Work]:
    try:
        items = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UnreadableError(f"it is not valid JSON ({error})") from error
    if isinstance(items, dict):
        items = [items] if "id" in items else items.get("references", items.get("items"))
    if not isinstance(items, list):
        raise UnreadableError("it is not CSL-JSON, which is a list of entries")
    return [_work(item) for item in items if isinstance(item, dict)]


def _work(item: dict[str, Any]) -> Work:
    keys = [key for name in ("id", "citation-key") if (key := _text(item, name))]
    names = item.get("author") or item.get("editor")
    issued = item.get("issued")
    years = find_years(str(issued))
    url = _text(item, "URL")
    return Work(
        key=keys[0] if keys else None,
        title=_TAG.sub("", _text(item, "title")) or None,
        surnames=tuple(filter(None, map(_surname, names if isinstance(names, list) else []))),
        year=years[0] if years else None,
        doi=find_doi(_text(item, "DOI")) or find_doi(url),
        url=url or None,
        files=tuple(filter(None, _text(item, "file").replace("\\", "/").split(";"))),
        other_keys=tuple(keys[1:]),
    )


def _surname(name: object) -> str:
    if not isinstance(name, dict):
        return ""
    family = f"{_text(name, 'non-dropping-particle')} {_text(name, 'family')}".strip()
    return family or _text(name, "literal")


def _text(table: dict[str, Any], name: str) -> str:
    value = table.get(name, table.get(name.lower()))
    return " ".join(str(value).split()) if isinstance(value, str | int) else ""
