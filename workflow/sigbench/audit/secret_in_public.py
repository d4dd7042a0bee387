"""The check `secret_in_public`: does the public key or a signature give the secret key away?

Secret keys often hold a copy of public values, which looks just like a secret that was copied the
other way. So a shared run is judged by what the scheme does with it.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..analysis.arrays import np
from ..checks.exchanges import Token
from ..checks.keys import KeyPair, derive_seed
from ..config.cases import Case
from ..drivers.pool import DriverPool
from ..errors import CaseFailure, require
from ..units import counted
from .key_bytes import Marks, runs, shared_bytes, varying_bytes
from .rows import Rows
from .samples import Samples

CHECK = "secret_in_public"
# A run counts if it holds this much information. One that shows under a single key needs twice as
# much, since long keys and signatures have short runs in common by chance.
MIN_BITS = 44
SECONDS, MAX_SIGNATURES_PER_KEY = 1.0, 16
MAX_RUNS_TRIED = 32


@dataclass(frozen=True)
class Leak:
    # Leaks of one kind are shown once.
    kind: str
    key: KeyPair
    bits: float
    detail: str


def check_secret_in_public(pool: DriverPool, case: Case, samples: Samples, rows: Rows) -> None:
    require(not samples.failure, f"there is nothing to search: {samples.failure}")
    search = Search(pool, case, samples)
    leaks = [leak for key in samples.keys for leak in search.leaks(key)]
    findings = []
    for kind in dict.fromkeys(leak.kind for leak in leaks):
        own = [leak for leak in leaks if leak.kind == kind]
        longest = max(own, key=lambda leak: leak.bits)
        if len({leak.key for leak in own}) > 1 or longest.bits >= 2 * MIN_BITS:
            findings.append(longest.detail)
    if findings:
        rows.add_findings(CHECK, findings)
        return
    searched = counted(len(samples.keys), "public key")
    if search.searches_signatures:
        searched += f" or {counted(search.signatures, 'signature')}"
    elif case.scheme.one_time:
        searched += "; a one-time signature may reveal secrets by design, and is not searched"
    rows.add(CHECK, "passed", f"no run of secret bytes in {searched}")


class Search:
    def __init__(self, pool: DriverPool, case: Case, samples: Samples) -> None:
        self.pool, self.case, self.samples = pool, case, samples
        self.exchange = samples.exchange(case)
        self.generator = random.Random(derive_seed(CHECK, pool.settings.seed))
        self.searches_signatures = case.scheme.kind == "signature" and not case.scheme.one_time
        self.signatures = 0
        self.varying = {key: varying_bytes(key.secret, samples.keys) for key in samples.keys}
        # By value: the bits of information in such a byte. Some keys are mostly zeros.
        values = [np.frombuffer(key.secret, np.uint8)[own] for key, own in self.varying.items()]
        counts = np.bincount(np.concatenate(values), minlength=256)
        self.information = np.log2(max(counts.sum(), 1) / np.maximum(counts, 1))

    def leaks(self, key: KeyPair) -> Iterator[Leak]:
        seconds = SECONDS / len(self.samples.keys)
        count = self.samples.affordable(self.exchange.sends, seconds, 1, MAX_SIGNATURES_PER_KEY)
        with self.pool.driver(self.case, self.generator.randbytes(32)) as driver:
            sent = [
                self.exchange.send(driver, key, self.generator.randbytes(32)) for _ in range(count)
            ]
        tokens = [token for token, _ in sent]
        yield from self._in_public_key(key, tokens)
        if self.searches_signatures:
            self.signatures += count
            yield from self._in_signatures(key, tokens, self.case.has_periods or sent[0][1] != key)

    def _runs(self, key: KeyPair, marks: Marks) -> list[tuple[float, int, int]]:
        """List the marked runs that are this key's own, as (bits, start, end), richest first."""
        values = np.frombuffer(key.secret, np.uint8)
        bits = self.information[values] * self.varying[key]
        others = [other.secret for other in self.samples.keys if other != key]
        found = [(float(bits[start:end].sum()), start, end) for start, end in runs(marks)]
        richest = sorted((run for run in found if run[0] >= MIN_BITS), reverse=True)
        return [
            (bits, start, end)
            for bits, start, end in richest[:MAX_RUNS_TRIED]
            if not any(key.secret[start:end] in other for other in others)
        ]

    def _in_public_key(self, key: KeyPair, tokens: list[Token]) -> Iterator[Leak]:
        shared = shared_bytes(key.secret, key.public)
        found = self._runs(key, shared)
        if not found:
            return
        where = ", ".join(
            f"{start} to {end - 1}" for _, start, end in sorted(found[:4], key=lambda run: run[1])
        )
        if not (self.varying[key] & ~shared).any() or self._suffices(key, shared):
            detail = (
                f"the public key has bytes {where} of the secret key, which is all that it takes"
            )
            yield Leak("public key", key, np.inf, f"{detail} to {self.exchange.sends}")
            return
        if self.case.scheme.kind != "signature" or not self.case.scheme.is_encoded:
            return
        for bits, start, end in found:
            changed = replace(key, public=_without(key.public, key.secret[start:end]))
            if self._accepts_all([replace(token, key=changed) for token in tokens]):
                detail = f"the public key has bytes {start} to {end - 1} of the secret key"
                yield Leak("public key", key, bits, f"{detail}, and verify does not need them")
                return

    def _suffices(self, key: KeyPair, shared: Marks) -> bool:
        """True if another secret key signs for this one, once it is given the shared bytes."""
        scheme = self.case.scheme
        others = [k for k in self.samples.keys if k != key and len(k.secret) == len(key.secret)]
        if not (others and scheme.kind == "signature" and scheme.is_encoded):
            return False
        own, other = (np.frombuffer(k.secret, np.uint8) for k in (key, others[0]))
        mixed = replace(key, secret=np.where(shared, own, other).tobytes())
        try:
            with self.pool.driver(self.case, bytes(32)) as driver:
                # Rejection sampling may never end on such a key.
                driver.timeout = 2 + 20 * self.samples.seconds[self.exchange.sends]
                token, _ = self.exchange.send(driver, mixed, bytes(32))
                return self.exchange.accepts(driver, replace(token, key=key))
        except CaseFailure:
            return False

    def _in_signatures(self, key: KeyPair, tokens: list[Token], has_state: bool) -> Iterator[Leak]:
        """A key with state holds parts of its next signatures, such as paths and certificates."""
        is_public = shared_bytes(key.secret, key.public)
        shared = shared_bytes(key.secret, b"".join(token.body for token in tokens)) & ~is_public
        for bits, start, end in self._runs(key, shared):
            run = key.secret[start:end]
            if has_state and not (
                self.case.scheme.is_encoded
                and self._accepts_all([replace(t, body=_without(t.body, run)) for t in tokens])
            ):
                continue
            detail = f"a signature has bytes {start} to {end - 1} of the secret key"
            yield Leak("signature", key, bits, detail)
            return

    def _accepts_all(self, tokens: list[Token]) -> bool:
        """True if verify accepts each. A changed key may be refused, which counts as no."""
        try:
            with self.pool.driver(self.case) as driver:
                return all(self.exchange.accepts(driver, token) for token in tokens)
        except CaseFailure:
            return False


def _without(data: bytes, run: bytes) -> bytes:
    """Change every byte of `data` that is part of the run."""
    changed: bytes = (np.frombuffer(data, np.uint8) ^ shared_bytes(data, run)).tobytes()
    return changed
