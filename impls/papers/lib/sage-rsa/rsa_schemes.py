"""Figures 3.4 to 3.7. A block y is a string of 0s and 1s."""

from typing import Any

import rsa_hashes
from rsa_keys import Key, RsaKeys
from sage.all import ZZ
from sigbench_driver import Signed, Verdict


def as_bits(octets: bytes) -> str:
    return "".join(f"{octet:08b}" for octet in octets)


def pkcs1_padding(hash_name: str, ell: int, bits: int) -> str:
    n = 8 * ((bits + 7) // 8)
    ID_H = as_bits(rsa_hashes.digest_info_prefix(hash_name, ell // 8))
    nu = n - ell - len(ID_H) - 23
    return "0" * 15 + "1" * nu + "0" * 8 + ID_H


def xor_b(nibble: str) -> str:
    return f"{int(nibble, 2) ^ 0xB:04b}"


class HashAndSign(RsaKeys):
    def __init__(self, **parameters: Any) -> None:
        super().__init__(**parameters)
        self.bits, self.hash, length = (parameters[k] for k in ("bits", "hash", "hash_bits"))
        self.ell = 8 * ((self.bits + 15) // 16) if length == "half" else length
        self.size = (self.bits + 7) // 8
        self.ID_H = as_bits(bytes([rsa_hashes.TRAILER_BYTES[self.hash], 0xCC]))

    def H(self, m: bytes) -> str:
        return as_bits(rsa_hashes.compute(self.hash, self.ell // 8, m))

    def root(self, key: Key, y: str) -> Any:
        return ZZ(y, 2).powermod(key.d, key.N)

    def octets(self, sigma: Any) -> bytes:
        return int(sigma).to_bytes(self.size, "big")

    def power(self, key: Key, signature: bytes) -> Any:
        """0, which is no block, for a malformed signature."""
        sigma = ZZ(int.from_bytes(signature, "big"))
        return sigma.powermod(key.e, key.N) if len(signature) == self.size and sigma < key.N else 0

    def framed(self, more: str, body: str) -> str:
        """PAD_L, then the body. The figures give it in whole nibbles; this is for any length."""
        padding = "01" + more + "0" * (self.bits - len(body) - 4) + "1"
        y = padding + body
        for i in range(4, len(padding), 4):
            y = y[:i] + xor_b(y[i : i + 4]) + y[i + 4 :]
        return str(y)


class Pkcs1v15(HashAndSign):
    name = "rsa-pkcs1v15"

    def block(self, m: bytes) -> str:
        return pkcs1_padding(self.hash, self.ell, self.bits) + self.H(m)

    def sign(self, secret: Key, message: bytes) -> bytes:
        return self.octets(self.root(secret, self.block(message)))

    def verify(self, public: Key, message: bytes, signature: bytes) -> bool:
        return bool(self.power(public, signature) == ZZ(self.block(message), 2))


class X931(HashAndSign):
    """With the two steps of the standard that Figure 3.5 leaves out."""

    name = "rsa-x931"

    def block(self, m: bytes) -> str:
        return self.framed("1", self.H(m) + self.ID_H)

    def sign(self, secret: Key, message: bytes) -> bytes:
        sigma = self.root(secret, self.block(message))
        return self.octets(min(sigma, secret.N - sigma))

    def verify(self, public: Key, message: bytes, signature: bytes) -> bool:
        t = self.power(public, signature)
        return bool((t if t % 16 == 12 else public.N - t) == ZZ(self.block(message), 2))


class Iso9796(HashAndSign):
    name = "rsa-iso9796"
    extra_operations = ("unrecovered_part", "sign_digest")

    def __init__(self, **parameters: Any) -> None:
        super().__init__(**parameters)
        self.PAD_R = "10111100" if parameters["trailer"] == "implicit" else self.ID_H
        self.capacity = (self.bits - self.ell - len(self.PAD_R) - 4) // 8

    def block(self, m: bytes, z: str, PAD_R: str) -> str:
        m_1, m_2 = m[: self.capacity], m[self.capacity :]
        return self.framed("1" if m_2 else "0", as_bits(m_1) + z + PAD_R)

    def sign(self, secret: Key, message: bytes) -> Signed:
        y = self.block(message, self.H(message), self.PAD_R)
        return Signed(self.octets(self.root(secret, y)), message=message[self.capacity :])

    def parse(self, y: str) -> bytes:
        """m_1, if y is a block at all."""
        i = 0
        while "1" not in y[3 : i + 4] and i + 8 <= len(y):
            i += 4
            y = y[:i] + xor_b(y[i : i + 4]) + y[i + 4 :]
        m_1 = y[y.find("1", 3) + 1 : -self.ell - len(self.PAD_R)]
        return int("0" + m_1, 2).to_bytes((len(m_1) + 7) // 8, "big")

    def verify(self, public: Key, message: bytes, signature: bytes) -> Verdict:
        y = f"{int(self.power(public, signature)):0{self.bits}b}"
        m = self.parse(y) + message
        valid = y == self.block(m, self.H(m), self.PAD_R)
        return Verdict(valid, message=m if valid else None)

    def unrecovered_part(self, public_key: Key, message: bytes) -> dict[str, bytes]:
        return {"message": message[self.capacity :]}

    def sign_digest(
        self, secret_key: Key, message: bytes, digest: bytes, trailer: bytes
    ) -> dict[str, bytes]:
        y = self.block(message, as_bits(digest), as_bits(trailer))
        return {"signature": self.octets(self.root(secret_key, y))}
