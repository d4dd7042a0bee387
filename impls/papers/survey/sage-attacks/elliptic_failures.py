"""Algorithms 4 and 6."""

from collections.abc import Iterator
from typing import Any

import standard_encodings as encodings
from ecdsa_prototype import Ecdsa
from ed25519_prototype import B, L, Point, add, decode, encode, expand, hash_to_scalar, multiply
from sage.all import GF, ZZ
from sigbench_driver import Demonstration


class StaticNonceEcdsa(Ecdsa):
    k: Any = None

    def random_scalar(self) -> Any:
        return self.k or super().random_scalar()


class ReusedNonce(Demonstration):
    name = "ecdsa-nonce-reuse"

    def demonstrate(self) -> dict[str, bytes]:
        victim, ecdsa = StaticNonceEcdsa("p256", "sha256"), Ecdsa("p256", "sha256")
        victim.random_bytes = ecdsa.random_bytes = self.random_bytes
        secret, Q = victim.keygen()
        victim.k = victim.random_scalar()

        def observe(message: bytes) -> tuple[Any, ...]:
            r, s = encodings.decode_dsa_signature(
                victim.sign(secret, self.ask_victim(message))
            ) or (0, 0)
            return tuple(
                map(GF(ecdsa.curve.n, proof=False), (ecdsa.hash_to_integer(message), r, s))
            )

        (z1, r, s1), (z2, _, s2) = observe(b"a first game"), observe(b"a second game")
        k = (z1 - z2) / (s1 - s2)
        dA = (s1 * k - z1) / r
        return self.forgery(ecdsa.save_public(Q), self.target, ecdsa.sign(ZZ(dA), self.target))


class FaultyEd25519(Demonstration):
    name = "ed25519-fault"

    def victim(self, M: bytes) -> tuple[bytes, bytes, int, int]:
        """A, R, S, and the S' of a second signing in which one byte of h is changed."""
        key = expand(self.random_bytes(32))
        r = hash_to_scalar(key.prefix, M)
        R = encode(multiply(r, B))
        h = hash_to_scalar(R, key.A, self.ask_victim(M))
        position, error = self.random_bytes(2)
        faulty = hash_to_scalar(R, key.A, self.ask_victim(M)) ^ (1 + error % 255) << 8 * (
            position % 32
        )
        return key.A, R, (r + h * key.s) % L, (r + faulty * key.s) % L

    def candidates(self, h: int, A: Point) -> Iterator[tuple[int, Point]]:
        """Each h', with (h - h')·A. The paper multiplies for each; additions give the same."""
        step = A
        for i in range(32):
            multiples = [multiply(0, A)]
            for _ in range(256):
                multiples.append(add(multiples[-1], step))
            for e in range(1, 256):
                other = e << 8 * i ^ h
                difference = (h - other) >> 8 * i
                x, y = multiples[abs(difference)]
                yield other, (x if difference > 0 else -x, y)
            step = multiples[256]

    def recover(self, h: int, A: Point, S: int, faulty_S: int) -> int:
        wanted = multiply((S - faulty_S) % L, B)
        for other, point in self.candidates(h, A):
            self.counts["guesses"] += 1
            if point == wanted:
                a = (S - faulty_S) * pow(h - other, -1, L) % L
                if multiply(a, B) == A:
                    return a
        raise ValueError("no fault in one byte explains the two signatures")

    def demonstrate(self) -> dict[str, bytes]:
        M = b"a harmless message"
        A, R, S, faulty_S = self.victim(M)
        point = decode(A)
        assert point is not None
        a = self.recover(hash_to_scalar(R, A, M), point, S, faulty_S)
        # The secret prefix is still unknown, but no verifier can tell a random r from the true.
        r = hash_to_scalar(self.random_bytes(64))
        R = encode(multiply(r, B))
        S = (r + hash_to_scalar(R, A, self.target) * a) % L
        public_key = encodings.encode_ed25519_public(A)
        return self.forgery(public_key, self.target, R + S.to_bytes(32, "little"))
