"""Keeps the signatures that are made on the clock, and verifies them once the timing is over."""

import pickle
import random
import tempfile
import time
from collections.abc import Iterator
from typing import IO

from ..drivers.driver import Driver, Outcome, Slice
from ..errors import CaseFailure
from .batches import MAX_BATCH_BYTES, MAX_BATCH_CALLS, accepted_rightly
from .exchanges import Signing, Token
from .input_sets import Sending
from .keys import KeyPair

# With no failure in n independent trials, the rate is below 3/n with 95% confidence.
RULE_OF_THREE = 3
# One more attempt at rejection sampling makes a call slower by more than this factor.
INPUT_DEPENDENCE = 1.4


class TimedSignatures:
    """The signatures of one series. They wait in a temporary file, since they may be many."""

    def __init__(self, verify_ns: float, generator: random.Random) -> None:
        """`verify_ns` is about what it takes to have one signature verified."""
        self.verify_ns, self.random = verify_ns, generator
        # The time that may yet go to fetching and verifying. Each slice adds a share of its own.
        self.allowance_ns, self.share = 0.0, 1.0
        # How many signatures were timed, and how many of them were fetched to be verified.
        self.timed = self.fetched = 0
        self.fetching_ns = 0
        # Hashes of what was fetched. A signature that comes again is verified only once.
        self.distinct: set[int] = set()
        # By the hash of a key and a message: the message's length, and its fastest call so far.
        self.inputs: dict[int, tuple[int, int]] = {}
        self._waiting: IO[bytes] | None = None
        self._sizes: list[int] = []
        self._source: Sending | None = None

    def collect(self, input_set: Sending, order: list[int], result: Slice) -> None:
        """Fetch as many of a slice's signatures as can be afforded, the fastest call's first."""
        self.timed += len(order)
        self.allowance_ns += self.share * sum(result.ns)
        each_ns = (self.fetching_ns + self.verify_ns * (len(self.distinct) + 1)) / (
            self.fetched + 1
        )
        count = min(len(order), int(self.allowance_ns / each_ns))
        if count <= 0:
            return
        started, known = time.perf_counter_ns(), len(self.distinct)
        calls = self.random.sample(range(len(order)), count)
        if (fastest := result.ns.index(min(result.ns))) not in calls:
            calls[0] = fastest
        # A signed message may be long, and a reply must not be.
        step = max(1, MAX_BATCH_BYTES // (1 + input_set.messages.size))
        for start in range(0, count, step):
            part = calls[start : start + step]
            outcomes = input_set.driver.fetch_many(input_set.op, part)
            self._keep(input_set, [(order[call], result.ns[call]) for call in part], outcomes)
        spent_ns = time.perf_counter_ns() - started
        self.fetched += count
        self.fetching_ns += spent_ns
        self.allowance_ns -= spent_ns + self.verify_ns * (len(self.distinct) - known)

    def _keep(
        self, input_set: Sending, calls: list[tuple[int, int]], outcomes: list[Outcome]
    ) -> None:
        """Store the signatures that are new. Each call is its item's index and its time."""
        new = []
        for (item, ns), outcome in zip(calls, outcomes, strict=True):
            public = outcome.fields.get("public_key", input_set.key.public)
            message = input_set.items[item]["message"]
            given, seen = hash((public, message)), (len(message), ns)
            self.inputs[given] = min(seen, self.inputs.get(given, seen))
            made = hash((given, outcome.period, *outcome.fields.values()))
            if made not in self.distinct:
                self.distinct.add(made)
                new.append((input_set.first_message + item, outcome))
        if new:
            # The file is closed, and so removed, when its signatures have been verified.
            self._waiting = self._waiting or tempfile.TemporaryFile()  # noqa: SIM115
            self._sizes.append(self._waiting.write(pickle.dumps((input_set.key.public, new))))
            self._source = input_set

    def _batches(self, waiting: IO[bytes], source: Sending) -> Iterator[list[Token]]:
        """Read the signatures back, in batches that each have one key of the pool."""
        waiting.seek(0)
        batch: list[Token] = []
        last, size = b"", 0
        for stored in self._sizes:
            public, entries = pickle.loads(waiting.read(stored))
            if batch and (public != last or size > MAX_BATCH_BYTES or len(batch) > MAX_BATCH_CALLS):
                yield batch
                batch, size = [], 0
            key, last = KeyPair(b"", public), public
            batch += [source.exchange.token(key, source.messages[i], made) for i, made in entries]
            size += stored + len(entries) * source.messages.size
        yield batch

    def verify(self, driver: Driver) -> None:
        """Verify all that is waiting, in a process that has made none of it."""
        if not (self._waiting and self._source):
            return
        invalid, exchange = 0, Signing(self._source.other)
        for batch in self._batches(self._waiting, self._source):
            invalid += accepted_rightly(driver, exchange, batch).count(False)
            # The driver forgets the batch, which it would otherwise keep.
            driver.open()
        if invalid:
            raise CaseFailure(
                f"timed sign makes invalid signatures: {invalid:,} of {len(self.distinct):,} "
                "different ones are not accepted"
            )

    def close(self) -> None:
        if self._waiting:
            self._waiting.close()

    @property
    def is_deterministic(self) -> bool:
        """True if inputs have come again, and each has always given the same signature."""
        return self.fetched > len(self.inputs) == len(self.distinct)

    @property
    def varies_with_input(self) -> bool:
        """True if, among messages of one length, some input is always much slower than another."""
        fastest: dict[int, int] = {}
        return any(
            ns > INPUT_DEPENDENCE * fastest.setdefault(length, ns)
            for length, ns in sorted(self.inputs.values())
        )


def describe(timed: int, verified: int, distinct: int) -> str:
    """Say how many timed signatures were verified, and what failure rate that excludes."""
    count = f"all {timed:,}" if verified == timed else f"{verified:,} of {timed:,}"
    text = f"{count} timed signatures verified"
    if distinct < verified:
        text += f" ({distinct:,} different ones)"
    if distinct < 2 * RULE_OF_THREE:
        return f"{text}, too few to exclude any failure rate"
    return f"{text}, which excludes a failure rate above 1 in {distinct // RULE_OF_THREE:,} (95%)"
