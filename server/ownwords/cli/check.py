"""`ownwords check`."""

import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ownwords.cli.app import FAILED, FINDINGS
from ownwords.cli.options import refresh_with_progress, sources_option
from ownwords.cli.terminal import print_json, progress_bar, say, shown_path
from ownwords.errors import OwnwordsError, UnreadableError

if TYPE_CHECKING:
    from ownwords.project.batch import Batch
    from ownwords.project.classroom import SharedPair

_PATH = click.Path(path_type=Path, readable=False, allow_dash=True)
_STDIN = Path("-")


@dataclass(frozen=True)
class _Request:
    paths: tuple[Path, ...]
    sources: tuple[Path, ...]
    format: str
    show_credited: bool
    output: Path | None
    among: bool
    template: Path | None
    stdin_name: Path | None


@click.command("check")
@click.argument("paths", nargs=-1, required=True, type=_PATH)
@sources_option
@click.option(
    "--format", type=click.Choice(["text", "json", "html"]), default="text", show_default=True
)
@click.option("--all", "show_credited", is_flag=True, help="Also show properly credited matches.")
@click.option(
    "--output", type=_PATH, help="Write a table of the drafts, and a page for each, in this folder."
)
@click.option("--among", is_flag=True, help="Also compare the drafts with each other.")
@click.option(
    "--template", type=_PATH, help="A file of set text, such as the question, to discount."
)
@click.option(
    "--stdin-name", type=_PATH, help="Read stdin as if it were this file, not as Markdown."
)
def command(**options: Any) -> None:
    """Checks drafts against your sources. PATHS are files, folders, or - for stdin.

    The exit status is 0 if there is nothing to fix, 1 for findings, and 2 if the check could not be
    made, or found nothing but could not read everything.
    """
    from ownwords.cli.check_json import as_json
    from ownwords.cli.check_summary import say_problems, say_summary
    from ownwords.project.batch import Batch

    request = _Request(**options)
    batch = Batch(request.sources, refresh_with_progress, needs_library=not request.among)
    try:
        _check_drafts(batch, request)
        pairs = _compare_as_a_class(batch, request)
    except (OwnwordsError, OSError) as error:
        say_problems(batch)
        if request.format == "json":
            print_json(as_json(batch, []) | {"error": str(error)})
        raise
    _write(batch, pairs, request)
    say_problems(batch)
    say_summary(batch, pairs)
    raise SystemExit(_status(batch, pairs))


def _check_drafts(batch: "Batch", request: _Request) -> None:
    if _STDIN in request.paths:
        _check_stdin(batch, request.stdin_name)
    template = request.template and request.template.resolve()
    found = [draft for path in request.paths if path != _STDIN for draft in batch.drafts_in(path)]
    drafts = [draft for draft in found if draft.resolve() != template]
    # The first draft brings the indexing, which shows a bar of its own.
    for draft in drafts[:1]:
        batch.check_file(draft)
    with progress_bar("Checking drafts") as progress:
        for done, draft in enumerate(drafts[1:], 1):
            progress(done, len(drafts))
            batch.check_file(draft)
    if not batch.reviews and not batch.unreadable:
        raise OwnwordsError(f"Found no draft in {', '.join(map(str, request.paths))}.")


def _check_stdin(batch: "Batch", name: Path | None) -> None:
    from ownwords.text.decoding import decode
    from ownwords.text.formats import MAX_TEXT_BYTES, format_of, is_extracted, parse

    settings = batch.settings_for(name.absolute().parent if name else Path.cwd())
    format = format_of(name) if name else "markdown"
    try:
        if format is None or is_extracted(format):
            raise UnreadableError("only a draft that is typed as text can be read from stdin")
        text = decode(sys.stdin.buffer.read(MAX_TEXT_BYTES + 1))
        batch.check(settings, name, parse(text, format, settings.citation_macros))
    except UnreadableError as error:
        raise OwnwordsError(f"Could not read stdin: {error}.") from error


def _compare_as_a_class(batch: "Batch", request: _Request) -> "list[SharedPair] | None":
    """Applies `--template` and `--among`, and then drops the credited findings unless wanted."""
    from ownwords.credit.findings import Code

    pairs = None
    if request.template or request.among:
        from ownwords.project.classroom import discount_template, shared_pairs

        settings = batch.settings_for(request.paths[0].absolute())
        if request.template:
            batch.reviews = discount_template(settings, batch.reviews, request.template)
        if request.among:
            if len(batch.reviews) < 2 and not batch.summary.sources:
                raise OwnwordsError("--among needs two drafts or more, or sources to compare with.")
            pairs = shared_pairs(settings, batch.reviews)
    if not request.show_credited:
        batch.reviews = [
            replace(
                review, findings=tuple(f for f in review.findings if f.code is not Code.CREDITED)
            )
            for review in batch.reviews
        ]
    return pairs


def _write(batch: "Batch", pairs: "list[SharedPair] | None", request: _Request) -> None:
    summary = batch.summary if batch.libraries else None
    unchecked = [*batch.unreadable, *batch.missing]
    if request.output:
        from ownwords.report.checks import write_class_report

        page = write_class_report(request.output, batch.reviews, summary, unchecked, pairs)
        say(f"Wrote {shown_path(page)}")
    if request.format == "json":
        from ownwords.cli.check_json import as_json

        print_json(as_json(batch, pairs or []))
    elif request.format == "html" and not request.output:
        from ownwords.report.checks import render_report

        click.echo(render_report(batch.reviews, summary, pairs or (), unchecked))
    elif not request.output:
        from ownwords.cli.check_text import print_findings, print_pairs

        print_findings(batch.reviews)
        print_pairs(pairs or [])


def _status(batch: "Batch", pairs: "list[SharedPair] | None") -> int:
    if batch.unreadable:
        return FAILED
    if pairs or any(
        finding.needs_fixing for review in batch.reviews for finding in review.findings
    ):
        return FINDINGS
    return FAILED if batch.unread else 0
