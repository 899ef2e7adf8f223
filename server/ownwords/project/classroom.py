"""For a teacher: discounting the set question, and finding text that essays share."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import permutations, product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ownwords.detect.matches import Match
from ownwords.errors import OwnwordsError
from ownwords.library.indexing import update_library
from ownwords.library.summary import LibrarySummary
from ownwords.project.review import Review, share_of
from ownwords.project.reviewer import Reviewer
from ownwords.settings import Settings
from ownwords.text.document import Span


class SharedSentence(NamedTuple):
    first: Span
    second: Span


@dataclass(frozen=True)
class SharedPair:
    """Two essays that share text. Their order is that of their paths, and means nothing."""

    first: Path
    second: Path
    sentences: tuple[SharedSentence, ...]
    first_share: float
    """The share of that essay's words that the other has too."""
    second_share: float


class _Sentence(NamedTuple):
    essay: Path
    span: Span


class _Link(NamedTuple):
    one: _Sentence
    other: _Sentence
    is_copy: bool


def discount_template(
    settings: Settings, reviews: Sequence[Review], template: Path
) -> list[Review]:
    """Takes the sentences of the set question, and their findings, out of each review."""
    with _temporary_library(settings, [template.resolve()]) as (summary, matches_in):
        if summary.unread:
            raise OwnwordsError(
                f"Could not read the template {template}: {summary.unread[0].reason}"
            )
        return [_without(review, matches_in(review)) for review in reviews]


def shared_pairs(settings: Settings, reviews: Sequence[Review]) -> list[SharedPair]:
    """Returns each pair of essays that share text, once, with the pairs that share most first.

    A sentence that either essay has from the library is left to that finding, and one that both
    essays quote is left out.
    """
    essays = {review.path.resolve(): review for review in reviews if review.path}
    if len(essays) < 2:
        return []
    from_library = {
        _Sentence(path, sentence)
        for path, review in essays.items()
        for finding in review.findings
        for sentence in _sentences_in(review, finding.match.span)
    }
    quoted = {
        _Sentence(path, sentence)
        for path, review in essays.items()
        for quotation in review.document.quotations
        for sentence in _sentences_in(review, quotation)
        if _mostly_within(sentence, quotation)
    }
    shared: dict[tuple[Path, Path], list[SharedSentence]] = defaultdict(list)
    for first, second in sorted(_every_pair(_links(settings, essays))):
        if from_library.isdisjoint((first, second)) and not quoted.issuperset((first, second)):
            shared[first.essay, second.essay].append(SharedSentence(first.span, second.span))
    pairs = [
        _pair(essays[first], essays[second], sentences)
        for (first, second), sentences in sorted(shared.items())
    ]
    return sorted(pairs, key=lambda pair: -max(pair.first_share, pair.second_share))


@contextmanager
def _temporary_library(
    settings: Settings, files: Iterable[Path]
) -> Iterator[tuple[LibrarySummary, Callable[[Review], list[Match]]]]:
    """Indexes files outside the cache, so that no student's text outlives the command."""
    with TemporaryDirectory(prefix="ownwords-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        # The teacher's ignore list, exclusions and bibliography concern the real library.
        own = replace(
            settings, root=folder, sources=tuple(files), exclude=(), own_work=(), bibliography=()
        )
        library = update_library(own, folder=folder / "index")

        def matches_in(review: Review) -> list[Match]:
            reviewer = Reviewer(
                own, library, review.path, review.document.format, boilerplate=False
            )
            return [finding.match for finding in reviewer.review_document(review.document).findings]

        yield library.summary, matches_in


def _without(review: Review, matches: Sequence[Match]) -> Review:
    """A sentence that only begins with the question is still the student's, and stays."""
    set_text = {match.sentence: match.span for match in matches}

    def is_set(sentence: Span, span: Span) -> bool:
        return sentence in set_text and _mostly_within(span, set_text[sentence])

    findings = [f for f in review.findings if not is_set(f.match.sentence, f.match.span)]
    marked = {finding.match.sentence for finding in findings}
    sentences = [span for span in review.sentences if span in marked or not is_set(span, span)]
    return replace(review, sentences=tuple(sentences), findings=tuple(findings))


def _links(settings: Settings, essays: dict[Path, Review]) -> list[_Link]:
    """Matches each sentence with the most like it in another essay."""
    links = []
    with _temporary_library(settings, essays) as (_, matches_in):
        for path, review in essays.items():
            own_sentences = set(review.sentences)
            for match in matches_in(review):
                if match.sentence not in own_sentences:
                    continue
                original = match.original
                for span in _sentences_in(essays[original.path], original.span):
                    whole = match.span == match.sentence and original.span == span
                    ends = _Sentence(path, match.sentence), _Sentence(original.path, span)
                    links.append(_Link(*ends, is_copy=match.verbatim and whole))
    return links


def _every_pair(links: Sequence[_Link]) -> set[tuple[_Sentence, _Sentence]]:
    """A sentence has one match, so three copies of it give two links. This adds the third.

    Only whole copies stand for each other, as two rewordings of a sentence may be far apart.
    """
    copies = {end: [end] for link in links for end in (link.one, link.other)}
    for link in links:
        smaller, larger = sorted((copies[link.one], copies[link.other]), key=len)
        if link.is_copy and smaller is not larger:
            larger += smaller
            copies.update(dict.fromkeys(smaller, larger))
    groups = {(copies[link.one][0], copies[link.other][0]) for link in links}
    pairs = set()
    for ones, others in (ends for group in groups for ends in permutations(group)):
        # One copy from each essay is enough, however often the essay repeats it.
        firsts = {other.essay: other for other in sorted(copies[others], reverse=True)}
        for one, other in product(copies[ones], firsts.values()):
            if one.essay != other.essay:
                pairs.add((min(one, other), max(one, other)))
    return pairs


def _pair(first: Review, second: Review, sentences: Sequence[SharedSentence]) -> SharedPair:
    assert first.path
    assert second.path
    first_share = share_of(first, sorted({each.first for each in sentences}))
    second_share = share_of(second, sorted({each.second for each in sentences}))
    return SharedPair(first.path, second.path, tuple(sentences), first_share, second_share)


def _sentences_in(review: Review, span: Span) -> Sequence[Span]:
    """Returns the sentences that overlap a span."""
    first = bisect_right(review.sentences, span.start, key=lambda sentence: sentence.end)
    last = bisect_left(review.sentences, span.end, key=lambda sentence: sentence.start)
    return review.sentences[first:last]


def _mostly_within(span: Span, other: Span) -> bool:
    overlap = min(span.end, other.end) - max(span.start, other.start)
    return 2 * overlap > span.end - span.start
