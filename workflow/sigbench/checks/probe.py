"""The probe: a first, short run of the timed loop, which checks it and estimates a call's cost."""

import math
import random
import statistics
import time

from ..errors import CaseFailure
from .input_sets import InputSet
from .spot_checks import SpotChecker

PROBE_NS = 20_000_000
MAX_CALLS = 16
# How often an untimed call may be tried, to find one that was not held up.
ATTEMPTS = 50
MIN_ATTEMPTS_TO_EXPLAIN = 5
# A timed call that is this many times faster than expected is not doing its work. A cold cache, or
# the first use of a key, explains far less.
SUSPECT_FACTOR = 20
SHORTEST_COMPARABLE_NS = 300_000
LONGEST_COMPARABLE_MESSAGE = 1 << 14


def probe(input_set: InputSet, generator: random.Random) -> float:
    """Try out the timed loop, and return the nanoseconds per call, with any untimed step."""
    spot_checker = SpotChecker(generator)
    opening = spot_checker.time(input_set, [0])
    times, wall_ns, first = opening.ns, float(opening.wall_ns), opening.ns[0]
    if count := min(MAX_CALLS, PROBE_NS // max(first, 1)):
        order = [(1 + index) % len(input_set.items) for index in range(count)]
        timed = spot_checker.time(input_set, order)
        times, wall_ns = timed.ns, timed.wall_ns / count
    declared = input_set.driver.case.scheme.operation(input_set.op)
    spot_checker.conclude(input_set.op, untimed_step=declared.untimed_step)
    comparable = input_set.driver.case.scheme.is_encoded and first <= PROBE_NS
    if comparable and not (declared.untimed_step or declared.long_tail):
        _compare_with_untimed(input_set, statistics.median(times))
    if declared.untimed_step:
        return wall_ns
    return statistics.fmean(times) if declared.long_tail else statistics.median(times)


def _compare_with_untimed(input_set: InputSet, timed_ns: float) -> None:
    """Fail an operation that is far slower outside the timed loop than inside it.

    That finds work which is skipped, or was moved to where the inputs are loaded.
    """
    # Sending a long message takes longer than signing it.
    if input_set.may_be_instant or input_set.messages.size > LONGEST_COMPARABLE_MESSAGE:
        return
    fastest = dict.fromkeys(("untimed", "key_loading", "timed"), math.inf)
    allowed = max(SHORTEST_COMPARABLE_NS, SUSPECT_FACTOR * timed_ns)
    # A busy machine may hold up any few requests, so the driver passes as soon as one untimed call
    # is fast enough.
    for attempt in range(ATTEMPTS):
        time.sleep(attempt / 1000)
        fastest = {
            name: min(fastest[name], wall) for name, wall in _request_times(input_set).items()
        }
        if fastest["untimed"] <= allowed:
            return
        # The driver also passes if slow key loading or slow requests explain the difference. Those
        # may be held up too, so only the fastest of several attempts counts.
        untimed = fastest["untimed"] - fastest["key_loading"]
        explained = untimed <= max(allowed, 2 * fastest["key_loading"], 2 * fastest["timed"])
        if explained and attempt + 1 >= MIN_ATTEMPTS_TO_EXPLAIN:
            return
    raise CaseFailure(
        f"timed {input_set.op} skips its work: it takes {timed_ns:.0f} ns there, but "
        f"{untimed:.0f} ns when it is not timed"
    )


def _request_times(input_set: InputSet) -> dict[str, int]:
    """Time three requests on the host: an untimed call, loading its keys, and a timed call."""
    driver, inputs = input_set.driver, input_set.shared | input_set.items[0]

    def wall(op: str) -> int:
        driver.perform(op, inputs)
        return driver.wall_ns

    halves = [half for half in ("secret", "public") if f"{half}_key" in inputs]
    return {
        "untimed": wall(input_set.op),
        "key_loading": sum(wall(f"load_{half}") for half in halves),
        "timed": driver.time(input_set.name, [0]).wall_ns,
    }
