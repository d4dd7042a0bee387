import hashlib

from sigbench_driver import Scheme

P = 2**255 - 19


def number(data):
    return int.from_bytes(data, "big")


def power(base, exponent):
    return pow(base, exponent, P).to_bytes(32, "big")


class Schnorr(Scheme):
    def keygen(self):
        secret = self.random_bytes(32)
        return secret, power(2, number(secret))

    def sign(self, secret, message):
        print("What a scheme prints must not disturb the protocol.")
        nonce = number(hashlib.sha256(bytes(secret) + message).digest())
        commitment = power(2, nonce)
        challenge = number(hashlib.sha256(commitment + message).digest())
        self.counts["exponentiations"] += 1
        return commitment + ((nonce + challenge * number(secret)) % (P - 1)).to_bytes(32, "big")

    def verify(self, public, message, signature):
        commitment, response = signature[:32], number(signature[32:])
        challenge = number(hashlib.sha256(commitment + message).digest())
        expected = number(commitment) * pow(number(public), challenge, P) % P
        return len(signature) == 64 and pow(2, response, P) == expected
