"""What the `ownwords` and `ownwords-train` commands share: lazy loading and error reporting."""

import io
import sys
import traceback
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from ownwords.cli.terminal import harmless
from ownwords.errors import OwnwordsError

FINDINGS = 1
FAILED = 2
_INTERRUPTED = 130


class _Failure(click.ClickException):
    exit_code = FAILED  # Click's own status of 1 would say that there are findings.


class Commands(click.Group):
    """A group whose subcommands are each the `command` of a module, imported when needed.

    `--help` imports them all, so those modules import heavy libraries inside their functions.
    """

    def __init__(self, modules: dict[str, str], **options: Any) -> None:
        super().__init__(context_settings={"help_option_names": ["-h", "--help"]}, **options)
        self._modules = modules

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._modules)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = self._modules.get(cmd_name)
        return import_module(module).command if module else None

    def invoke(self, ctx: click.Context) -> Any:
        # Tamil must reach a pipe whatever the locale.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except (BrokenPipeError, click.ClickException, click.exceptions.Exit, click.Abort):
            raise
        except KeyboardInterrupt:
            raise SystemExit(_INTERRUPTED) from None
        except (OwnwordsError, OSError) as error:
            raise _Failure(harmless(str(error))) from error
        except Exception as error:
            # Python's own status for a crash is 1, and its message could quote the user's text.
            place = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{Path(place.filename).name}, line {place.lineno}"
            raise _Failure(f"ownwords failed with {type(error).__name__} in {where}.") from error
