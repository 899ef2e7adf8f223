"""A sorted list in a versioned JSON file, which two processes may change at once."""

import json
import os
import shutil
from collections.abc import Callable
from pathlib import Path

from ownwords.errors import OwnwordsError, UnreadableError
from ownwords.text.decoding import read_text

VERSION = 1
_LOCK_SECONDS = 10


def read_list(file: Path, name: str) -> frozenset[str]:
    """Returns the list called `name`, which is empty if there is no file."""
    return frozenset(_read(file, name)[1])


def change_list(file: Path, name: str, change: Callable[[set[str]], set[str]]) -> None:
    """Replaces the file whole, or else raises `OwnwordsError` and leaves it as it was."""
    from filelock import SoftFileLock, Timeout

    try:
        # A soft lock leaves no file behind for git to notice.
        with SoftFileLock(file.with_name(file.name + ".lock"), timeout=_LOCK_SECONDS):
            table, items = _read(file, name)
            changed = change(set(items))
            if changed != set(items):
                _write(file, table | {name: sorted(changed)})
    except Timeout as error:
        raise OwnwordsError(f"Could not save {file}: another program is holding it.") from error
    except OSError as error:
        raise OwnwordsError(f"Could not save {file}: {error.strerror or error}.") from error


def _read(file: Path, name: str) -> tuple[dict[str, object], list[str]]:
    if not os.path.lexists(file):
        return {"version": VERSION}, []
    try:
        if not file.is_file():
            raise UnreadableError("it is not a file")
        table = json.loads(read_text(file))
    except (UnreadableError, ValueError, RecursionError) as error:
        raise _damaged(file, str(error)) from error
    version = table.get("version") if isinstance(table, dict) else None
    if not isinstance(version, int):
        raise _damaged(file, "it has no `version` number")
    if version > VERSION:
        raise OwnwordsError(
            f"{file} is in version {version} of its format, and this release reads up to "
            f"version {VERSION}. Upgrade ownwords."
        )
    items = table.get(name)
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise _damaged(file, f"`{name}` must be a list of strings")
    return table, items


def _damaged(file: Path, reason: str) -> OwnwordsError:
    return OwnwordsError(f"Could not read {file}: {reason}. Mend it, or delete it to start afresh.")


def _write(file: Path, table: dict[str, object]) -> None:
    text = json.dumps(table, ensure_ascii=False, indent=2) + "\n"
    # The lock makes one fixed name safe, and the next change clears up after a killed process.
    partial = file.with_name(file.name + ".partial")
    partial.unlink(missing_ok=True)
    try:
        with partial.open("xb") as stream:
            # The bytes of a file name that is not UTF-8 become JSON escapes.
            stream.write(text.encode(errors="backslashreplace"))
            stream.flush()
            os.fsync(stream.fileno())
        if file.exists():
            shutil.copymode(file, partial)
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)
