"""The keys that the audit works with, and what each operation costs without a tool."""

import math
import statistics
from contextlib import suppress
from dataclasses import dataclass, field

from ..checks.exchanges import Exchange, exchange_for
from ..checks.keys import KeyPair, pooled_key
from ..checks.result import CheckRequest
from ..config.cases import Case
from ..drivers.driver import Refusal
from ..drivers.pool import DriverPool
from ..errors import CaseFailure

# With four keys, a random byte is the same in all of them only once in 16 million times.
KEYS = 4
# If keys take longer than this to make, two must do.
MIN_KEYS, MAX_KEYGEN_SECONDS = 2, 30


@dataclass
class Samples:
    # They share their domain parameters.
    keys: list[KeyPair] = field(default_factory=list)
    # By operation: the seconds that its quickest call took. One that failed is missing.
    seconds: dict[str, float] = field(default_factory=dict)
    # Why there are no keys, if there are none.
    failure: str = ""

    def exchange(self, case: Case) -> Exchange:
        return exchange_for(case, self.keys[-1])

    @property
    def keygen_inputs(self) -> dict[str, bytes]:
        """These make keygen reuse the domain parameters, which are public and slow to make."""
        return {"public_key": self.keys[0].public} if self.keys else {}

    def note(self, op: str, ns: int) -> None:
        self.seconds[op] = min(ns / 1e9, self.seconds.get(op, math.inf))

    def affordable(self, op: str, seconds: float, least: int, most: int) -> int:
        """Return how many calls fit into the seconds, within the two bounds."""
        cost = self.seconds.get(op)
        return most if not cost else max(least, min(most, int(seconds / cost)))


def make_samples(pool: DriverPool, request: CheckRequest) -> Samples:
    """Make keys with the case's ordinary build, and try them. A faulty case gets what it can."""
    samples, case = Samples(), request.case
    try:
        with pool.driver(request.key_maker or case) as driver:
            keys: list[KeyPair] = []
            costs: list[float] = []
            for index in range(KEYS):
                if index >= MIN_KEYS and sum(costs) > MAX_KEYGEN_SECONDS:
                    break
                key, ns = pooled_key(driver, pool.settings.seed, index, keys[0] if keys else None)
                keys.append(key)
                costs.append(ns / 1e9)
        # The first key's time may include making the domain parameters.
        samples.keys, samples.seconds["keygen"] = keys, statistics.mean(costs[1:])
        exchange = samples.exchange(case)
        with pool.driver(case) as driver:
            # Several times, because a process's first calls also set its libraries up.
            for _attempt in range(3):
                token, _ = exchange.send(driver, keys[0], bytes(32))
                samples.note(exchange.sends, driver.wall_ns)
                exchange.receive(driver, token)
                samples.note(exchange.receives, driver.wall_ns)
            if case.has_periods:
                # A key with a single period refuses.
                with suppress(Refusal):
                    driver.perform("update", {"secret_key": keys[0].secret})
                    samples.note("update", driver.wall_ns)
    except CaseFailure as failure:
        samples.failure = failure.cause
    return samples
