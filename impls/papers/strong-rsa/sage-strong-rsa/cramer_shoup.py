"""The schemes of sections 3, 5 and 6, without their implementation notes."""

import hashlib
from dataclasses import dataclass, replace
from typing import Any

import prime_generation as generation
from curves import PRIME_CURVES
from one_way_hash import key_size, universal_hash
from prime_generation import number
from rsa_keys import draw
from sage.all import GF, ZZ, EllipticCurve
from sigbench_driver import Scheme

SECP160R1 = {
    "p": 2**160 - 2**31 - 1,
    "a": -3,
    "b": 0x1C97BEFC54BD7A8B65ACF89F81D4D4ADC565FA45,
    "x": 0x4A96B5688EF573284664698968C38BB913CBFC82,
    "y": 0x23A628553168947D59DCC912042351377AC5FB32,
    "n": 0x100000000000000000001F4C8F927AED3CA752257,
}


@dataclass(frozen=True)
class Key:
    n: Any
    h: Any
    x: Any
    # e', or None with the trapdoor hash.
    e0: Any
    # k', g2, or the keys of methods 1 and 2.
    extra: bytes
    p: Any = None
    q: Any = None
    a: Any = None
    w: Any = None


def encoded(value: Any, size: int) -> bytes:
    return int(value).to_bytes(size, "big")


def cut(data: bytes, *sizes: int) -> list[bytes]:
    if len(data) != sum(sizes):
        raise ValueError("not a key of this size and variant, or a damaged one")
    return [data[sum(sizes[:i]) : sum(sizes[: i + 1])] for i in range(len(sizes))]


