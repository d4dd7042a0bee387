"""Decides which standard a case implements, and how it lays out a signed message."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib import import_module
from typing import Literal

from ...config.cases import Case
from ..exchanges import Token
from ..keys import KeyPair
from .standard import Parameters, Signed, Standard

# By the name of a built-in scheme: the module of its family. Each is imported when it is needed,
# so that `sigbench verify` loads NumPy only for ML-DSA.
FAMILIES = {
    "ecdsa": "ecdsa",
    "ed25519": "eddsa",
    "ed448": "eddsa",
    "dsa": "dsa",
    "rsa-pkcs1v15": "rsa",
    "rsa-pss": "rsa",
    "ml-dsa": "ml_dsa",
}
# The sizes of a signature that may be followed by more signed bytes: those of EdDSA.
_SIZES_BEFORE_EXTRA_BYTES = (64, 114)
MIN_MESSAGE_BYTES = 32


@dataclass(frozen=True)
class Layout:
    """Where an implementation's signature holds the message, as the NIST interface's does."""

    message_is: Literal["apart", "last", "first"]
    # Signed bytes that the implementation puts before each message, such as an index.
    extra: bytes = b""

    def token(self, signed: Signed) -> Token:
        """Write a signature as the implementation expects it."""
        body = {
            "apart": signed.signature,
            "last": signed.signature + signed.message,
            "first": signed.message + signed.signature,
        }[self.message_is]
        message = signed.message[len(self.extra) :]
        return Token(KeyPair(b"", signed.public), message, body, message)


@dataclass(frozen=True)
class Recognised:
    standard: Standard
    layout: Layout
    # The implementation's own signature, which is valid by the standard.
    own: Signed


def _candidates(family: str, signed: Signed, parameters: Parameters) -> Iterator[Standard]:
    yield from import_module(f".{family}", __package__).candidates(signed, parameters)


def _readings(token: Token) -> Iterator[tuple[Layout, Signed]]:
    """Yield each way to take a token apart into a message and a signature."""
    public, message, body = token.key.public, token.message, token.body
    if body.endswith(message):
        end = len(body) - len(message)
        for size in (end, *(size for size in _SIZES_BEFORE_EXTRA_BYTES if size < end)):
            yield Layout("last", body[size:end]), Signed(public, body[size:], body[:size])
    elif body.startswith(message):
        yield Layout("first"), Signed(public, message, body[len(message) :])
    else:
        yield Layout("apart"), Signed(public, message, body)


def recognise_shortest(case: Case, tokens: Iterable[Token]) -> Recognised | None:
    """Recognise the shortest token whose message is too long to occur in a signature by chance."""
    long_enough = [token for token in tokens if len(token.message) >= MIN_MESSAGE_BYTES]
    return recognise(case, min(long_enough, key=lambda token: len(token.message)))


def recognise(case: Case, token: Token) -> Recognised | None:
    """Find the standard by which the case's own signature of a long message is valid, if any."""
    name = case.scheme.name
    for family in [FAMILIES[name]] if name in FAMILIES else dict.fromkeys(FAMILIES.values()):
        for layout, own in _readings(token):
            for standard in _candidates(family, own, case.parameters):
                if standard.verifies(own):
                    return Recognised(standard, layout, own)
    return None


def wrong_key_size(case: Case, public: bytes) -> str | None:
    """Describe the fault, if a case of standard RSA has made a key of another size than its own."""
    wanted = case.parameters.get("bits")
    if FAMILIES.get(case.scheme.name) != "rsa" or wanted is None:
        return None
    found = import_module(".rsa", __package__).modulus_bits(public)
    return (
        f"a key has a modulus of {found} bits, not {wanted}" if found and found != wanted else None
    )


def standard_of_key(case: Case, public: bytes) -> Standard | None:
    """Return a standard whose `is_well_formed` applies to the case's signatures under this key.

    Without a signature to go by, that is known only for the built-in implementations' encoding.
    """
    scheme = case.scheme
    if scheme.name not in FAMILIES or scheme.encoding != "shared" or scheme.holds_message:
        return None
    # Each family yields the case's own hash function and the built-in encoding first.
    return next(_candidates(FAMILIES[scheme.name], Signed(public, b"", b""), case.parameters), None)
