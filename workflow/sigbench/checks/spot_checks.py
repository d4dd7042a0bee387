"""Times a input_set's slices, and makes sure that the timed loop works and tells the truth."""

import random
import statistics
import time
from dataclasses import dataclass

from ..drivers.driver import Slice
from ..errors import CaseFailure, require
from .input_sets import InputSet

# Of the timed work, how much may go to each of the two audits.
AUDIT_SHARE = 0.01
# Whatever they cost: on a busy machine one may use that share up, and a repeat takes two to see.
MIN_AUDITS = 2
# Two readings of one clock, from two processes, differ by less than this.
CLOCK_TOLERANCE = 1.01
# What a driver may need around its timed calls.
REQUEST_ALLOWANCE_NS = 1_000_000
CALL_ALLOWANCE_NS = 10_000
# On a busy machine a short slice is mostly waiting, and any few may be held up.
SHORTEST_ACCOUNTED_NS, MIN_ACCOUNTED = 2_000_000, 16
# So many readings, of so long a time, are never all the same.
MIN_TO_VARY, SHORTEST_TO_VARY_NS = 8, 2000


@dataclass
class SpotChecker:
    """Follows one series through all its launches."""

    random: random.Random
    timed_ns: int = 0
    audit_ns: int = 0
    planted_ns: int = 0
    audited: int = 0
    planted: int = 0
    slices: int = 0
    accounted_slices: int = 0
    calls: int = 0
    shortest: int | None = None
    longest: int = 0

    def time(self, input_set: InputSet, order: list[int]) -> Slice:
        """The slice that it returns has only the calls that were asked for."""
        order, hidden = self.disguise(input_set, order)
        return self.review(input_set, order, hidden, input_set.driver.time(input_set.name, order))

    def disguise(self, input_set: InputSet, order: list[int]) -> tuple[list[int], int | None]:
        """At times with an invalid input among the others, and where that is."""
        if not (input_set.planted and (self.planted == 0 or self._may_spend(self.planted_ns))):
            return order, None
        hidden = self.random.randint(0, len(order))
        planted = len(input_set.items) + self.random.randrange(len(input_set.planted))
        return [*order[:hidden], planted, *order[hidden:]], hidden

    def review(
        self, input_set: InputSet, order: list[int], hidden: int | None, result: Slice
    ) -> Slice:
        self._check_clock(input_set, result)
        if input_set.gives_verdicts:
            self._check_verdicts(input_set, result, hidden)
        if self.audited < MIN_AUDITS or self._may_spend(self.audit_ns):
            self._audit(input_set, order, result, hidden)
        if hidden is not None:
            self.planted += 1
            self.planted_ns += result.ns.pop(hidden)
            if result.ticks:
                result.ticks.pop(hidden)
        self.timed_ns += sum(result.ns)
        return result

    def _may_spend(self, spent_ns: int) -> bool:
        # By chance, so that a driver cannot tell which slices will be looked at.
        return spent_ns < AUDIT_SHARE * self.timed_ns and self.random.random() < 0.5

    def _check_verdicts(self, input_set: InputSet, result: Slice, hidden: int | None) -> None:
        subject, body = f"timed {input_set.op}", input_set.exchange.body
        if result.valid is None:
            raise CaseFailure(f"nonsense in reply to {subject}: it lacks 'valid'")
        if hidden is not None:
            require(not result.valid[hidden], f"{subject} accepts a planted invalid {body}")
        rejected = result.valid.count(False) - (hidden is not None)
        require(rejected == 0, f"{subject} rejects a valid {body}")

    def _audit(
        self, input_set: InputSet, order: list[int], result: Slice, hidden: int | None
    ) -> None:
        """In turn the fastest call, as the likeliest to have skipped its work, and any call."""
        started = time.perf_counter_ns()
        calls = [index for index in range(len(order)) if index != hidden]
        fastest = min(calls, key=result.ns.__getitem__)
        index = self.random.choice(calls) if self.audited % 2 else fastest
        outcome = input_set.driver.fetch(input_set.op, index)
        try:
            input_set.audit(order[index], outcome)
        except CaseFailure as failure:
            cause = f"a result of timed {input_set.op} fails its audit: {failure.cause}"
            raise CaseFailure(cause, failure.log) from None
        self.audited += 1
        self.audit_ns += time.perf_counter_ns() - started

    def _check_clock(self, input_set: InputSet, result: Slice) -> None:
        subject, total, count = f"timed {input_set.op}", sum(result.ns), len(result.ns)
        require(
            total <= result.wall_ns * CLOCK_TOLERANCE,
            f"{subject} reports {total} ns, but the whole request took {result.wall_ns} ns",
        )
        typical, empty = statistics.median_low(result.ns), input_set.driver.description["empty_ns"]
        require(
            typical > (0 if input_set.may_be_instant else 2 * empty),
            f"{subject} is a timer around nothing: {typical} ns, where an empty call takes {empty}",
        )
        self.calls += count
        if total >= SHORTEST_ACCOUNTED_NS:
            allowed = 2 * total + REQUEST_ALLOWANCE_NS + CALL_ALLOWANCE_NS * count
            self.slices += 1
            self.accounted_slices += result.wall_ns <= allowed
        self.shortest = min(self.shortest or result.ns[0], *result.ns)
        self.longest = max(self.longest, *result.ns)

    def conclude(self, op: str, *, untimed_step: bool) -> None:
        """What one slice cannot show, since any one may be interrupted."""
        constant = self.shortest == self.longest >= SHORTEST_TO_VARY_NS
        require(
            not (constant and self.calls >= MIN_TO_VARY),
            f"timed {op} returns a constant: all {self.calls} times are {self.longest} ns",
        )
        require(
            untimed_step or self.slices < MIN_ACCOUNTED or self.accounted_slices > 0,
            f"timed {op} does most of its work off the clock; if it is meant to, declare "
            "untimed_step for it in impl.yaml",
        )
