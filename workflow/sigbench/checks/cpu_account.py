"""Compares the times that a series reports with the CPU time that its driver really used."""

import statistics
from dataclasses import dataclass

from ..drivers.driver import Slice
from ..errors import require
from ..units import duration

# Other threads and children count once they use this share of the reported time. They may then
# bring the CPU time to at most this factor of it.
NOTABLE_HELPER_SHARE, MAX_CPU_FACTOR = 0.2, 1.25
# The CPU time that a driver needs to read a request and to write its reply.
REQUEST_NS, CALL_NS = 200_000, 5000
# A median may be this many times less than the mean. Rejection sampling explains less.
MAX_BURST_FACTOR = 2
MIN_SLICES = 8


@dataclass
class CpuAccount:
    """One series' totals, in nanoseconds, over the slices whose CPU time is known."""

    slices: int = 0
    calls: int = 0
    # What the calls took if each is counted as its slice's median, and as it was timed.
    by_medians: int = 0
    timed: int = 0
    # The timed part of each slice, but no more than the CPU time that it used.
    worked: int = 0
    main: int = 0
    helpers: int = 0

    def add(self, result: Slice) -> None:
        if result.cpu:
            self.slices += 1
            self.calls += len(result.ns)
            self.by_medians += statistics.median_high(result.ns) * len(result.ns)
            self.timed += sum(result.ns)
            self.worked += min(sum(result.ns), result.cpu.main)
            self.main += result.cpu.main
            self.helpers += result.cpu.helpers

    def conclude(self, op: str, *, long_tail: bool) -> None:
        """Fail a series whose number would leave out much of its work."""
        reported = self.timed if long_tail else self.by_medians
        overhead = REQUEST_NS * self.slices + CALL_NS * self.calls

        def per_call(ns: int) -> str:
            return duration(ns / max(self.calls, 1))

        require(
            self.helpers <= NOTABLE_HELPER_SHARE * reported
            or self.main + self.helpers <= MAX_CPU_FACTOR * reported + overhead,
            f"timed {op} leaves out work: a call reports {per_call(reported)}, but other threads "
            f"or child processes use {per_call(self.helpers)} of CPU time for each",
        )
        require(
            self.slices < MIN_SLICES or self.worked <= MAX_BURST_FACTOR * reported + overhead,
            f"timed {op} works in bursts, which its median of {per_call(reported)} leaves out: the "
            f"mean is {per_call(self.worked)}; declare long_tail for it in impl.yaml",
        )
