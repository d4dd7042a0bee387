"""Takes one case through every check, and keeps what measuring needs."""

import random
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field

from ..config.cases import Case
from ..config.messages import Messages
from ..drivers.driver import Driver
from ..drivers.pool import DriverPool
from ..errors import CaseFailure, Unavailable
from ..files import Json
from ..store.operations import DEMONSTRATE, LINE
from .attacks import attack
from .demonstrations import demonstrate
from .input_sets import input_set_class, takes_messages
from .inputs import CaseInputs, series_name
from .keys import derive_seed, key_pool, pooled_key
from .known_answers import check_known_answers
from .lifetimes import live_through
from .masks import confirm_mask
from .peers import check_against_peers
from .probe import probe
from .protocols import ProtocolChecks
from .self_checks import SelfChecks, require
from .simulation import call_observations
from .sizes import encoded_sizes, observation, profile

# Slower key generation is audited only as it is measured.
SLOWEST_PROBED_KEYGEN_NS = 50e6


def check_row(case: Case, check: str, status: str, detail: str) -> Json:
    return {"case": case.name, "check": check, "status": status, "detail": detail}


def is_unavailable(row: Json) -> bool:
    """Whether this check says that its case was skipped altogether."""
    return (row["check"], row["status"]) == ("build", "skipped")


def timed_series(
    operations: tuple[str, ...], sizes: tuple[Messages, ...]
) -> Iterator[tuple[str, Messages | None]]:
    for op in operations:
        for messages in sizes if takes_messages(op) else (None,):
            yield op, messages


@dataclass
class CheckResult:
    checks: list[Json] = field(default_factory=list)
    observations: list[Json] = field(default_factory=list)
    # None if the case has failed, or has nothing to time.
    material: CaseInputs | None = None

    def to_json(self) -> Json:
        material = self.material and self.material.to_json()
        return {"checks": self.checks, "observations": self.observations, "material": material}

    @classmethod
    def from_json(cls, stored: Json) -> "CheckResult":
        material = CaseInputs.from_json(stored["material"]) if stored["material"] else None
        return cls(stored["checks"], stored["observations"], material)


