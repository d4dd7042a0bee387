"""Runs as many trials as the time allows, so that a cheap verifier gets more than a slow one."""

import itertools
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar

Trial = TypeVar("Trial")

FIRST_BATCH = 4


@dataclass(frozen=True)
class Effort:
    """How long a search for accepted changes goes on."""

    # It makes at least this many trials, unless they take longer than `max_seconds`.
    wanted: int
    # It goes on for this long even once it has made those.
    min_seconds: float
    max_seconds: float

    def times(self, factor: float) -> "Effort":
        return Effort(self.wanted, self.min_seconds * factor, self.max_seconds * factor)


def in_batches(trials: Iterator[Trial], effort: Effort) -> Iterator[list[Trial]]:
    """Yield batches of trials, each sized by how long the caller took over the earlier ones."""
    started, done, count = time.monotonic(), 0, FIRST_BATCH
    while count > 0 and (batch := list(itertools.islice(trials, count))):
        yield batch
        done += len(batch)
        elapsed = time.monotonic() - started
        at_least, at_most = (
            int((seconds - elapsed) * done / elapsed)
            for seconds in (effort.min_seconds, effort.max_seconds)
        )
        # The first trials may have been rejected early, so a batch is not much larger than they.
        count = min(max(effort.wanted - done, at_least), at_most, 8 * done)
