"""Tells which bytes of an encoded secret key are secret, knowing nothing of the scheme."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from ..analysis.arrays import np, npt
from ..checks.keys import KeyPair

# A boolean for each byte of a string.
Marks: TypeAlias = "npt.NDArray[np.bool_]"

# Two strings share a run if they have this many bytes in a row in common.
WINDOW = 8
INTEGER, OCTET_STRING, CONSTRUCTED = 0x02, 0x04, 0x20
MAX_DER_DEPTH = 8


def shared_bytes(data: bytes, other: bytes) -> Marks:
    """Mark the bytes of `data` that lie in a run which `other` has too, in either byte order."""
    if min(len(data), len(other)) < WINDOW:
        return np.zeros(len(data), bool)
    own, forward, backward = (
        np.ndarray((len(text) - WINDOW + 1,), "<u8", text, strides=(1,))
        for text in (data, other, other[::-1])
    )
    starts = np.isin(own, np.concatenate([forward, backward]))
    covered: Marks = np.convolve(starts, np.ones(WINDOW, int)) > 0
    return covered


def varying_bytes(secret: bytes, keys: Sequence[KeyPair]) -> Marks:
    """Mark the bytes that differ in another key, unlike headers, lengths and domain parameters."""
    own = np.frombuffer(secret, np.uint8)
    varies = np.zeros(len(secret), bool)
    for key in keys:
        other = np.frombuffer(key.secret[: len(secret)], np.uint8)
        varies[: len(other)] |= own[: len(other)] != other
        varies[len(other) :] = True
    return varies


def secret_bytes(key: KeyPair, keys: Sequence[KeyPair], key_format: str) -> Marks:
    """Mark the bytes that vary from key to key, and are neither in the public key nor framing."""
    marks: Marks = varying_bytes(key.secret, keys) & ~shared_bytes(key.secret, key.public)
    if key_format == "der" and (values := _der_values(key.secret, 0, len(key.secret), 0)):
        # A number's length varies, and moves the framing after it.
        is_value = np.zeros(len(marks), bool)
        for start, end in values:
            is_value[start:end] = True
        marks &= is_value
    return marks


def runs(marks: Marks) -> Iterator[tuple[int, int]]:
    """Yield the start and the end of each run of marked bytes."""
    edges = np.flatnonzero(np.diff(marks, prepend=False, append=False)).tolist()
    return zip(edges[::2], edges[1::2], strict=True)


def _der_values(data: bytes, start: int, end: int, depth: int) -> list[tuple[int, int]] | None:
    """List where the numbers and octet strings of some DER lie. Return None if it is not DER.

    An integer's first byte is left out, since a parser branches on its sign.
    """
    values = []
    while start < end:
        if end - start < 2 or depth > MAX_DER_DEPTH:
            return None
        tag, length = data[start : start + 2]
        start += 2
        if length > 0x80:
            length, start = (
                int.from_bytes(data[start : start + length - 0x80]),
                start + length - 0x80,
            )
        if start + length > end:
            return None
        if tag & CONSTRUCTED or tag == OCTET_STRING:
            # PKCS#8 wraps the key's own DER in an octet string.
            inner = _der_values(data, start, start + length, depth + 1)
            if inner is None and tag & CONSTRUCTED:
                return None
            values += inner or ([] if tag & CONSTRUCTED else [(start, start + length)])
        elif tag == INTEGER:
            values.append((start + 1, start + length))
        start += length
    return values
