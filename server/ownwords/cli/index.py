"""`ownwords index`."""

from pathlib import Path

import click

from ownwords.cli.app import FAILED
from ownwords.cli.options import refresh_with_progress, sources_option
from ownwords.cli.terminal import harmless, say, shown_path
from ownwords.text.counting import counted


@click.command("index")
@sources_option
@click.option(
    "--exclude-unread",
    is_flag=True,
    help="Exclude every source that is unread, in whole or in part.",
)
@click.option("--clear", is_flag=True, help="Delete the index of every library, and read nothing.")
def command(sources: tuple[Path, ...], exclude_unread: bool, clear: bool) -> None:
    """Brings the index up to date, and says what could not be read."""
    from ownwords.credit.ignored import exclude_sources
    from ownwords.library.indexing import require_sources
    from ownwords.library.store import clear_indexes
    from ownwords.settings import find_settings

    if clear:
        clear_indexes()
        say("Cleared the index.")
        return
    settings = find_settings(Path.cwd()).with_sources(sources)
    library = refresh_with_progress(settings)
    if exclude_unread and library.summary.unread:
        exclude_sources(settings, [problem.path for problem in library.summary.unread])
        library = refresh_with_progress(settings)
    summary = library.summary
    for problem in summary.unread:
        say(f"Unread: {shown_path(problem.path)}: {problem.reason}")
    for problem in summary.excluded:
        say(f"Excluded: {shown_path(problem.path)}: {problem.reason}")
    require_sources(settings, library)
    sentences = counted(sum(source.sentences for source in summary.sources), "sentence")
    click.echo(
        harmless(
            f"Read {counted(len(summary.sources), 'source')} ({sentences}): "
            f"{len(summary.unread)} unread, {len(summary.excluded)} excluded."
        )
    )
    if summary.unsaved:
        say(summary.unsaved)
    elif summary.unread:
        say("To go on without them: ownwords index --exclude-unread")
    if summary.unread or summary.unsaved:
        raise SystemExit(FAILED)
