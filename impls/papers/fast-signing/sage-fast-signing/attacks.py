"""Section 3.3, and where else it leads. These see a public key and signatures, and nothing more."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from aggregates import MAPPING, SIGNATURE
from pqntrusign import N, Rq, centred, p, q
from sage.all import GF, ZZ, matrix, prod, vector
from sigbench_driver import Attack
from tabled import KAPPA, FaasNtru, ScraNtru, ScraRsa

# An aggregate is a sum over the integers, and is less than half of this prime in size.
FIELD = GF(8388593)
PAPER_FAAS: dict[str, Any] = {"b": 8, "L": 32, "k": 32, "t": 256}

Signed = Sequence[tuple[bytes, bytes]]


def coefficients(encoded: bytes) -> list[int]:
    """Of an aggregate s. The scheme's own decoder is too slow for thousands."""
    return list(
        map(int, np.frombuffer(encoded, np.uint8).reshape(N, 3) @ (1, 1 << 8, 1 << 16) - (1 << 23))
    )


def solved(rows: Sequence[Counter[int]], sums: Sequence[bytes], unknowns: int) -> dict[int, Any]:
    """One solution of the equations that sums of unknown vectors give. What it leaves out is 0."""
    system = matrix(FIELD, len(rows), unknowns + N)
    for i, (row, s) in enumerate(zip(rows, sums, strict=True)):
        for j, value in (*row.items(), *enumerate(coefficients(s), unknowns)):
            system[i, j] = value
    system.echelonize()
    table = system.matrix_from_columns(range(unknowns, unknowns + N))
    return {pivot: table.row(i) for i, pivot in enumerate(system.pivots())}


def predicted(table: dict[int, Any], row: Counter[int]) -> Any:
    total = sum((times * table[j] for j, times in row.items() if j in table), vector(FIELD, N))
    return vector(ZZ, [value.lift_centered() for value in total])


class ScraNtruRecovery(Attack):
    """Each field can be shifted, by constants that add up to 0. Any such table signs."""

    name = "scra-ntru-recovery"

    def forgeries(self, public_key: bytes, signed: Signed, targets: list[bytes]) -> Iterator[bytes]:
        scra, r = ScraNtru(**self.parameters), bytes(KAPPA)
        rows = [Counter(scra.fields(m, signature[:KAPPA])) for m, signature in signed]
        table = solved(rows, [signature[KAPPA:] for _, signature in signed], scra.indexes)
        self.counts["rank"] = len(table)
        for m in targets:
            yield r + scra.ASig.encode(
                SIGNATURE, scra.L, predicted(table, Counter(scra.fields(m, r)))
            )


class ScraRsaForgery(Attack):
    """Equations that hold modulo e are enough: the e-th power of a table's entry is public."""

    name = "scra-rsa-forgery"

    def forgeries(self, public_key: bytes, signed: Signed, targets: list[bytes]) -> Iterator[bytes]:
        scra, r = ScraRsa(**self.parameters, bits=1024), bytes(KAPPA)
        key = scra.load_public(public_key)
        n, e = key.PK.N, key.PK.e

        def row(m: bytes, r: bytes) -> Any:
            return vector(ZZ, scra.indexes, dict.fromkeys(scra.fields(m, r), 1), sparse=False)

        A = matrix(ZZ, [row(m, signature[:KAPPA]) for m, signature in signed])
        known = [ZZ(int.from_bytes(signature[KAPPA:], "big")) for _, signature in signed]
        known += [scra.index_mapping(key, i) for i in range(scra.indexes)]
        modulo_e = A.change_ring(GF(e))
        self.counts["rank"] = int(modulo_e.rank())
        for m in targets:
            try:
                c = modulo_e.solve_left(row(m, r)).change_ring(ZZ)
            except ValueError:
                yield b""
                continue
            exponents = [*c, *((row(m, r) - c * A) / e).change_ring(ZZ)]
            s = prod(x.powermod(y, n) for x, y in zip(known, exponents, strict=True)) % n
            yield r + scra.ASig.encode(SIGNATURE, scra.L, s)


class FaasNtruRecovery(Attack):
    """The masks are secret, but u is their sum, so s is linear in u and the public indexes."""

    name = "faas-ntru-recovery"

    def forgeries(self, public_key: bytes, signed: Signed, targets: list[bytes]) -> Iterator[bytes]:
        faas = FaasNtru(**PAPER_FAAS)

        def row(m: bytes, u: bytes) -> Counter[int]:
            return Counter(faas.starred(m, u)) + Counter(dict(enumerate(u, faas.indexes)))

        rows = [row(m, signature[: 2 * N]) for m, signature in signed]
        table = solved(rows, [signature[2 * N :] for _, signature in signed], faas.indexes + 2 * N)
        self.counts["rank"] = len(table)
        u = signed[0][1][: 2 * N]
        for m in targets:
            yield u + faas.ASig.encode(SIGNATURE, faas.k + faas.L, predicted(table, row(m, u)))


class FaasNtruKeyless(Attack):
    """q is odd, so adding it to a coefficient of s mends its parity, and is 0 modulo q."""

    name = "faas-ntru-keyless"

    def forgeries(self, public_key: bytes, signed: Signed, targets: list[bytes]) -> Iterator[bytes]:
        faas = FaasNtru(**PAPER_FAAS)
        key, u = faas.load_public(public_key), faas.ASig.encode(MAPPING, faas.k, [0] * 2 * N)
        for m in targets:
            wanted: Any = sum(faas.index_mapping(key, i) for i in faas.starred(m, u))
            s = centred(Rq([c % p for c in wanted[:N]]) * key.PK.h)
            s += q * vector(ZZ, [c % p for c in s - wanted[N:]])
            yield u + faas.ASig.encode(SIGNATURE, faas.k + faas.L, s)