class Examiner:
    def __init__(
        self,
        pool: DriverPool,
        case: Case,
        peers: list[Case],
        operations: tuple[str, ...],
        sizes: tuple[Messages, ...],
        key_maker: Case | None = None,
        periods: int | None = None,
    ) -> None:
        """`periods` is the length of a lifetime, where those are measured."""
        self.periods = periods
        self.pool, self.case, self.peers = pool, case, peers
        self.key_maker = key_maker or case
        self.operations, self.sizes = operations, sizes
        self.result = CheckResult()
        # The check that a failure belongs to.
        self.current = "build"

    def examine(self) -> CheckResult:
        try:
            self.pool.installed(self.case.implementation)
            self.current = "start"
            with self.pool.driver(self.case) as driver:
                material = None
                if self.pool.hardware.mask and self.case.implementation.follows_openssl_mask:
                    self.current = "mask"
                    self._record("passed", confirm_mask(self.pool, driver))
                if self.case.scheme.kind == "demonstration":
                    self._demonstrate(driver)
                elif self.case.scheme.kind == "protocol":
                    self._converse(driver)
                else:
                    material = self._run_checks(driver)
                self.current = "exit"
        except Unavailable as reason:
            self._record("skipped", str(reason))
        except CaseFailure as failure:
            self._record("failed", str(self.pool.logged(self.case, failure)))
            self.result.observations.clear()
        else:
            self.result.material = material
        return self.result

    def _record(self, status: str, detail: str) -> None:
        self.result.checks.append(check_row(self.case, self.current, status, detail))

    def _demonstrate(self, driver: Driver) -> None:
        self.current = "forgery"
        driver.open(derive_seed("demonstration", self.pool.settings.seed))
        if self.case.scheme.victim:
            seed = self.pool.settings.seed
            with self.pool.driver(self.key_maker) as victim:
                key, _ = pooled_key(victim, seed, 0, None)
                victim.open(derive_seed("victim", seed))
                self.result.observations, detail = attack(driver, victim, key, seed)
            self._record("passed", detail)
            return
        forgery, detail = demonstrate(driver)
        self._record("passed", detail)
        self.result.observations += [
            observation(DEMONSTRATE, "count", quantity, [count], None)
            for quantity, count in forgery.counts.items()
        ]

    def _converse(self, driver: Driver) -> None:
        checks = ProtocolChecks(self.pool, driver, self.key_maker, self.peers, self.sizes[0])
        for name, check in checks.applicable():
            self.current = name
            self._record("passed", check())
        self.current = "peer"
        self._record(*checks.with_peer())
        self.result.observations += checks.observations()

    def _run_checks(self, driver: Driver) -> CaseInputs | None:
        settings = self.pool.settings
        self.current = "keygen"
        with ExitStack() as exits:
            own = self.key_maker == self.case
            maker = driver if own else exits.enter_context(self.pool.driver(self.key_maker))
            keys, keygen_ns = key_pool(self.pool, maker)
        self._record("passed", f"{len(keys)} keys, all different")
        driver.open(derive_seed("checks", settings.seed))
        own_checks = SelfChecks(driver, keys, self.sizes[0])
        for name, check in own_checks.applicable(self.operations):
            self.current = name
            self._record("passed", check())
        if (submission := self.case.implementation.submission) and submission.known_answers:
            self.current = "known_answers"
            self._record("passed", check_known_answers(driver, submission.known_answers))
            driver.open(derive_seed("after known answers", settings.seed))
        self.current = "peer"
        self._record(*check_against_peers(self.pool, driver, self.peers, keys, keygen_ns))

        self.current = "timed_path"
        material = CaseInputs(keys)
        for messages in self.sizes:
            material.make_tokens(driver, messages)
        if self.case.scheme.is_encoded:
            self.result.observations += encoded_sizes(driver, material, self.sizes)
        if self.case.implementation.is_firmware:
            self._simulate(driver, material)
            return None
        probed = tuple(
            op for op in self.operations if op != "update" or not own_checks.has_one_period
        )
        # Measuring an update that cannot be made then fails, with the driver's own words.
        material.costs["update"] = keygen_ns
        for op, sized in timed_series(probed, self.sizes):
            material.costs[series_name(op, sized)] = self._probe(
                driver, material, op, sized, keygen_ns
            )
        self._record("passed", f"audited the timed loop of {', '.join(probed)}")
        if self.periods and self.case.has_periods:
            self._live(driver, self.periods)
        return material

    def _live(self, driver: Driver, periods: int) -> None:
        self.current = "lifetime"
        found = []
        if self.case.has_quick_updates:
            driver.open(derive_seed("lifetime", self.pool.settings.seed))
            found = live_through(driver, periods, self.sizes[0])
            self._record("passed", f"a signature in each of {periods} periods is for that period")
        else:
            self._record("skipped", "too slow; the last period of each timed lifetime is checked")
        # The counts of a first update say nothing of the others.
        renewed = {seen["quantity"] for seen in found}
        self.result.observations = found + [
            seen
            for seen in self.result.observations
            if seen["quantity"] not in renewed
            and (seen["op"], seen["metric"]) != ("update", "count")
        ]

    def _simulate(self, driver: Driver, material: CaseInputs) -> None:
        self.current = "repeatable"
        # Loading a key only copies it, as firmware parses it in each operation.
        operations = tuple(op for op in self.operations if not op.startswith("load_"))
        for op, sized in timed_series(operations, self.sizes):
            if op == "keygen" and self.key_maker != self.case:
                continue
            runs = []
            for count in (len(material.keys), 1):
                driver.open(derive_seed("simulation", self.pool.settings.seed, op))
                input_sets = [
                    input_set_class(self.case, op)(
                        driver, op, material, sized or self.sizes[0], key
                    )
                    for key in range(count)
                ]
                runs.append(list(call_observations(input_sets, sized.size if sized else None)))
            same = [seen["values"][0] for seen in runs[0]] == [
                seen["values"][0] for seen in runs[1]
            ]
            require(same, f"the same seed gives {op} other counts")
            self.result.observations += runs[0]
        self._record("passed", "the same seed gives the same counts, and each result is valid")

    def _probe(
        self,
        driver: Driver,
        material: CaseInputs,
        op: str,
        sized: Messages | None,
        keygen_ns: float,
    ) -> float:
        if op in ("keygen", LINE) and keygen_ns > SLOWEST_PROBED_KEYGEN_NS:
            return keygen_ns
        seed = derive_seed("probe", self.pool.settings.seed, op)
        driver.open(seed)
        input_set = input_set_class(self.case, op)(driver, op, material, sized or self.sizes[0], 0)
        cost = probe(input_set, random.Random(seed))
        # Seeded again, so that counts do not depend on how many calls the probe had time for.
        driver.open(derive_seed(seed))
        self.result.observations += profile(input_set, cost, sized.size if sized else None)
        return cost
