"""Checks that need a process which has seen nothing yet: for caches, and for unseeded keys."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..config.messages import Messages
from ..drivers.driver import Driver
from ..drivers.pool import DriverPool
from ..errors import CaseFailure, require
from ..units import duration, factor
from .exchanges import flipped
from .input_sets import InputSet, input_set_class
from .inputs import CaseInputs
from .keys import KeyPair

# An input counts as faster when it comes again if it gains this factor, and this much time. A
# processor's own caches and branch predictor explain less.
SUSPECT_GAIN, SUSPECT_NS = 1.25, 1000
# A series fails once its faster inputs lead the others by this many. If at most a third of honest
# inputs seem faster, that happens by chance less than once in 2^LEAD.
LEAD = 20
MAX_PROCESSES = 40
MAX_INPUTS, TRIAL_NS = 12, 5e6


def check_fresh_keys(driver: Driver, keys: Sequence[KeyPair]) -> str:
    """Require that the first key of a new process, with no seed, is none of the pool's.

    The pool's first key was also the first of its process, so a generator that starts alike in
    every process repeats it.
    """
    made = KeyPair.of(driver.perform("keygen", {"public_key": keys[0].public}))
    require(
        all(made.public != key.public for key in keys),
        "a new process makes a key that was made before, so keygen's randomness is not seeded",
    )
    return "a new process makes a new key"


@dataclass(eq=False)
class _Repeats:
    """One series' inputs so far: each one's time when it was new, and when it came again."""

    op: str
    messages: Messages
    pairs: list[tuple[int, int]]

    @property
    def faster(self) -> list[tuple[int, int]]:
        return [(a, b) for a, b in self.pairs if a > max(SUSPECT_GAIN * b, b + SUSPECT_NS)]

    @property
    def lead(self) -> int:
        return 2 * len(self.faster) - len(self.pairs)

    def failure(self) -> CaseFailure:
        first, again = sorted(self.faster, key=lambda p: p[0] / max(p[1], 1))[len(self.faster) // 2]
        return CaseFailure(
            f"timed {self.op} remembers its results: an input takes {duration(first)} when it is "
            f"new, and {duration(again)} when it comes again, a gain of "
            f"{factor(first / max(again, 1))}"
        )


def _time_twice(input_set: InputSet) -> list[tuple[int, int]]:
    """Time some inputs when they are new, and again, in a cycle as the measurement does.

    An invalid or a spare input goes first, so that the first use of the key is not counted.
    """
    driver, name, count = input_set.driver, input_set.name, len(input_set.items)
    spare = count if input_set.planted else count - 1
    if spare == 0 and not input_set.gives_verdicts:
        (item,), spare = input_set.items, 1
        other = item | {"message": flipped(item["message"], 0)}
        name = driver.load(input_set.op, input_set.shared, [item, other])
    warm_ns = driver.time(name, [spare]).ns[0]
    order = list(range(max(1, min(spare, MAX_INPUTS, int(TRIAL_NS / max(warm_ns, 1))))))
    times = driver.time(name, order * 2).ns
    return list(zip(times[: len(order)], times[len(order) :], strict=True))


def check_fresh_inputs(
    pool: DriverPool, first: Driver, inputs: CaseInputs, series: Sequence[tuple[str, Messages]]
) -> str:
    """Require that no operation is faster on an input that its process has seen before.

    `first` is a new process. A series passes as soon as most of its inputs gain nothing, and is
    otherwise tried in further processes, since a busy machine may hold up any few calls.
    """
    # Verifying goes first, since signing would show the process the same signatures.
    suspects = [_Repeats(op, messages, []) for op, messages in series]
    suspects.sort(key=lambda suspect: not input_set_class(first.case, suspect.op).gives_verdicts)

    def try_in(driver: Driver, launch: int) -> list[_Repeats]:
        for suspect in suspects:
            set_class = input_set_class(driver.case, suspect.op)
            input_set = set_class(driver, suspect.op, inputs, suspect.messages, launch)
            suspect.pairs += _time_twice(input_set)
            if suspect.lead >= LEAD:
                raise suspect.failure()
        return [suspect for suspect in suspects if suspect.lead > 0]

    suspects = try_in(first, 0)
    for launch in range(1, MAX_PROCESSES):
        if suspects:
            with pool.driver(first.case) as driver:
                suspects = try_in(driver, launch)
    if suspects:
        raise suspects[0].failure()
    names = " and ".join(dict.fromkeys(op for op, _ in series))
    return f"{names}: no faster on inputs that the process has seen before"
