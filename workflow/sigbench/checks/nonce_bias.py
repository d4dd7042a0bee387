"""The check `nonce_bias`: recovers the nonces of DSA and ECDSA, and looks for fixed bits.

A few known bits in each nonce give the secret key away, by lattice reduction.
"""

import functools
import itertools
import operator
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ..config.messages import Messages
from .boundaries.recognition import MIN_MESSAGE_BYTES, recognise, recognise_shortest
from .context import CheckContext
from .keys import KeyPair
from .result import Finding, Skipped
from .trials import Effort, in_batches

if TYPE_CHECKING:
    from .boundaries.pairs import PairScheme

# Uniform nonces are taken for biased with a probability below 2^-36.
SIGNATURES = 64
SLOWEST_SIGNING_NS = 0.2e9
SEARCH = Effort(wanted=1 << 14, min_seconds=0, max_seconds=2)


def _numbers_in(encoded: bytes, size: int) -> Iterator[int]:
    """Yield each number that the bytes may hold, from both ends inwards. DER drops a zero byte."""
    for width in (size, size - 1):
        last = len(encoded) - width
        for start in sorted(range(last + 1), key=lambda start: min(start, last - start)):
            part = encoded[start : start + width]
            yield from (int.from_bytes(part, "big"), int.from_bytes(part, "little"))


def find_secret(standard: "PairScheme", key: KeyPair) -> int | None:
    """Find the secret scalar in a secret key of any layout, by the public key that it gives."""
    batches = in_batches(_numbers_in(key.secret, standard.scalar_bytes), SEARCH)
    numbers = itertools.chain.from_iterable(batches)
    return next((x for x in numbers if standard.is_secret_of(x, key.public)), None)


def describe_bias(nonces: Sequence[int], n: int) -> str | None:
    """Say how the nonces differ from uniform numbers below n. None if they do not seem to.

    A signer that replaces s by n - s negates its nonce, so sizes are compared without the sign.
    """
    largest = max(min(k, n - k) for k in nonces)
    if largest < n // 4:
        return f"none has over {largest.bit_length()} bits, and the order has {n.bit_length()}"
    # The top bit is left out: if n is just above a power of two, hardly any number has it.
    judged = (1 << (n.bit_length() - 1)) - 1
    varying = functools.reduce(operator.or_, (k ^ nonces[0] for k in nonces))
    if fixed := judged & ~varying:
        return f"all agree in {fixed.bit_count()} of their bits"
    return None


def check_nonce_bias(context: CheckContext) -> str | Finding | Skipped | None:
    """Judge the nonces of one key. None if the case is neither DSA nor ECDSA."""
    # Imported here, so that commands start without cryptography.
    from .boundaries.pairs import PairScheme

    case, own = context.case, context.scheme
    found = recognise_shortest(case, own.tokens) if case.scheme.is_encoded else None
    if found is None or not isinstance(standard := found.standard, PairScheme):
        return None
    if own.key_changes:
        return Skipped("its key changes when it signs")
    if min(context.inputs.sending_ns.values()) > SLOWEST_SIGNING_NS:
        return Skipped("signing is too slow")
    if (secret := find_secret(standard, own.key)) is None:
        return Skipped("the secret scalar was not found in the secret key")
    context.reseed("nonce bias")
    n, nonces = standard.n, []
    for index in range(SIGNATURES):
        message = Messages(MIN_MESSAGE_BYTES, context.pool.settings.seed)[index]
        token, _ = own.exchange.send(context.driver, own.key, message)
        made = recognise(case, token)
        if made is None or (pair := standard.decode(made.own.signature)) is None:
            return Finding(f"its signature of message {index} is not one of {standard.title}")
        r, s = pair
        nonces.append((standard.digest(made.own.message) + r * secret) * pow(s, -1, n) % n)
    if bias := describe_bias(nonces, n):
        return Finding(
            f"of {SIGNATURES} nonces, {bias}; enough signatures may give the secret key away"
        )
    return f"{SIGNATURES} nonces have full length and no fixed bit"
