"""The `ownwords-train` command."""

from importlib.util import find_spec

import click

from ownwords.cli.app import Commands
from ownwords.errors import OwnwordsError

_NAMES = ["pairs", "blanks", "vectors", "judge", "votes", "grammar", "synonyms"]
_MODULES = {name: f"ownwords_train.{name}.command" for name in _NAMES}
_MODULES["detector"] = "ownwords_train.detector"


@click.command("ownwords-train", cls=Commands, modules=_MODULES)
def main() -> None:
    """Trains, evaluates and exports the models of ownwords."""
    if not all(find_spec(name) for name in ("sklearn", "gensim", "skl2onnx", "torch")):
        raise OwnwordsError('Training needs the "train" extra. In a clone: pip install ".[train]"')
