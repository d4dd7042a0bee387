"""The messages that are signed: seeded ones, or the user's own."""

import codecs
import csv
import functools
import hashlib
import io
import random
import re
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import InputError, explain
from ..files import visible_files
from ..paths import shown
from .settings import Settings

MAX_MESSAGE_BYTES = 16 << 20
MAX_TOTAL_BYTES = 256 << 20
# Seeded messages differ only in this many leading bytes, because generating the rest afresh would
# take longer than signing it.
HEAD_BYTES = 8192

# UTF-32 comes first, because one of its byte-order marks begins with one of UTF-16's.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BINARY_ADVICE = "save it as UTF-8, or put it in a folder to have it signed as it is"


@dataclass(frozen=True)
class Messages:
    """An endless sequence of messages. The user's own are repeated as often as needed."""

    # In bytes. For the user's own messages, this is the mean size.
    size: int
    seed: int
    own: tuple[bytes, ...] = field(default=(), compare=False, repr=False)
    # Identifies the content, in job names and provenance.
    origin: str = "seeded"

    def __getitem__(self, index: int) -> bytes:
        if self.own:
            return self.own[index % len(self.own)]
        head = random.Random(f"{self.seed} {self.size} {index}").randbytes(
            min(self.size, HEAD_BYTES)
        )
        return head + _tail(self.seed, self.size - len(head))


@functools.lru_cache(maxsize=16)
def _tail(seed: int, size: int) -> bytes:
    """Return the bytes that all seeded messages of one size share after their head."""
    return random.Random(seed).randbytes(size) if size else b""


def configured_messages(settings: Settings) -> Messages:
    if settings.messages is None:
        return Messages(settings.message_bytes, settings.seed)
    with settings.places["messages"].blamed():
        own = read_messages(settings.messages)
    digest = hashlib.sha256(b"".join(hashlib.sha256(message).digest() for message in own))
    origin = f"{len(own)} of the user's own (digest {digest.hexdigest()[:16]})"
    # A short run signs only the first few, and a sorted file would make those untypical.
    random.Random(settings.seed).shuffle(own)
    return Messages(round(sum(map(len, own)) / len(own)), settings.seed, tuple(own), origin)


def read_messages(path: Path) -> list[bytes]:
    """Read one message from each file of a folder, or from each line of a text file.

    A folder's files are taken as they are. Lines are encoded in UTF-8.
    """
    try:
        files = visible_files(path) if path.is_dir() else [path]
        if sum(file.stat().st_size for file in files) > MAX_TOTAL_BYTES:
            raise InputError(
                f"{shown(path)}: messages may total at most {MAX_TOTAL_BYTES >> 20} MiB"
            )
        contents = [file.read_bytes() for file in files]
    except OSError as error:
        raise InputError(f"cannot read {explain(error)}") from None
    messages = contents if path.is_dir() else [line.encode() for line in _lines(path, contents[0])]
    if not messages:
        raise InputError(f"{shown(path)} holds no messages")
    if max(map(len, messages)) > MAX_MESSAGE_BYTES:
        raise InputError(f"{shown(path)}: a message may have at most {MAX_MESSAGE_BYTES >> 20} MiB")
    return messages


def decode_text(path: Path, content: bytes, advice: str = _BINARY_ADVICE) -> str:
    """Decode a user's text file by its byte-order mark, or as UTF-8, and unify its line ends.

    `advice` ends the error message if the file is not text.
    """
    marked = (name for mark, name in _BYTE_ORDER_MARKS if content.startswith(mark))
    encoding = next(marked, "utf-8-sig")
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{shown(path)}:{line}: not {error.encoding.upper()} text; {advice}"
        ) from None
    if "\0" in text:
        raise InputError(
            f"{shown(path)} has zero bytes, so it is binary, or UTF-16 without a byte-order "
            f"mark; {advice}"
        )
    return re.sub(r"\r\n?", "\n", text)


def _lines(path: Path, content: bytes) -> list[str]:
    text = decode_text(path, content)
    if path.suffix.lower() == ".csv":
        return _csv_cells(path, text)
    lines = [line for line in text.split("\n") if line.strip()]
    if lines and all(len(line) > 1 and line[0] == line[-1] == '"' for line in lines):
        raise InputError(f"{shown(path)}: every line is quoted; name the file .csv to unquote them")
    return lines


def _csv_cells(path: Path, text: str) -> list[str]:
    """Return the cells of a CSV file that must have a single column."""
    csv.field_size_limit(MAX_TOTAL_BYTES)
    # Excel names the delimiter in a first line "sep=;". That line is emptied but not removed, so
    # that line numbers stay right.
    named = re.match(r"sep=(.)?(?=\n)", text)
    delimiter = named[1] if named and named[1] else ","
    rows = csv.reader(
        io.StringIO(text[named.end() :] if named else text), delimiter=delimiter, strict=True
    )
    cells = []
    try:
        for row in rows:
            if any(cell.strip() for cell in row[1:]):
                raise csv.Error("more than one column; keep the messages alone, quoted if need be")
            cells += [cell for cell in row[:1] if cell.strip()]
    except csv.Error as error:
        raise InputError(f"{shown(path)}:{rows.line_num}: {error}") from None
    return cells
