"""Exchanges lines with a process that may crash, hang, or write without end."""

import os
import select
import time
from pathlib import Path

from ..errors import CaseFailure

CHUNK = 1 << 16
MAX_LOG_BYTES = 1 << 20
# The limit on the output for one request. A reply may exceed it by twice the request's size.
MAX_OUTPUT_BYTES = 64 << 20


class Ended(Exception):
    """The other side has closed the channel."""


class Log:
    """A driver's log. It keeps the first megabyte on disk, and the last lines in memory."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.tail = b""

    def write(self, text: bytes) -> None:
        self.tail = (self.tail + text)[-2000:]
        if not self.path.exists() or self.path.stat().st_size < MAX_LOG_BYTES:
            self._append(text)

    def _append(self, text: bytes) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.path.open("ab") as file:
            file.write(text)

    @property
    def last_line(self) -> str:
        lines = self.tail.decode(errors="replace").strip().splitlines() or [""]
        return printable(lines[-1])

    def failure(self, cause: str) -> CaseFailure:
        """Write the cause to the log, and return a CaseFailure that points to the log."""
        self._append(f"\nsigbench: {cause}\n".encode())
        return CaseFailure(cause, self.path)


def printable(text: str, max_length: int = 300) -> str:
    """Shorten a driver's text and replace its control characters, so that it is safe to show."""
    return "".join(c if c.isprintable() else "?" for c in text[:max_length])


def _read(descriptor: int) -> bytes | None:
    """Read from a non-blocking pipe. Return b"" at its end, and None if nothing has come yet.

    That can happen even after a poll: Linux reports a hang-up on a named pipe for an instant while
    its writer opens it.
    """
    try:
        return os.read(descriptor, CHUNK)
    except BlockingIOError:
        return None


class Channel:
    """The pipes to a process's standard input, output and error."""

    def __init__(
        self, requests: int, replies: int, errors: int, log: Log, launcher_pipe: int | None = None
    ) -> None:
        """Take the pipes' descriptors.

        `launcher_pipe` hangs up if the launcher, which should start the process, has gone.
        """
        self.requests, self.replies, self.errors = requests, replies, errors
        self.launcher_pipe = launcher_pipe
        self.log = log
        self.poller = select.poll()
        for descriptor in (requests, replies, errors):
            os.set_blocking(descriptor, False)
        self.poller.register(replies, select.POLLIN)
        self.poller.register(errors, select.POLLIN)
        if launcher_pipe is not None:
            self.poller.register(launcher_pipe, 0)

    def exchange(self, request: bytes, timeout: float, subject: str, file_bytes: int = 0) -> bytes:
        """Send a request and return the reply's line, logging standard error meanwhile.

        `subject` names the request in error messages. `file_bytes` is the size of the files that
        the request refers to, which counts as part of its size.
        """
        deadline = time.monotonic() + timeout
        unsent = self._send(memoryview(request), registered=False)
        chunks: list[bytes] = []
        received = logged = 0
        while not (chunks and b"\n" in chunks[-1]):
            remaining = deadline - time.monotonic()
            if remaining <= 0:
                raise self.log.failure(f"hung: no reply to {subject} within {timeout:.3g} s")
            for descriptor, _ in self.poller.poll(remaining * 1000):
                if descriptor == self.errors:
                    logged += self._copy_to_log()
                elif descriptor == self.requests:
                    unsent = self._send(unsent, registered=True)
                elif descriptor == self.launcher_pipe or (chunk := _read(descriptor)) == b"":
                    raise Ended
                elif chunk:
                    chunks.append(chunk)
                    received += len(chunk)
            if max(received - 2 * (len(request) + file_bytes), logged) > MAX_OUTPUT_BYTES:
                raise self.log.failure(
                    f"flooded its output: over {MAX_OUTPUT_BYTES >> 20} MiB in answer to {subject}"
                )
        return b"".join(chunks)

    def _send(self, unsent: memoryview, *, registered: bool) -> memoryview:
        """Write as much as the pipe takes, and return the rest.

        The pipe is polled for as long as something is left. `registered` says whether it already
        is.
        """
        try:
            unsent = unsent[os.write(self.requests, unsent) :] if unsent else unsent
        except BlockingIOError:
            pass
        except BrokenPipeError:
            raise Ended from None
        if unsent and not registered:
            self.poller.register(self.requests, select.POLLOUT)
        elif registered and not unsent:
            self.poller.unregister(self.requests)
        return unsent

    def _copy_to_log(self) -> int:
        text = _read(self.errors)
        if text is None:
            return 0
        if text:
            self.log.write(text)
        else:
            self.poller.unregister(self.errors)
        return len(text)

    def drain(self) -> None:
        """Copy to the log whatever is still waiting on standard error."""
        for _ in range(MAX_LOG_BYTES // CHUNK):
            if not (text := _read(self.errors)):
                return
            self.log.write(text)
