"""The `ownwords` command."""

import click

from ownwords.cli.app import Commands

_NAMES = ["check", "index", "init", "serve", "compare", "fill", "rephrase", "download"]

main = click.version_option(package_name="ownwords")(
    Commands(
        {name: f"ownwords.cli.{name}" for name in _NAMES},
        name="ownwords",
        help="Marks sentences copied or reworded from your sources without credit.",
    )
)
