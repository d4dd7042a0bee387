"""Table 2.3: Algorithms 4 and 5."""

import hmac
from typing import Any

from nodes import Protocol, Reader
from p192_group import POINT, SCALAR, G, H, Rejected, encode, number, octets, q, x_of
from sage.crypto.mq.rijndael_gf import RijndaelGF

TAG = 32


def aes_ctr(key: bytes, text: bytes) -> bytes:
    aes = RijndaelGF(4, 4)
    blocks = (aes.encrypt(f"{i:032x}", key.hex()) for i in range((len(text) + 15) // 16))
    return bytes(a ^ b for a, b in zip(text, bytes.fromhex("".join(blocks)), strict=False))


class Integrated(Protocol):
    mutual = False

    def send(self, Q_b: Any, m: bytes) -> bytes:
        raise NotImplementedError

    def receive(self, received: Reader) -> bytes:
        raise NotImplementedError

    def turn(self, received: Reader | None, message: bytes) -> dict[str, Any]:
        if not self.node.initiates:
            if received is None or not received.rest:
                return {"sent": self.credential()}
            return {"result": self.receive(received)}
        if received is None and self.introducing:
            return {"sent": b""}
        received = received or Reader(b"")
        Q_b = self.peer_key(received)
        received.finish()
        return {"sent": self.send(Q_b, message)}


class Ecies(Integrated):
    name = "ecies"

    def send(self, Q_b: Any, m: bytes) -> bytes:
        _, P_a, Z = self.ephemeral(Q_b)
        keys = H(x_of(Z), self.node.ID)
        c = aes_ctr(keys[:16], m)
        return encode(P_a) + c + hmac.digest(keys[16:], c + self.kept["ID"], "sha256")

    def receive(self, received: Reader) -> bytes:
        size = len(received.rest) - POINT - TAG
        P_a, c, d = received.point(), received.take(size), received.take(TAG)
        keys = H(x_of(self.node.x * P_a), self.node.peers[0])
        if d != hmac.digest(keys[16:], c + self.node.ID, "sha256"):
            raise Rejected
        return aes_ctr(keys[:16], c)


class Signcryption(Integrated):
    name = "signcryption"
    sends_point = False

    def send(self, Q_b: Any, m: bytes) -> bytes:
        p_a, _, Z = self.ephemeral(Q_b)
        keys = H(x_of(Z))
        r = H(keys[16:], m)
        s = p_a / (number(r[:SCALAR]) + self.node.x) % q
        return self.credential() + aes_ctr(keys[:16], m) + r + octets(s)

    def receive(self, received: Reader) -> bytes:
        Q_a = self.peer_key(received)
        c = received.take(len(received.rest) - TAG - SCALAR)
        r, s = received.take(TAG), number(received.take(SCALAR))
        keys = H(x_of(s * self.node.x % q * (Q_a + number(r[:SCALAR]) * G)))
        m = aes_ctr(keys[:16], c)
        if s >= q or H(keys[16:], m) != r:
            raise Rejected
        return m
