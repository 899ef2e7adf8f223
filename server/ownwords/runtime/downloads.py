"""The only code that fetches from the network, and making a folder appear whole or not at all."""

import io
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ownwords.errors import OwnwordsError

Progress = Callable[[int, int], None]


def cached_files(name: str, files: Sequence[str]) -> Path | None:
    """Returns the folder in Hugging Face's own cache that holds all these files, if one does."""
    from huggingface_hub import try_to_load_from_cache

    try:
        found = [try_to_load_from_cache(name, file) for file in files]
    except ValueError:
        return None
    return Path(str(found[0])).parent if all(isinstance(path, str) for path in found) else None


def fetch_file(name: str, file: str, folder: Path, progress: Progress) -> None:
    """Downloads one file of a Hugging Face model, unless the folder already has it whole."""
    from huggingface_hub import errors, hf_hub_download
    from tqdm import tqdm

    class Reporter(tqdm):  # type: ignore[misc]
        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"file": io.StringIO(), "disable": False})

        def display(self, *_: object, **__: object) -> None:
            if self.total and not self.disable:
                progress(int(self.n), int(self.total))

    try:
        hf_hub_download(name, file, local_dir=folder, tqdm_class=Reporter, token=False)
    except errors.RemoteEntryNotFoundError as error:
        raise OwnwordsError(f"The model {name} has no {file}, which is needed.") from error
    except (errors.RepositoryNotFoundError, errors.HFValidationError) as error:
        raise OwnwordsError(
            f"{name} is neither a folder nor a public model on Hugging Face."
        ) from error
    except OwnwordsError:
        raise
    except Exception as error:  # The client, its HTTP library and Xet share no base class.
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise OwnwordsError(f"Could not download {name}: {cause}") from error


@contextmanager
def building(folder: Path) -> Iterator[Path]:
    """Yields an empty folder that replaces `folder` if all goes well, and is removed if not."""
    partial, old = (folder.with_name(f".{folder.name}.{state}") for state in ("partial", "old"))
    for left_behind in (partial, old):
        shutil.rmtree(left_behind, ignore_errors=True)
    partial.mkdir(parents=True)
    try:
        yield partial
        if folder.exists():
            folder.rename(old)
        partial.rename(folder)
        shutil.rmtree(old, ignore_errors=True)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
