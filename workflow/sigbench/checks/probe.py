"""A first trip through the timed loop: it audits the loop, and estimates the cost."""

import math
import random
import statistics
import time

from ..errors import CaseFailure, require
from .input_sets import InputSet
from .spot_checks import SpotChecker

PROBE_NS = 20_000_000
MAX_CALLS = 16
ATTEMPTS = 50
MIN_ATTEMPTS_TO_EXCUSE = 5
# A cold cache, or a first use of a key, explains far less than this.
SUSPECT_FACTOR = 20
SHORTEST_COMPARABLE_NS = 300_000
LONGEST_COMPARABLE_MESSAGE = 1 << 14


def probe(input_set: InputSet, generator: random.Random) -> float:
    """Returns the nanoseconds that a call takes, with its untimed step if it has one."""
    spot_checker = SpotChecker(generator)
    opening = spot_checker.time(input_set, [0])
    times, wall_ns, first = opening.ns, float(opening.wall_ns), opening.ns[0]
    if count := min(MAX_CALLS, PROBE_NS // max(first, 1)):
        order = [(1 + index) % len(input_set.items) for index in range(count)]
        fresh = spot_checker.time(input_set, order).ns
        again = spot_checker.time(input_set, order)
        times, wall_ns = again.ns, again.wall_ns / count
        if count >= 4 and len(input_set.items) > count:
            require(
                min(fresh) <= SUSPECT_FACTOR * max(min(times), 200),
                f"timed {input_set.op} remembers its results: a message takes {min(fresh)} ns at "
                f"first, and {min(times)} ns when it comes again",
            )
    declared = input_set.driver.case.scheme.operation(input_set.op)
    spot_checker.conclude(input_set.op, untimed_step=declared.untimed_step)
    comparable = input_set.driver.case.scheme.is_encoded and first <= PROBE_NS
    if comparable and not (declared.untimed_step or declared.long_tail):
        _compare_with_untimed(input_set, statistics.median(times))
    if declared.untimed_step:
        return wall_ns
    return statistics.fmean(times) if declared.long_tail else statistics.median(times)


def _compare_with_untimed(input_set: InputSet, timed_ns: float) -> None:
    """Finds work that was moved to where the inputs are loaded, or that is skipped."""
    # Sending a long message takes longer than signing it.
    if input_set.may_be_instant or input_set.messages.size > LONGEST_COMPARABLE_MESSAGE:
        return
    least = dict.fromkeys(("whole", "rest", "timed"), math.inf)
    allowed = max(SHORTEST_COMPARABLE_NS, SUSPECT_FACTOR * timed_ns)
    # On a busy machine any few requests may be held up, so one quick attempt acquits.
    for attempt in range(ATTEMPTS):
        time.sleep(attempt / 1000)
        least = {name: min(least[name], wall) for name, wall in _walls(input_set).items()}
        if least["whole"] <= allowed:
            return
        # For the same reason one slow request excuses nothing: it takes the quickest of several.
        untimed = least["whole"] - least["rest"]
        excused = untimed <= max(allowed, 2 * least["rest"], 2 * least["timed"])
        if excused and attempt + 1 >= MIN_ATTEMPTS_TO_EXCUSE:
            return
    raise CaseFailure(
        f"timed {input_set.op} skips its work: it takes {timed_ns:.0f} ns there, but "
        f"{untimed:.0f} ns when it is not timed"
    )


def _walls(input_set: InputSet) -> dict[str, int]:
    """The host's times for an untimed call, for parsing its keys alone, and for a timed call."""
    driver, inputs = input_set.driver, input_set.shared | input_set.items[0]

    def wall(op: str) -> int:
        driver.perform(op, inputs)
        return driver.wall_ns

    halves = [half for half in ("secret", "public") if f"{half}_key" in inputs]
    return {
        "whole": wall(input_set.op),
        "rest": sum(wall(f"load_{half}") for half in halves),
        "timed": driver.time(input_set.name, [0]).wall_ns,
    }
