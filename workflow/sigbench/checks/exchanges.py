"""What two parties do with their keys: sign and verify, encrypt and decrypt, agree on a secret.

Each kind of scheme has a sender, who turns a message into a token, and a receiver, who judges it.
The checks, the comparison with a peer and the spot checks are written once, in those terms.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

from ..config.cases import Case
from ..drivers.driver import Driver, Outcome, Refusal
from ..errors import CaseFailure
from .keys import KeyPair


@dataclass(frozen=True)
class Token:
    """A signature, a ciphertext or a shared secret, with all that is needed to judge it."""

    key: KeyPair
    message: bytes
    body: bytes
    # What is sent beside the body: the message or, with message recovery, the part of it that
    # cannot be recovered.
    beside: bytes = b""
    period: int | None = None


def flipped(data: bytes, position: int) -> bytes:
    """Flip the lowest bit of one byte. Empty data becomes one byte, so that it changes too."""
    if not data:
        return b"\0"
    changed = bytearray(data)
    changed[position] ^= 1
    return bytes(changed)


class Exchange(ABC):
    """How one kind of scheme makes a token, and how that token is judged."""

    # The names of the sender's and the receiver's operations.
    sends: ClassVar[str]
    receives: ClassVar[str]
    # The name of the sender's output.
    body: ClassVar[str]
    # True if the receiver accepts or rejects. In a key exchange it only computes another result.
    judges: ClassVar[bool] = True

    def __init__(self, other_key: KeyPair) -> None:
        # The second party's key, which only a key exchange uses.
        self.other_key = other_key

    @abstractmethod
    def sender_keys(self, key: KeyPair) -> dict[str, bytes]: ...

    @abstractmethod
    def receiver_inputs(self, token: Token) -> dict[str, bytes]: ...

    @abstractmethod
    def is_right(self, token: Token, outcome: Outcome) -> bool:
        """True if the receiver has accepted the token, and got from it what was sent."""

    def token(self, key: KeyPair, message: bytes, outcome: Outcome) -> Token:
        return Token(key, message, outcome[self.body])

    def send(self, driver: Driver, key: KeyPair, message: bytes) -> tuple[Token, KeyPair]:
        """Make a token. Return it with the key as it is afterwards, since signing may change it."""
        outcome = driver.perform(self.sends, self.sender_keys(key) | {"message": message})
        after = replace(key, secret=outcome.fields.get("secret_key", key.secret))
        return self.token(key, message, outcome), after

    def receive(self, driver: Driver, token: Token) -> Outcome:
        return driver.perform(self.receives, self.receiver_inputs(token))

    def accepts(self, driver: Driver, token: Token) -> bool:
        return self.is_right(token, self.receive(driver, token))

    def rejects(self, driver: Driver, token: Token) -> bool:
        outcome = self.receive(driver, token)
        return not (outcome.accepted if self.judges else self.is_right(token, outcome))

    def has_outputs(self, token: Token) -> bool:
        """True if the receiver gives more than a verdict, so that `is_right` must see it all."""
        return True

    def with_message(self, token: Token, message: bytes) -> Token:
        """Return the token with another message beside it. Only a signature has one."""
        return replace(token, beside=message)

    def bare_body(self, token: Token) -> bytes:
        """Return the body without any copy of the message that it holds."""
        return token.body

    def with_bare_body(self, token: Token, bare: bytes) -> Token:
        """Return the token with another `bare_body`, and the same message."""
        return replace(token, body=bare)

    def tokens(self, driver: Driver, key: KeyPair, messages: Iterator[bytes]) -> Iterator[Token]:
        """Yield a token for each message. A key that gets used up is replaced by a new one."""
        current = key
        for message in messages:
            if current != key and driver.case.scheme.one_time:
                current = KeyPair.of(driver.perform("keygen", {"public_key": key.public}))
            try:
                token, current = self.send(driver, current, message)
            except Refusal:
                if current == key:
                    raise
                fresh = KeyPair.of(driver.perform("keygen", {"public_key": key.public}))
                token, current = self.send(driver, fresh, message)
            yield token


class Signing(Exchange):
    sends, receives, body = "sign", "verify", "signature"

    def sender_keys(self, key: KeyPair) -> dict[str, bytes]:
        return {"secret_key": key.secret}

    def token(self, key: KeyPair, message: bytes, outcome: Outcome) -> Token:
        signer = replace(key, public=outcome.fields.get("public_key", key.public))
        beside = outcome.fields.get("message", message)
        return Token(signer, message, outcome[self.body], beside, outcome.period)

    def receiver_inputs(self, token: Token) -> dict[str, bytes]:
        return {"public_key": token.key.public, "message": token.beside, "signature": token.body}

    def is_right(self, token: Token, outcome: Outcome) -> bool:
        recovered = outcome.fields.get("message", token.beside)
        return outcome.accepted and recovered == token.message and outcome.period == token.period

    def has_outputs(self, token: Token) -> bool:
        return token.period is not None or token.beside != token.message


class SigningWithin(Signing):
    """Signing where the signature holds its message, and the driver compares the two messages."""

    def _around_message(self, token: Token) -> tuple[bytes, bytes] | None:
        """Return what comes before and after the message. None if its place is not known."""
        body, message = token.body, token.message
        if not message:
            return None
        if body.count(message) == 1:
            before, _, after = body.partition(message)
            return before, after
        # A short message may also occur by chance. Nearly every scheme puts it at an end.
        if body.endswith(message) != body.startswith(message):
            at_end = body.endswith(message)
            return (body[: -len(message)], b"") if at_end else (b"", body[len(message) :])
        return None

    def with_message(self, token: Token, message: bytes) -> Token:
        """Change the message both inside the signature and beside it.

        Otherwise the driver's comparison of the two would hide a faulty verifier.
        """
        around = self._around_message(token)
        return replace(token, beside=message, body=message.join(around) if around else token.body)

    def bare_body(self, token: Token) -> bytes:
        return b"".join(self._around_message(token) or (token.body,))

    def with_bare_body(self, token: Token, bare: bytes) -> Token:
        """Put the message back in its place, so that only the signature has changed."""
        if (around := self._around_message(token)) is None:
            return replace(token, body=bare)
        place = len(around[0]) if around[1] else len(bare)
        return replace(token, body=bare[:place] + token.message + bare[place:])


class Encrypting(Exchange):
    sends, receives, body = "encrypt", "decrypt", "ciphertext"

    def sender_keys(self, key: KeyPair) -> dict[str, bytes]:
        return {"public_key": key.public}

    def receiver_inputs(self, token: Token) -> dict[str, bytes]:
        return {"secret_key": token.key.secret, "ciphertext": token.body}

    def is_right(self, token: Token, outcome: Outcome) -> bool:
        if len(token.message) >= 16 and token.message in token.body:
            raise CaseFailure("the ciphertext holds the message in the clear")
        return outcome.accepted and outcome["message"] == token.message


class Agreeing(Exchange):
    sends, receives, body = "derive", "derive", "shared_secret"
    judges = False

    def sender_keys(self, key: KeyPair) -> dict[str, bytes]:
        return {"secret_key": key.secret, "public_key": self.other_key.public}

    def send(self, driver: Driver, key: KeyPair, message: bytes) -> tuple[Token, KeyPair]:
        return self.token(key, message, driver.perform(self.sends, self.sender_keys(key))), key

    def receiver_inputs(self, token: Token) -> dict[str, bytes]:
        return {"secret_key": self.other_key.secret, "public_key": token.key.public}

    def is_right(self, token: Token, outcome: Outcome) -> bool:
        return outcome[self.body] == token.body


def exchange_for(case: Case, other_key: KeyPair) -> Exchange:
    kinds: dict[str, type[Signing | Encrypting | Agreeing]] = {
        "signature": SigningWithin if case.scheme.holds_message else Signing,
        "encryption": Encrypting,
        "key-exchange": Agreeing,
    }
    return kinds[case.scheme.kind](other_key)
