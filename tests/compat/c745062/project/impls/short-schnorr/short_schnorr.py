"""Schnorr signatures whose response is so long that it hides the secret without being reduced."""

import hashlib

from sigbench_driver import Scheme
from squares import CHALLENGE_SIZE, ELEMENT_SIZE, GENERATOR, PRIME

SECRET_SIZE, RESPONSE_SIZE = 16, 56


class ShortSchnorr(Scheme):
    name = "short-schnorr"

    def challenge(self, commitment, message):
        self.counts["hashes"] += 1
        hashed = hashlib.new(self.parameters["hash"], commitment.to_bytes(ELEMENT_SIZE) + message)
        return hashed.digest()[:CHALLENGE_SIZE]

    def keygen(self):
        secret = self.random_bytes(SECRET_SIZE)
        return secret, pow(GENERATOR, -int.from_bytes(secret), PRIME).to_bytes(ELEMENT_SIZE)

    def sign(self, secret, message):
        nonce = int.from_bytes(self.random_bytes(RESPONSE_SIZE - 1))
        challenge = self.challenge(pow(GENERATOR, nonce, PRIME), message)
        response = nonce + int.from_bytes(challenge) * int.from_bytes(secret)
        return challenge + response.to_bytes(RESPONSE_SIZE)

    def verify(self, public, message, signature):
        if len(signature) != CHALLENGE_SIZE + RESPONSE_SIZE:
            return False
        challenge, response = signature[:CHALLENGE_SIZE], signature[CHALLENGE_SIZE:]
        commitment = pow(GENERATOR, int.from_bytes(response), PRIME)
        commitment *= pow(int.from_bytes(public), int.from_bytes(challenge), PRIME)
        return challenge == self.challenge(commitment % PRIME, message)


SCHEMES = [ShortSchnorr]
