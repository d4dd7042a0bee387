import hashlib

from faulty import Faulty
from schnorr import P, Schnorr, number, power
from sigbench_driver import Signed, Verdict


class Once(Schnorr):
    name = "toy-once"

    def load_secret(self, encoded):
        return bytearray(encoded)

    def keygen(self):
        secret, public = super().keygen()
        return bytearray(secret + b"\0"), public

    def signatures_left(self, secret):
        return 1 - secret[-1]

    def sign(self, secret, message):
        secret[-1] = 1 - self.parameters["forgets"]
        return super().sign(secret[:32], message)


class Evolving(Once):
    name = "toy-evolving"

    def signatures_left(self, secret):
        return None

    def updates_left(self, secret):
        return 200 - secret[-1]

    def update(self, secret):
        power(2, number(secret[:32]))
        secret[-1] += 1

    def sign(self, secret, message):
        period = bytes(secret[-1:])
        return Signed(period + Schnorr.sign(self, secret[:32], period + message), period[0])

    def verify(self, public, message, signature):
        valid = super().verify(public, signature[:1] + message, signature[1:])
        return Verdict(valid, signature[0] if valid else None)


class Recovering(Schnorr):
    name = "toy-recovering"

    def sign(self, secret, message):
        return Signed(super().sign(secret, message) + message[:40], message=message[40:])

    def verify(self, public, message, signature):
        whole = signature[64:] + message
        return Verdict(super().verify(public, whole, signature[:64]), message=whole)


class KeyExchange(Schnorr):
    name = "toy-dh"
    extra_operations = ("derive",)

    def derive(self, secret_key, public_key):
        shared = power(number(public_key), number(secret_key))
        return {"shared_secret": bytes(32) if self.parameters["constant"] else shared}


class Encryption(Schnorr):
    name = "toy-encryption"
    extra_operations = ("encrypt", "decrypt")

    def _mask(self, shared, text):
        pad = hashlib.shake_128(shared).digest(len(text))
        return bytes(a ^ b for a, b in zip(text, pad, strict=True))

    def encrypt(self, public_key, message):
        nonce = number(self.random_bytes(32)) % P
        shared = power(number(public_key), nonce)
        tag = hashlib.sha256(shared + message).digest()
        return {"ciphertext": power(2, nonce) + tag + self._mask(shared, message)}

    def decrypt(self, secret_key, ciphertext):
        shared = power(number(ciphertext[:32]), number(secret_key))
        message = self._mask(shared, ciphertext[64:])
        intact = hashlib.sha256(shared + message).digest() == ciphertext[32:64]
        return {"valid": intact or not self.parameters["authenticated"], "message": message}


class Nested(Schnorr):
    name = "toy-nested"


SCHEMES = [Faulty, Once, Evolving, Recovering, KeyExchange, Encryption, Nested]
