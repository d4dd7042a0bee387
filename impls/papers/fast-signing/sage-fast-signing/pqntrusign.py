"""Algorithm 9 and the verifiers, with the parameters Gaussian-512."""

import bisect
import itertools
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from aggregates import KEY, MAPPING, Aggregate, H
from rsa_keys import draw
from sage.all import GF, ZZ, RealField, vector

N, q, p, sigma, tau = 512, 65537, 2, 107, 13.3
nu_s, nu_t, M = 215, 40, math.exp(2)
Rq, Rp, R = (base["x"].quotient(base["x"].gen() ** N + 1) for base in (GF(q), GF(p), ZZ))
SUPPORT = range(-int(tau * sigma), int(tau * sigma) + 1)
WEIGHTS = list(
    itertools.accumulate(
        int((RealField(200)(-x * x) / (2 * sigma**2)).exp() * 2**150) for x in SUPPORT
    )
)


class Key(NamedTuple):
    h: Any
    f: Any = None
    g: Any = None


def centred(a: Any) -> Any:
    return vector(ZZ, [(int(c) + q // 2) % q - q // 2 for c in a.list()])


def times(a: Any, b: Any) -> Any:
    return vector(ZZ, (R(a.list()) * R(b.list())).list())


def largest(a: Any) -> int:
    return int(max(map(abs, a)))


def congruent(a: Any, b: Any) -> bool:
    return not any(c % p for c in a - b)


def pack(a: Any, bits: int, offset: int) -> bytes:
    return sum(int(c + offset) << bits * i for i, c in enumerate(a)).to_bytes(
        len(a) * bits // 8, "little"
    )


def unpack(data: bytes, bits: int, offset: int) -> Any:
    whole = int.from_bytes(data, "little")
    return vector(
        ZZ, [(whole >> i & (1 << bits) - 1) - offset for i in range(0, 8 * len(data), bits)]
    )


def width(kind: str, count: int) -> tuple[int, int]:
    """The bits of a coefficient, and its offset."""
    if kind == MAPPING:
        return (1 if count == 1 else 8), 0
    return (17, 2**16) if count == 1 else (24, 2**23)


class PqNtruSign(Aggregate):
    """A mapping is (u_p, v_p) as one vector, and a signature is the t-side v."""

    name = "pqntrusign"
    extra_operations = (*Aggregate.extra_operations, "sample", "sign_beyond")

    def ternary(self) -> Any:
        places = sorted(range(N), key=lambda _: self.random_bytes(8))
        return vector(ZZ, [1 if place < 78 else -1 if place < 155 else 0 for place in places])

    def keygen(self) -> tuple[Key, Key]:
        while True:
            f, g = self.ternary(), self.ternary()
            if Rq(f.list()).is_unit() and Rq(g.list()).is_unit():
                key = self.load_secret(self.save_secret(Key(None, f, g)))
                return key, key

    def gaussian(self) -> Any:
        return vector(
            ZZ, [SUPPORT[bisect.bisect(WEIGHTS, int(draw(self, 0, WEIGHTS[-1])))] for _ in range(N)]
        )

    def mapping(self, key: Key, label: bytes, m: bytes) -> Any:
        if getattr(self, "hashed", (None,))[0] is not key.h:
            self.hashed = key.h, H(KEY, self.save_public(key), 32)
        return unpack(H(label, m + self.hashed[1], 2 * N // 8), 1, 0)

    def attempt(self, key: Key, mapping: Any, r: Any) -> tuple[Any, Any, Any]:
        """af, ag and v. Each coefficient of a has a sign of its own, which includes (-1)^b."""
        v_1 = centred(Rq((p * r + mapping[:N]).list()) * key.h)
        a_p = Rp((mapping[N:] - v_1).list()) / Rp(key.g.list())
        a = vector(
            ZZ, [int(c) * (-1) ** b for c, b in zip(a_p.list(), self.random_bytes(N), strict=True)]
        )
        ag = times(a, key.g)
        return times(a, key.f), ag, v_1 + ag

    def Sig(self, key: Key, mapping: Any) -> Any:
        while True:
            r = self.gaussian()
            af, ag, v = self.attempt(key, mapping, r)
            if af * af > nu_s**2 or largest(ag) > nu_t or largest(v) > q // 2 - nu_t:
                continue
            odds = M * math.exp(-(af * af) / (2 * sigma**2)) * math.cosh((r + af) * af / sigma**2)
            if draw(self, 0, 2**64) * odds < 2**64 and largest(r + af) <= 11 * sigma:
                return v

    def Agg(self, key: Key, terms: Sequence[Any]) -> Any:
        return sum(terms)

    def Ver(self, key: Key, mapping: Any, s: Any, count: int) -> bool:
        u = centred(Rq(s.list()) / key.h)
        return (
            largest(u) <= math.sqrt(count) * tau * p * sigma
            and congruent(u, mapping[:N])
            and congruent(s, mapping[N:])
        )

    def size(self, kind: str, count: int) -> int:
        return (2 * N if kind == MAPPING else N) * width(kind, count)[0] // 8

    def encode(self, kind: str, count: int, value: Any) -> bytes:
        return pack(value, *width(kind, count))

    def decode(self, key: Key, kind: str, count: int, data: bytes) -> Any:
        if len(data) != self.size(kind, count):
            return None
        value = unpack(data, *width(kind, count))
        fits = (
            largest(value) <= count
            if kind == MAPPING
            else 0 < largest(value) <= count * (q // 2 - nu_t)
        )
        return value if fits else None

    def released(self, key: Key, mapping: Any, gamma: Any) -> bytes:
        return pack((centred(Rq(gamma.list()) / key.h) - mapping[:N]) / p, 12, 2**11)

    def accepted(self, key: Key, mapping: Any, signature: bytes) -> Any:
        if len(signature) != N * 12 // 8:
            return None
        s = unpack(signature, 12, 2**11)
        v = centred(Rq((p * s + mapping[:N]).list()) * key.h)
        valid = (
            largest(s) <= 11 * sigma and largest(v) <= q // 2 - nu_t and congruent(v, mapping[N:])
        )
        return v if valid else None

    def sample(self) -> dict[str, bytes]:
        return {"samples": pack(self.gaussian(), 16, 2**15)}

    def sign_beyond(self, secret_key: Key, message: bytes, bound: bytes) -> dict[str, bytes]:
        """For tests: a signature that is just beyond the bound on `s`, or on `v`, and no other."""
        mapping = self.mapping(secret_key, b"\0", message)
        while True:
            r = self.gaussian()
            r[0] = 11 * sigma if bound == b"s" else r[0]
            af, _, v = self.attempt(secret_key, mapping, r)
            beyond = {b"s": largest(r + af) > 11 * sigma, b"v": largest(v) > q // 2 - nu_t}
            if largest(v) <= q // 2 and all(
                broken == (name == bound) for name, broken in beyond.items()
            ):
                return {"signature": self.released(secret_key, mapping, v)}

    def save_secret(self, secret: Key) -> bytes:
        return pack(secret.f, 2, 1) + pack(secret.g, 2, 1)

    def save_public(self, public: Key) -> bytes:
        return pack(centred(public.h), 17, q // 2)

    def load_secret(self, encoded: bytes) -> Key:
        if len(encoded) != N // 2:
            raise ValueError("not a private key of pqNTRUsign")
        both = unpack(encoded, 2, 1)
        f, g = both[:N], both[N:]
        return Key(Rq(g.list()) / Rq((p * f).list()), f, g)

    def load_public(self, encoded: bytes) -> Key:
        if len(encoded) != N * 17 // 8:
            raise ValueError("not a public key of pqNTRUsign")
        return Key(Rq(unpack(encoded, 17, q // 2).list()))
