"""One line of the speed table."""

from typing import NamedTuple


class Row(NamedTuple):
    """Our figure beside a peer's from the same run. Lower is better for both."""

    measure: str
    ours: float
    peer: str
    theirs: float
    unit: str
    target: float
    """The least `ratio` that meets the goal."""

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours if self.ours else float("inf")
