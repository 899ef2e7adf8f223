"""What `ownwords check` says on stderr, whatever the format."""

from collections import Counter
from collections.abc import Sized

from ownwords.cli.terminal import say, shown_path
from ownwords.project.batch import Batch
from ownwords.project.review import language_notes
from ownwords.text.counting import counted


def say_problems(batch: Batch) -> None:
    for problem in batch.unread:
        say(f"Unread: {shown_path(problem.path)}: {problem.reason}")
    for problem in batch.skipped:
        say(f"Skipped: {shown_path(problem.path)}: {problem.reason}")
    warnings = [warning for review in batch.reviews for warning in review.warnings]
    for warning in dict.fromkeys(filter(None, [*warnings, batch.summary.unsaved])):
        say(warning)


def say_summary(batch: Batch, pairs: Sized | None) -> None:
    summary = batch.summary
    findings = [finding for review in batch.reviews for finding in review.findings]
    codes = Counter(finding.code for finding in findings if finding.needs_fixing)
    by_code = ", ".join(f"{number} {code}" for code, number in codes.most_common())
    found = f"{counted(codes.total(), 'finding')} ({by_code})" if codes else "No findings"
    say(
        f"{found} in {counted(len(batch.reviews), 'draft')}, against "
        f"{counted(len(summary.sources), 'source')}: {len(batch.unread)} unread, "
        f"{len(summary.excluded)} excluded, {len(batch.skipped)} skipped."
    )
    if pairs is not None:
        say(f"Drafts that share text: {counted(len(pairs), 'pair')}.")
    if untied := sum(review.untied_citations for review in batch.reviews):
        say(f"{counted(untied, 'citation')} could not be tied to a source, and counted as credit.")
    for note in language_notes(batch.reviews, summary):
        say(note)
    if not set(summary.unread).isdisjoint(batch.unread):
        say("Not everything was compared. To go on without it: ownwords index --exclude-unread")
