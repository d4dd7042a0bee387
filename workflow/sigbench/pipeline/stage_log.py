"""Copies what a stage prints for the user into its rule's log."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, suppress
from pathlib import Path
from typing import BinaryIO, TextIO


class _Tee(io.TextIOBase):
    def __init__(self, stream: TextIO, log: BinaryIO) -> None:
        self.stream, self.log = stream, log

    def write(self, text: str) -> int:
        # A progress bar redraws itself with carriage returns, which only a terminal can show.
        if "\r" not in text:
            # On a full disk, the user must still get the message that says so.
            with suppress(OSError):
                self.log.write(text.encode(errors="backslashreplace"))
        return self.stream.write(text)

    def flush(self) -> None:
        self.stream.flush()

    def isatty(self) -> bool:
        return self.stream.isatty()

    def fileno(self) -> int:
        return self.stream.fileno()


@contextmanager
def logging_to(path: Path) -> Iterator[None]:
    """Copy standard error to the file. A shell's `tee` would hide the terminal from the bar."""
    with path.open("wb", buffering=0) as log, redirect_stderr(_Tee(sys.stderr, log)):
        yield