class CramerShoup(Scheme):
    def __init__(self, **parameters: Any) -> None:
        super().__init__(**parameters)
        self.variant, self.size = parameters["variant"], parameters["bits"] // 8
        self.ell = 160 if parameters["bits"] == 1024 else 256
        self.short = self.ell // 8
        self.chain = [53, 161] if self.ell == 160 else [29, 86, 257]
        output = 16 if self.ell == 160 else 32
        curve = SECP160R1 if self.ell == 160 else PRIME_CURVES["p256"]
        self.G = EllipticCurve(GF(curve["p"]), [curve["a"], curve["b"]])
        self.g1, self.s = self.G(curve["x"], curve["y"]), ZZ(curve["n"])
        self.method, self.seed_size, self.link_key_size = {
            "method1": (generation.method_1, 32, output),
            "method2": (generation.method_2, 3 * output, 8 * output + 32),
        }.get(self.variant, (lambda _, seed: number(seed), output, 0))
        self.extra_size = {"uowhf": key_size(self.short, 63 * 64), "trapdoor": self.short + 1}.get(
            self.variant, len(self.chain) * self.link_key_size
        )

    def draw(self, low: Any, high: Any) -> Any:
        return draw(self, low, high)

    def H(self, m: bytes, k: bytes = b"") -> Any:
        if self.variant == "uowhf" and k:
            return number(universal_hash(self.short, k, m))
        return number(hashlib.new("sha1" if self.ell == 160 else "sha256", m).digest())

    def compressed(self, point: Any) -> bytes:
        return bytes([2 + int(point[1]) % 2]) + encoded(point[0], self.short) if point else b"\0"

    def g2(self, key: Key) -> Any:
        point = self.G.lift_x(number(key.extra[1:]))
        return point if self.compressed(point) == key.extra else -point

    def new_safe_prime(self) -> Any:
        return generation.safe_prime(4 * self.size, ZZ(2) ** -(self.ell // 2), self.draw)

    def keygen(self) -> tuple[Key, Key]:
        p, q = self.new_safe_prime(), self.new_safe_prime()
        n, a = p * q, self.draw(1, (p // 2) * (q // 2))
        h = self.draw(2, n) ** 2 % n
        key = Key(n, h, h.powermod(a, n), None, b"", p, q, a)
        if self.variant == "trapdoor":
            w = self.draw(1, self.s)
            key = replace(key, w=w, extra=self.compressed(w * self.g1))
        else:
            e0 = self.draw(2**self.ell, 2 ** (self.ell + 1) - 2**20).next_probable_prime()
            key = replace(key, e0=e0, extra=self.random_bytes(self.extra_size))
        return key, key

    def link(self, key: Key, i: int, P: Any, seed: bytes) -> Any:
        link_key = key.extra[i * self.link_key_size : (i + 1) * self.link_key_size]
        return generation.candidate(P, self.chain[i], self.method(link_key, seed))

    def new_e(self, key: Key) -> tuple[Any, bytes]:
        """With what the signature says of it."""
        P, parts = ZZ(1), []
        for i, bits in enumerate(self.chain):
            e = ZZ(0)
            while e == key.e0 or not generation.is_proven(e, P, bits):
                e = self.link(key, i, P, seed := self.random_bytes(self.seed_size))
            P = e
            parts.append(seed if self.link_key_size else encoded(e, (bits + 7) // 8))
        return P, b"".join(
            parts if self.link_key_size or self.variant == "certified" else parts[-1:]
        )

    def read_e(self, key: Key, data: bytes) -> tuple[Any, bytes]:
        """None if it is not acceptable. With the rest of the data."""
        if not (self.link_key_size or self.variant == "certified"):
            e = number(data[: self.short + 1])
            return e if e % 2 and e.nbits() == self.ell + 1 else None, data[self.short + 1 :]
        P = ZZ(1)
        for i, bits in enumerate(self.chain):
            size = self.seed_size if self.link_key_size else (bits + 7) // 8
            part, data = data[:size].ljust(size, b"\0"), data[size:]
            e = self.link(key, i, P, part) if self.link_key_size else number(part)
            if not generation.is_proven(e, P, bits):
                return None, b""
            P = e
        return P, data

    def hash_key_size(self, m: bytes) -> int:
        return key_size(self.short, len(m)) if self.variant == "uowhf" else 0

    def new_opening(self, key: Key, m: bytes) -> bytes:
        if self.variant == "trapdoor":
            return encoded(self.draw(1, self.s), (self.s.nbits() + 7) // 8)
        y0 = self.draw(2, key.n) ** 2 % key.n
        return encoded(y0, self.size) + self.random_bytes(self.hash_key_size(m))

    def committed(self, key: Key, m: bytes, opening: bytes) -> Any:
        """The exponent of h in the main equation. None for a malformed opening."""
        if self.variant == "trapdoor":
            if len(opening) != (self.s.nbits() + 7) // 8 or not 0 < (t := number(opening)) < self.s:
                return None
            return self.H(self.compressed(t * self.g1 + self.H(m) * self.g2(key)))
        y0, k = number(opening[: self.size]), opening[self.size :]
        if len(opening) != self.size + self.hash_key_size(m) or not 0 < y0 < key.n:
            return None
        x0 = y0.powermod(key.e0, key.n) * key.h.powermod(-self.H(m, k), key.n) % key.n
        return self.H(k + encoded(x0, self.size), key.extra)

    def root(self, key: Key, e: Any, u: Any) -> bytes:
        d = e.inverse_mod((key.p // 2) * (key.q // 2))
        return encoded((key.x * key.h.powermod(u, key.n)).powermod(d, key.n), self.size)

    def solves(self, key: Key, y: Any, e: Any, u: Any) -> bool:
        return bool(
            0 < y < key.n and key.x == y.powermod(e, key.n) * key.h.powermod(-u, key.n) % key.n
        )

    def sign(self, secret: Key, message: bytes) -> bytes:
        (e, as_signed), opening = self.new_e(secret), self.new_opening(secret, message)
        return as_signed + self.root(secret, e, self.committed(secret, message, opening)) + opening

    def verify(self, public: Key, message: bytes, signature: bytes) -> bool:
        e, rest = self.read_e(public, signature)
        if e is None or e == public.e0:
            return False
        u = self.committed(public, message, rest[self.size :])
        return u is not None and self.solves(public, number(rest[: self.size]), e, u)

    def save_public(self, public: Key) -> bytes:
        numbers = (public.n, public.h.inverse_mod(public.n), public.x)
        e0 = encoded(public.e0, self.short + 1) if public.e0 else b""
        return b"".join(encoded(one, self.size) for one in numbers) + e0 + public.extra

    def save_secret(self, secret: Key) -> bytes:
        halves = (secret.q.inverse_mod(secret.p), secret.p, secret.q)
        w = encoded(secret.w, self.short + 1) if secret.w else b""
        own = b"".join(encoded(one, self.size // 2) for one in halves) + encoded(
            secret.a, self.size
        )
        return self.save_public(secret) + own + w

    def load_public(self, encoded: bytes) -> Key:
        e0_size = 0 if self.variant == "trapdoor" else self.short + 1
        *numbers, extra = cut(encoded, *[self.size] * 3, e0_size, self.extra_size)
        n, h_inverse, x, e0 = map(number, numbers)
        if n.nbits() != 8 * self.size or n.gcd(h_inverse) != 1:
            raise ValueError("the key is damaged")
        return Key(n, h_inverse.inverse_mod(n), x, e0 or None, extra)

    def load_secret(self, encoded: bytes) -> Key:
        sizes = (*[self.size // 2] * 3, self.size, (self.short + 1) * (self.variant == "trapdoor"))
        _, p, q, a, w = map(number, cut(encoded[-sum(sizes) :], *sizes))
        return replace(self.load_public(encoded[: -sum(sizes)]), p=p, q=q, a=a, w=w)


class Online(CramerShoup):
    """Section 5's variation, in which the signer has the trapdoor."""

    name = "cramer-shoup-online"

    def prepare_sign(self, secret: Key) -> None:
        (e, as_signed), logarithm = self.new_e(secret), self.draw(1, self.s)
        alpha = self.H(self.compressed(logarithm * self.g1))
        self.tokens = [(as_signed + self.root(secret, e, alpha), logarithm)]

    def sign(self, secret: Key, message: bytes) -> bytes:
        start, logarithm = self.tokens.pop()
        t = (logarithm - secret.w * self.H(message)) % self.s
        return start + encoded(t, (self.s.nbits() + 7) // 8)
