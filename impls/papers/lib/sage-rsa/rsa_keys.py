"""GenRSA, as in section 3.4, with the exponents of section 5.1."""

from typing import Any, NamedTuple

import standard_encodings as encodings
from sage.all import ZZ, gcd, prod
from sigbench_driver import Scheme


class Key(NamedTuple):
    N: Any
    e: Any
    d: Any = None
    primes: tuple[Any, ...] = ()


def draw(scheme: Scheme, low: Any, high: Any) -> Any:
    drawn = ZZ(scheme.random_bytes(ZZ(high).nbits() // 8 + 16).hex(), 16)
    return low + drawn % (high - low)


class RsaKeys(Scheme):
    def draw(self, low: Any, high: Any) -> Any:
        return draw(self, low, high)

    def prime(self, bits: int, k: int) -> Any:
        """So large that k such primes lose no bit in their product."""
        least = (ZZ(2) ** (k * bits - 1)).nth_root(k, truncate_mode=True)[0]
        while (p := self.draw(least, 2**bits).next_probable_prime()) >= 2**bits:
            pass
        return p

    def gen_rsa(self, sizes: list[int], exponent: int | str) -> Key:
        e = self.prime(sum(sizes) // 4, 1) if exponent == "quarter" else exponent
        primes: list[Any] = []
        while len(primes) < len(sizes):
            p = self.prime(sizes[len(primes)], len(sizes))
            if p not in primes and (exponent == "full" or gcd(e, p - 1) == 1):
                primes.append(p)
        phi = prod(p - 1 for p in primes)
        if exponent == "full":
            while gcd(e := self.draw(3, phi), phi) != 1:
                pass
        return Key(prod(primes), ZZ(e), ZZ(e).inverse_mod(phi), tuple(primes))

    def keygen(self) -> tuple[Key, Key]:
        bits, sizes = self.parameters["bits"], self.parameters["primes"]
        if sizes == 3:
            sizes = [bits // 4, (bits + 1) // 4, bits - bits // 4 - (bits + 1) // 4]
        elif isinstance(sizes, int):
            sizes = [(bits + i) // sizes for i in range(sizes)]
        key = self.gen_rsa(sizes, self.parameters["e"])
        return key, key

    def _fitting(self, key: Key) -> Key:
        if key.N.nbits() != (bits := self.parameters["bits"]):
            raise ValueError(f"the key has bits={key.N.nbits()}, but the case has bits={bits}")
        return key

    def load_secret(self, encoded: bytes) -> Key:
        N, e, d, primes = encodings.decode_rsa_secret(encoded)
        return self._fitting(Key(ZZ(N), ZZ(e), ZZ(d), tuple(map(ZZ, primes))))

    def load_public(self, encoded: bytes) -> Key:
        return self._fitting(Key(*map(ZZ, encodings.decode_rsa_public(encoded))))

    def save_secret(self, secret: Key) -> bytes:
        N, e, d = map(int, secret[:3])
        return encodings.encode_rsa_secret(N, e, d, list(map(int, secret.primes)))

    def save_public(self, public: Key) -> bytes:
        return encodings.encode_rsa_public(int(public.N), int(public.e))

    def bare_public_size(self, public: Key) -> int:
        return encodings.bare_public_size(self.save_public(public))
