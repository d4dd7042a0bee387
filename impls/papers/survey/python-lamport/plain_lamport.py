"""Lamport in plain Python, as section 5.1 of Lin, Tan, Pan and Xie describes it."""

from lamport_keys import LamportKeys, Pairs


class Lamport(LamportKeys):
    def keygen(self) -> tuple[Pairs, Pairs]:
        draw, size = self.random_bytes, self.size
        secret = [(draw(size), draw(size)) for _ in range(self.bits)]
        return secret, [(self.hash(zero).digest(), self.hash(one).digest()) for zero, one in secret]

    def pick(self, pairs: Pairs, message: bytes) -> list[bytes]:
        bits = f"{int.from_bytes(self.hash(message).digest(), 'big'):0{self.bits}b}"
        return [pair[bit == "1"] for pair, bit in zip(pairs, bits, strict=True)]

    def sign(self, secret: Pairs, message: bytes) -> bytes:
        signature = b"".join(self.pick(secret, message))
        secret.clear()
        return signature

    def verify(self, public: Pairs, message: bytes, signature: bytes) -> bool:
        if len(signature) != self.bits * self.size:
            return False
        return [self.hash(x).digest() for x in self.split(signature)] == self.pick(public, message)


SCHEMES = [Lamport]
