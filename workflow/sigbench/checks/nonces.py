"""Looks for a nonce that is used twice, which shows as a part that two signatures share."""

import itertools
import statistics
from collections.abc import Iterator, Sequence

from .exchanges import Exchange, Token
from .result import Finding, Skipped

PART_BYTES = 16
# A part with fewer different bytes than this is taken for padding or framing.
MIN_DIFFERENT_BYTES = 12
# A longer signature may be hash-based, and those share their upper tree by design. Only its start,
# where the salt or the commitment usually is, is searched.
LONGEST_SEARCHED, START_BYTES = 1024, 48
# Lattice signatures with one nonce differ only in their numbers' low bits. Unrelated signatures
# agree in about one byte in 256.
SIMILAR_SHARE = 0.15
MAX_COMPARED = 5


def _parts(signature: bytes) -> Iterator[tuple[int, bytes]]:
    """Yield each random-looking run of PART_BYTES that may be a nonce, with its position."""
    end = len(signature) if len(signature) <= LONGEST_SEARCHED else START_BYTES
    for start in range(end - PART_BYTES + 1):
        yield start, signature[start : start + PART_BYTES]


def _may_be_nonce(part: bytes, public: bytes, *, is_encoded: bool) -> bool:
    """True if the part looks random, and not even half of it is in the public bytes."""
    half = PART_BYTES // 2
    is_public = any(part[start : start + half] in public for start in range(half + 1))
    # Text is a label, except in a pickled object: Sage writes its numbers as text.
    is_label = is_encoded and part.isascii()
    return len(set(part)) >= MIN_DIFFERENT_BYTES and not (is_public or is_label)


def _similarity(first: bytes, second: bytes) -> float:
    """Return the share of positions where two signatures have the same byte, apart from padding."""
    same = sum(a == b and a not in (0, 0xFF) for a, b in zip(first, second, strict=False))
    return same / max(len(first), 1)


def _typical_similarity(signatures: Sequence[bytes]) -> float:
    pairs = itertools.pairwise(signatures[:MAX_COMPARED])
    return statistics.median_low(itertools.starmap(_similarity, pairs))


def check_nonces(
    exchange: Exchange, tokens: Sequence[Token], of_other_key: Token, *, is_encoded: bool
) -> str | Finding | Skipped:
    """Compare signatures that one key has made of different messages.

    Objects that are not encoded hold their group's parameters, so there a part counts only if the
    other key's signature lacks it.
    """
    distinct = list({token.message: token for token in tokens}.values())
    signatures = [exchange.bare_body(token) for token in distinct]
    unrelated = exchange.bare_body(of_other_key)
    public = distinct[0].key.public + (b"" if is_encoded else unrelated)
    owners: dict[bytes, Token] = {}
    for token, signature in zip(distinct, signatures, strict=True):
        for start, part in _parts(signature):
            owner = owners.setdefault(part, token)
            if owner is not token and _may_be_nonce(
                part, public + token.message, is_encoded=is_encoded
            ):
                return Finding(
                    f"signatures of different messages share the {PART_BYTES} bytes from byte "
                    f"{start} on; if that is a nonce, two signatures may give the secret key away"
                )
    if is_encoded and len(unrelated) > LONGEST_SEARCHED:
        share = _typical_similarity(signatures)
        if share > SIMILAR_SHARE + _similarity(signatures[0], unrelated):
            return Finding(
                f"signatures of different messages agree in {share:.0%} of their bytes; if their "
                "nonce is the same, two signatures may give the secret key away"
            )
    return f"{len(signatures)} signatures of one key share no part"
