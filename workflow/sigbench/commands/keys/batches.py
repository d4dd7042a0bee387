"""Batches: which key goes with which message, and files with a line of hexadecimal for each."""

import itertools
import re
from pathlib import Path

from ...config.messages import decode_text
from ...errors import InputError
from ...files import Json
from ...units import counted
from .user_files import read_input

BATCH_FORMAT = 1
MAX_PAIRS = 1_000_000
SIGNATURES, PARTS = "signatures", "unrecovered parts"
VERDICTS = ("key", "message", "verdict", "period", "recovered", "recovered_hex")
# A blank line could get lost on the way.
NOTHING = "-"

_HEADER = re.compile(r"# sigbench (.*), format (\d+)")


def pair_up(keys: int, messages: int, *, paired: bool) -> list[list[int]]:
    """For each key, its messages."""
    if paired and keys != messages:
        raise InputError(
            f"--paired needs as many keys as messages, not {counted(keys, 'key')} and "
            f"{counted(messages, 'message')}"
        )
    if not paired and keys * messages > MAX_PAIRS:
        raise InputError(f"a batch may have {MAX_PAIRS:,} signatures, not {keys * messages:,}")
    return [[key] if paired else list(range(messages)) for key in range(keys)]


def as_lines(kind: str, values: list[bytes]) -> bytes:
    header = f"# sigbench {kind}, format {BATCH_FORMAT}"
    lines = itertools.chain([header], (value.hex() or NOTHING for value in values), [""])
    return "\n".join(lines).encode()


def read_lines(kind: str, path: Path) -> list[bytes | None]:
    """None for a line that is not hexadecimal."""
    lines = [line.strip().strip('"') for line in decode_text(path, read_input(path)).split("\n")]
    for header in filter(None, map(_HEADER.match, lines)):
        if (header[1], int(header[2])) != (kind, BATCH_FORMAT):
            raise InputError(
                f"{path} holds {header[1]} in format {header[2]}, but this needs {kind} in "
                f"format {BATCH_FORMAT}"
            )
    values = [_decoded(line) for line in lines if line and not line.startswith("#")]
    if all(value is None for value in values):
        raise InputError(f"{path} holds no {kind}: a batch has one a line, in hexadecimal")
    return values


def _decoded(line: str) -> bytes | None:
    try:
        return b"" if line == NOTHING else bytes.fromhex(line)
    except ValueError:
        return None


def recovered_columns(message: bytes) -> Json:
    try:
        text = message.decode()
    except UnicodeDecodeError:
        text = ""
    return {"recovered": text if text.isprintable() else "", "recovered_hex": message.hex()}
