"""Instructions a call, by valgrind's callgrind. The same seed gives the same count."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ..checks.input_sets import input_set_class
from ..checks.keys import derive_seed
from ..checks.runner import check_row
from ..checks.self_checks import require
from ..checks.sizes import observation
from ..config.cases import Case
from ..config.messages import Messages
from ..drivers.driver import Driver
from ..drivers.pool import DriverPool
from ..errors import CaseFailure
from ..files import Json
from .series import Series

FUNCTION = "sigbench_counted_call"
CALLGRIND = [
    *("valgrind", "--quiet", "--tool=callgrind", f"--toggle-collect={FUNCTION}"),
    *(f"--dump-after={FUNCTION}", "--dump-line=no", "--callgrind-out-file=counted"),
]
# What valgrind's processor has. It stops at AVX-512, and hides ADX and SHA.
FIXED_TARGET = "-march=x86-64-v3"
# For each key of the preset: the calls of a long-tailed operation, each with a seed of its own.
SEEDS_A_KEY = 16
FIXED_COST_CALLS = 3
# Valgrind is 50 to 200 times as slow. A series may take this share of the seconds natively.
NATIVE_SHARE = 1 / 400
VALGRIND_TIMEOUT = 600


def _for_valgrind(case: Case) -> Case:
    flags = case.implementation.flags
    kept = tuple(
        flag for flag in flags if not re.match(r"-m(arch=|avx512|adx|sha|vaes|gfni)", flag)
    )
    fixed = replace(case.implementation, flags=(*kept, FIXED_TARGET))
    return case if kept == flags else replace(case, implementation=fixed)


def _count(driver: Driver, one: Series, calls: int, seed: int) -> list[int]:
    driver.open(derive_seed("instructions", seed, one.op))
    messages = one.messages or Messages(0, 0)
    input_set = input_set_class(driver.case, one.op)(driver, one.op, one.slot.material, messages, 0)
    # Not counted: a first call also binds symbols, and finishes setting its key up.
    driver.time(input_set.name, [0])
    # How many signatures there are to verify depends on the machine's speed. The first does not.
    spread = 1 if input_set.gives_verdicts else len(input_set.items)
    order = [call % spread for call in range(calls)]
    driver.time(input_set.name, order, counted=True)
    input_set.audit(order[-1], driver.fetch(one.op, calls - 1))
    dumps = sorted(
        driver.process.launcher.folder.glob("counted.*"), key=lambda path: int(path.suffix[1:])
    )
    totals = [re.search(rb"^totals: (\d+)", path.read_bytes(), re.MULTILINE) for path in dumps]
    for path in dumps:
        path.unlink()
    require(
        len(totals) == calls and all(totals), f"valgrind counted {len(totals)} of {calls} calls"
    )
    return [int(total[1]) for total in totals if total]


def _count_case(
    pool: DriverPool, series: Sequence[Series], seconds: float
) -> tuple[list[Json], list[str]]:
    """The observations, and the operations that are too slow."""
    settings, found, slow = pool.settings, [], []
    with pool.driver_under(_for_valgrind(series[0].slot.case), "valgrind", CALLGRIND) as driver:
        driver.timeout = max(driver.timeout, VALGRIND_TIMEOUT)
        require(driver.open(bytes(32)), "its driver takes no seed, so its counts would not repeat")
        for one in series:
            calls = SEEDS_A_KEY * settings.sampling.keys if one.long_tail else FIXED_COST_CALLS
            if one.cost * (calls + 1) > seconds * 1e9 * NATIVE_SHARE and not settings.trials:
                slow.append(one.op)
                continue
            values = _count(driver, one, settings.trials or calls, settings.seed)
            found.append(
                observation(
                    one.op, "instructions", "", values, one.messages.size if one.messages else None
                )
            )
    return found, slow


def count_instructions(
    pool: DriverPool,
    series: Sequence[Series],
    seconds: float,
    observations: Mapping[str, list[Json]],
) -> Iterator[Json]:
    """Adds to each case's observations, and gives a row of checks.csv for each."""
    for slot in dict.fromkeys(one.slot for one in series):
        try:
            found, slow = _count_case(pool, [one for one in series if one.slot is slot], seconds)
        except CaseFailure as failure:
            yield check_row(slot.case, "counting", "failed", str(pool.logged(slot.case, failure)))
            continue
        observations[slot.case.name].extend(found)
        detail = (
            f"too slow at this effort: {', '.join(dict.fromkeys(slow))}"
            if slow
            else "all is counted"
        )
        yield check_row(slot.case, "counting", "passed" if found else "skipped", detail)
