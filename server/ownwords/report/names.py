"""What a page calls files. Pages get handed on, so they show no more of a path than they must."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path


def short_names(paths: Iterable[Path]) -> dict[Path, str]:
    """Gives each path its shortest ending that no other path has."""
    names: dict[Path, str] = {}
    unnamed = set(paths)
    length = 0
    while unnamed:
        length += 1
        endings = {path: Path(*path.parts[-length:]).as_posix() for path in unnamed}
        uses = Counter(endings.values())
        names |= {path: ending for path, ending in endings.items() if uses[ending] == 1}
        unnamed -= names.keys()
    return names
