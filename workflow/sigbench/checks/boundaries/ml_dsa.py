"""ML-DSA, as verified in FIPS 204, algorithms 3, 8 and 21.

The cases have a key with t1 = 0. The commitment that the verifier computes then does not depend on
the challenge, so any z and any hints can be signed without a secret.
"""

import hashlib
import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from . import der
from . import ml_dsa_ring as ring
from .ml_dsa_ring import DEGREE, Polynomials, Q
from .standard import (
    Boundary,
    Parameters,
    Signed,
    Validity,
    fixed_bytes,
    has_header,
    replacing,
    with_byte,
    with_flip,
)

SEED_BYTES, T1_BITS = 32, 10

# For each polynomial, the positions of its hints.
Hints = list[list[int]]


@dataclass(frozen=True)
class MlDsa:
    # The parameters of table 1. The matrix has k rows and l columns.
    rows: int
    columns: int
    tau: int
    beta: int
    gamma1: int
    gamma2: int
    omega: int
    challenge_bytes: int
    # The last arc of its object identifier (RFC 9881).
    arc: int
    # What precedes the message: an empty context string, or nothing for the internal interface.
    prefix: bytes = b""
    # What precedes the key.
    header: bytes = b""

    @property
    def title(self) -> str:
        return f"ML-DSA-{self.rows}{self.columns}{'' if self.prefix else ' (internal)'}"

    @property
    def key_bytes(self) -> int:
        return SEED_BYTES + self.rows * DEGREE * T1_BITS // 8

    @property
    def z_bits(self) -> int:
        return self.gamma1.bit_length()

    @property
    def hints_start(self) -> int:
        return self.challenge_bytes + self.columns * DEGREE * self.z_bits // 8

    @property
    def signature_bytes(self) -> int:
        return self.hints_start + self.omega + self.rows

    def _z_of(self, signature: bytes) -> Polynomials:
        packed = signature[self.challenge_bytes : self.hints_start]
        return self.gamma1 - ring.unpack(packed, self.z_bits)

    def _pack_hints(self, hints: Hints) -> bytes:
        """HintBitPack (algorithm 20), which here keeps any order and any repetition."""
        positions = bytes(itertools.chain(*hints))[: self.omega].ljust(self.omega, b"\0")
        return positions + bytes(itertools.accumulate(map(len, hints)))

    def _hints_of(self, signature: bytes) -> Hints | None:
        """Decode the hints. Return None unless they are in their one valid encoding."""
        packed = signature[self.hints_start :]
        ends = [0, *packed[self.omega :]]
        if ends != sorted(ends) or ends[-1] > self.omega:
            return None
        hints = [sorted(set(packed[start:end])) for start, end in itertools.pairwise(ends)]
        return hints if self._pack_hints(hints) == packed else None

    def _product(self, key: bytes, z: Polynomials) -> Polynomials:
        """Return the NTT of Az. Most cases have a single polynomial that is not zero."""
        matrix, used = ring.expand_matrix(key[:SEED_BYTES], self.rows, self.columns), z.any(axis=1)
        product: Polynomials = (matrix[:, used] * ring.ntt(z[used])).sum(axis=1)
        return product

    def _challenge(self, key: bytes, message: bytes, w_ntt: Polynomials, hints: Hints) -> bytes:
        w1 = ring.use_hints(ring.inverse_ntt(w_ntt), hints, self.gamma2)
        packed = ring.pack(w1, ((Q - 1) // (2 * self.gamma2) - 1).bit_length())
        mu = hashlib.shake_256(hashlib.shake_256(key).digest(64) + self.prefix + message).digest(64)
        return hashlib.shake_256(mu + packed).digest(self.challenge_bytes)

    def _sign(self, message: bytes, z: Polynomials, hints: Hints) -> Signed:
        key = fixed_bytes("matrix", SEED_BYTES).ljust(self.key_bytes, b"\0")
        challenge = self._challenge(key, message, self._product(key, z), hints)
        signature = challenge + ring.pack(self.gamma1 - z, self.z_bits) + self._pack_hints(hints)
        return Signed(self.header + key, message, signature)

    def is_well_formed(self, signed: Signed) -> bool:
        return (
            len(signed.signature) == self.signature_bytes
            and self._hints_of(signed.signature) is not None
            and int(abs(self._z_of(signed.signature)).max()) < self.gamma1 - self.beta
        )

    def verifies(self, signed: Signed) -> bool:
        if not self.is_well_formed(signed):
            return False
        key, challenge = signed.public[len(self.header) :], signed.signature[: self.challenge_bytes]
        t1 = ring.ntt(ring.unpack(key[SEED_BYTES:], T1_BITS) << ring.DROPPED_BITS)
        c = ring.ntt(ring.sample_in_ball(challenge, self.tau))
        w_ntt = self._product(key, self._z_of(signed.signature)) - c * t1
        hints = self._hints_of(signed.signature) or []
        return challenge == self._challenge(key, signed.message, w_ntt, hints)

    def _ordinary_z(self) -> Polynomials:
        """Return a z that is spread over half of its range."""
        packed = fixed_bytes("z", self.hints_start - self.challenge_bytes)
        return (self.gamma1 - ring.unpack(packed, self.z_bits)) // 2

    def _ordinary_hints(self) -> Hints:
        return [[1 + row, 100 + row, 200 + row] for row in range(self.rows)]

    def control(self, message: bytes) -> Signed:
        return self._sign(message, self._ordinary_z(), self._ordinary_hints())

    def chosen_key_cases(self, message: bytes) -> list[Boundary]:
        control = self.control(message)
        near_misses = {
            f"a challenge wrong in its {name} byte only": with_flip(control.signature, position)
            for name, position in (("first", 0), ("last", self.challenge_bytes - 1))
        }
        return [
            *self._norm_cases(message),
            *self._hint_cases(message),
            *replacing(control, Validity.INVALID, near_misses),
        ]

    def _norm_cases(self, message: bytes) -> Iterator[Boundary]:
        bound, hints = self.gamma1 - self.beta, self._ordinary_hints()
        for name, value in (("gamma1 - beta - 1", bound - 1), ("-(gamma1 - beta - 1)", 1 - bound)):
            z = self._ordinary_z()
            z[:, [0, -1]] = value
            yield Boundary(f"z = {name}", self._sign(message, z, hints), Validity.VALID)
        outside = [
            (column, position, name, value)
            for column in range(self.columns)
            for position in (0, DEGREE - 1)
            for name, value in (("gamma1 - beta", bound), ("-(gamma1 - beta)", -bound))
        ]
        outside += [(0, 101, "gamma1", self.gamma1), (0, 102, "-(gamma1 - 1)", 1 - self.gamma1)]
        for column, position, name, value in outside:
            z = np.zeros((self.columns, DEGREE), np.int64)
            z[column, position] = value
            signed = self._sign(message, z, hints)
            yield Boundary(f"z[{column}][{position}] = {name}", signed, Validity.INVALID)

    def _hint_cases(self, message: bytes) -> Iterator[Boundary]:
        z, omega = self._ordinary_z(), self.omega
        between: Hints = [[] for _ in range(self.rows - 2)]
        valid = {
            "no hints": (z, [[], *between, []]),
            "omega hints in the first polynomial": (z, [list(range(omega)), *between, []]),
            "omega hints in the last polynomial": (z, [[], *between, list(range(omega))]),
            "hints at positions 0 and 255": (z, [[0, DEGREE - 1]] * self.rows),
            "hints where the low bits are 0": (0 * z, self._ordinary_hints()),
        }
        for name, (response, hints) in valid.items():
            yield Boundary(name, self._sign(message, response, hints), Validity.VALID)
        # A verifier that reads one position too many takes the first count for that position.
        too_many = self._sign(message, z, [list(range(omega - 1)), *between, [0, omega - 1]])
        yield Boundary("omega + 1 hints", too_many, Validity.INVALID)
        # With its count one less, the only hint looks like padding.
        single = self._sign(message, z, [[], *between[1:], [0], []])
        falling = {"a count of hints that falls": with_byte(single.signature, -1, 0)}
        yield from replacing(single, Validity.SECOND_ENCODING, falling)

    def derived_cases(self, valid: Signed) -> list[Boundary]:
        signature, hints = valid.signature, self._hints_of(valid.signature) or []
        head, count = signature[: self.hints_start], signature[-1]
        second = {"a byte after the hints": signature + bytes(1)}
        rows = [row for row, positions in enumerate(hints) if len(positions) > 1]
        for row in rows[:1] + rows[-1:]:
            before, own, after = hints[:row], hints[row], hints[row + 1 :]
            changed = {f"unordered hints in polynomial {row}": [*own[:-2], own[-1], own[-2]]}
            if count < self.omega:
                changed[f"a repeated hint in polynomial {row}"] = [own[0], *own]
            for name, positions in changed.items():
                second[name] = head + self._pack_hints([*before, positions, *after])
        if count < self.omega:
            for name, position in (("first", count), ("last", self.omega - 1)):
                second[f"hint padding with a {name} byte of 1"] = with_byte(
                    signature, self.hints_start + position, 1
                )
        overlong = {
            "255 hints in the first polynomial": with_byte(signature, -self.rows, 255),
            "255 hints in all": with_byte(signature, -1, 255),
        }
        return [
            *replacing(valid, Validity.INVALID, overlong),
            *replacing(valid, Validity.SECOND_ENCODING, second),
        ]


PARAMETER_SETS = (
    MlDsa(4, 4, 39, 78, 1 << 17, (Q - 1) // 88, 80, 32, arc=17),
    MlDsa(6, 5, 49, 196, 1 << 19, (Q - 1) // 32, 55, 48, arc=18),
    MlDsa(8, 7, 60, 120, 1 << 19, (Q - 1) // 32, 75, 64, arc=19),
)


def candidates(signed: Signed, _: Parameters) -> Iterator[MlDsa]:
    """Yield each variant of ML-DSA that the key could belong to."""
    for variant in PARAMETER_SETS:
        identifier = bytes.fromhex("6086480165030403") + bytes([variant.arc])
        for header in (
            der.key_header(der.element(der.IDENTIFIER, identifier), variant.key_bytes),
            b"",
        ):
            if has_header(signed.public, header, variant.key_bytes):
                for prefix in (bytes(2), b""):
                    yield replace(variant, prefix=prefix, header=header)
