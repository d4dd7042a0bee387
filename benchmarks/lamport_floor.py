"""Is Lamport in C within 1.5× of its hashes and random bytes, by OpenSSL's fastest route?"""

import random
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

import pandas as pd

from sigbench.analysis.statistics import estimate, reduce_to_slices
from sigbench.commands.options import open_pool, settings_with
from sigbench.config.cases import Case, Catalogue
from sigbench.drivers.pool import DriverPool
from sigbench.timing.machine import alone
from sigbench.units import duration, factor_with_range
from targets import Targets

ROUTES = ("block", "low-level", "evp")
LAUNCHES, ROUNDS, CALLS = 12, 10, 50


def interleave(pool: DriverPool, cases: list[Case], op: str) -> list[pd.DataFrame]:
    """Time the cases in turns, and return each one's slices.

    The floor is not a scheme, so it could not pass the checks of `sigbench bench`.
    """
    rows: dict[Case, list[tuple[int, int, int]]] = defaultdict(list)
    generator = random.Random(1)
    for launch in range(LAUNCHES):
        with ExitStack() as stack:
            drivers = [stack.enter_context(pool.driver(case)) for case in cases]
            inputs = drivers[0].perform("keygen", {}).fields | {"message": bytes(32)}
            inputs["signature"] = drivers[0].perform("sign", inputs)["signature"]
            sets = [(driver, driver.load(op, {}, [inputs])) for driver in drivers]
            for number in range(ROUNDS):
                for driver, name in generator.sample(sets, len(sets)):
                    timed = driver.time(name, [0] * CALLS)
                    assert all(timed.valid or ())
                    rows[driver.case] += [(launch, number, ns) for ns in timed.ns]
    columns = ["launch", "round", "ns"]
    return [reduce_to_slices(pd.DataFrame(rows[case], columns=columns), "ns") for case in cases]


def cost(slices: pd.DataFrame) -> float:
    return float(slices["median"].median())


def main() -> None:
    catalogue, targets = Catalogue.of(Path(__file__).parent), Targets()
    with alone(None), open_pool(settings_with(runtime="native")) as pool:
        for name in ("sha256", "sha512"):
            written = [
                f"lamport:hash={name}",
                *(f"hash-floor:hash={name},route={r}" for r in ROUTES),
            ]
            for op in ("keygen", "verify"):
                ours, *floors = interleave(pool, [catalogue.case(text) for text in written], op)
                found = estimate([ours], [min(floors, key=cost)], "median")
                assert found
                routes = ", ".join(
                    f"{r} {duration(cost(f))}" for r, f in zip(ROUTES, floors, strict=True)
                )
                ratio = factor_with_range(found.value, found.low, found.high)
                figure = f"{name} {op}: {duration(cost(ours))}, {ratio} the fastest of {routes}"
                targets.report(figure, met=found.value <= 1.5)
    targets.exit()


main()
