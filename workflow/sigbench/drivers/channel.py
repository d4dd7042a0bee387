"""Lines to and from a process that may crash, hang, or write without end."""

import os
import select
import time
from pathlib import Path

from ..errors import CaseFailure

CHUNK = 1 << 16
MAX_LOG_BYTES = 1 << 20
# In answer to one request. A reply may be longer by twice the request.
MAX_OUTPUT_BYTES = 64 << 20


class Ended(Exception):
    """The other side has closed the channel."""


class Log:
    """Keeps the first megabyte on disk, and the last words in memory."""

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
        self._append(f"\nsigbench: {cause}\n".encode())
        return CaseFailure(cause, self.path)


def printable(text: str, most: int = 300) -> str:
    return "".join(c if c.isprintable() else "?" for c in text[:most])


def _read(descriptor: int) -> bytes | None:
    """None if nothing has come yet, which can be so even after a poll.

    Linux reports a hang-up on a named pipe for an instant while its writer opens it.
    """
    try:
        return os.read(descriptor, CHUNK)
    except BlockingIOError:
        return None


class Channel:
    def __init__(
        self, requests: int, replies: int, errors: int, log: Log, lifeline: int | None = None
    ) -> None:
        """The lifeline hangs up if whatever should have started the process is gone."""
        self.requests, self.replies, self.errors, self.lifeline = (
            requests,
            replies,
            errors,
            lifeline,
        )
        self.log = log
        self.poller = select.poll()
        for descriptor in (requests, replies, errors):
            os.set_blocking(descriptor, False)
        self.poller.register(replies, select.POLLIN)
        self.poller.register(errors, select.POLLIN)
        if lifeline is not None:
            self.poller.register(lifeline, 0)

    def exchange(self, request: bytes, timeout: float, subject: str, beside: int = 0) -> bytes:
        """`beside` is the size of the files that the request names."""
        deadline = time.monotonic() + timeout
        unsent = self._send(memoryview(request), waiting=False)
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
                    unsent = self._send(unsent, waiting=True)
                elif descriptor == self.lifeline or (chunk := _read(descriptor)) == b"":
                    raise Ended
                elif chunk:
                    chunks.append(chunk)
                    received += len(chunk)
            if max(received - 2 * (len(request) + beside), logged) > MAX_OUTPUT_BYTES:
                raise self.log.failure(
                    f"flooded its output: over {MAX_OUTPUT_BYTES >> 20} MiB in answer to {subject}"
                )
        return b"".join(chunks)

    def _send(self, unsent: memoryview, *, waiting: bool) -> memoryview:
        try:
            unsent = unsent[os.write(self.requests, unsent) :] if unsent else unsent
        except BlockingIOError:
            pass
        except BrokenPipeError:
            raise Ended from None
        if unsent and not waiting:
            self.poller.register(self.requests, select.POLLOUT)
        elif waiting and not unsent:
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
        """Logs what the process wrote last."""
        for _ in range(MAX_LOG_BYTES // CHUNK):
            if not (text := _read(self.errors)):
                return
            self.log.write(text)
