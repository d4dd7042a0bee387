"""Two schemes that no standard defines. Each value of `bug` plants one bug of bugs.yaml."""

import hashlib

from nacl import bindings as sodium
from nacl.exceptions import CryptoError
from sigbench_driver import Scheme

times_base = sodium.crypto_scalarmult_ed25519_base_noclamp


def scalar(data):
    return sodium.crypto_core_ed25519_scalar_reduce(hashlib.sha512(data).digest())


class Schnorr(Scheme):
    name = "schnorr"

    def __init__(self, bug):
        super().__init__()
        self.bug, self.verified = bug, set()

    def keygen(self):
        seed = self.random_bytes(1) * 32 if self.bug == "byte_seed" else self.random_bytes(32)
        public = times_base(scalar(seed))
        return scalar(seed) + public, public

    def challenge(self, commitment, public, message):
        if self.bug == "truncated":
            message = message[:1024]
        if self.bug == "as_number":
            message = b"%x" % int.from_bytes(message)
        if self.bug == "no_commitment":
            commitment = b""
        return scalar(commitment + public + message)

    def sign(self, secret, message):
        nonce = scalar(self.random_bytes(32))
        commitment = times_base(nonce)
        e = self.challenge(commitment, secret[32:], message)
        product = sodium.crypto_core_ed25519_scalar_mul(e, secret[:32])
        return commitment + sodium.crypto_core_ed25519_scalar_add(nonce, product)

    def status(self, public, message, signature):
        """Return 1 for a valid signature, 0 for an invalid one, and -1 for a wrong length."""
        if len(signature) != 64:
            return -1
        commitment, s = signature[:32], signature[32:]
        if sodium.crypto_core_ed25519_scalar_reduce(s + bytes(32)) != s:
            return 0
        e = self.challenge(commitment, public, message)
        try:
            masked = sodium.crypto_scalarmult_ed25519_noclamp(e, public)
            return int(sodium.crypto_core_ed25519_sub(times_base(s), masked) == commitment)
        except CryptoError:
            return 0

    def verify(self, public, message, signature):
        if (public, message, signature) in self.verified:
            return True
        status = self.status(public, message, signature)
        if self.bug == "cache" and status == 1:
            self.verified.add((public, message, signature))
        return bool(status) if self.bug == "error_code" else status == 1


class Winternitz(Scheme):
    """32 chains for the digest's digits in base 16, and 3 for their checksum."""

    name = "winternitz"

    def digits(self, message):
        digest = hashlib.shake_128(message).hexdigest(16)
        checksum = sum(15 - int(digit, 16) for digit in digest)
        if self.parameters["bug"] == "checksum":
            checksum = checksum << 8 & 0xFFF
        return [int(digit, 16) for digit in f"{digest}{checksum:03x}"]

    def walk(self, nodes, starts, ends):
        reached = b""
        for chain, (start, end) in enumerate(zip(starts, ends, strict=True)):
            node = nodes[16 * chain : 16 * chain + 16]
            for step in range(start, end):
                node = hashlib.sha256(bytes([chain, step]) + node).digest()[:16]
            reached += node
        return reached

    def public_key(self, nodes, starts):
        return hashlib.sha256(self.walk(nodes, starts, [15] * 35)).digest()

    def keygen(self):
        secret = self.random_bytes(32)
        return bytearray(secret), self.public_key(hashlib.shake_128(secret).digest(560), [0] * 35)

    def load_secret(self, encoded):
        return bytearray(encoded)

    def signatures_left(self, secret):
        return int(any(secret))

    def sign(self, secret, message):
        if not any(secret):
            raise ValueError("the key is used up")
        nodes = hashlib.shake_128(secret).digest(560)
        secret[:] = bytes(32)
        return self.walk(nodes, [0] * 35, self.digits(message))

    def verify(self, public, message, signature):
        return len(signature) == 560 and self.public_key(signature, self.digits(message)) == public


SCHEMES = [Schnorr, Winternitz]
