"""The `ownwords` command."""

import os

import click

from ownwords.cli.app import Commands

# Our matrix products are small, and OpenBLAS's threads spin while they wait. Workers inherit this.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

_NAMES = ["check", "index", "init", "serve", "compare", "fill", "rephrase", "download"]

main = click.version_option(package_name="ownwords")(
    Commands(
        {name: f"ownwords.cli.{name}" for name in _NAMES},
        name="ownwords",
        help="Marks sentences copied or reworded from your sources without credit.",
    )
)
