"""Files that are whole or absent, locks, and names made from content."""

import fcntl
import glob
import hashlib
import json
import os
import re
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from .errors import MachineError

PARTIAL_SUFFIX = ".partial"

Json = dict[str, Any]


@contextmanager
def whole_file(path: Path, mode: int = 0o666, *, replace: bool = True) -> Iterator[IO[bytes]]:
    """The file appears, complete and on disk, only if the block ends well."""
    partial = path.with_name(f"{_partial_prefix(path)}{secrets.token_hex(4)}{PARTIAL_SUFFIX}")
    try:
        with open(os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if not replace:
            # Claims the name, or fails. Some file systems have no hard links to do it with.
            os.close(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode))
        partial.replace(path)
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
    except OSError as error:
        if error.filename in (None, partial, str(partial)):
            error.filename = str(path)
        raise
    finally:
        partial.unlink(missing_ok=True)


def partial_files(path: Path) -> list[Path]:
    """What writers of this file have left, if they were killed."""
    return list(
        path.parent.glob(f"{glob.escape(_partial_prefix(path))}{'[0-9a-f]' * 8}{PARTIAL_SUFFIX}")
    )


def _partial_prefix(path: Path) -> str:
    return f".{path.name}." if len(os.fsencode(path.name)) <= 200 else f".{fingerprint(path.name)}."


def write_text(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with whole_file(path) as file:
        file.write(text.encode())


def write_json(path: Path, content: Json) -> None:
    write_text(path, json.dumps(content, indent=1, ensure_ascii=False, allow_nan=False) + "\n")


def read_cached(path: Path) -> Json | None:
    """A damaged cache entry is as good as none."""
    try:
        content: Json = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return None
    return content


def read_result(path: Path) -> Json:
    content = read_cached(path)
    if content is None:
        raise MachineError(f"{path} is damaged; remove it, and the same command makes it again")
    return content


def open_lock(path: Path) -> int:
    try:
        # Without O_CREAT first: in /tmp, Linux refuses it on another user's file.
        return os.open(path, os.O_RDONLY)
    except FileNotFoundError:
        descriptor = os.open(path, os.O_RDONLY | os.O_CREAT)
        os.fchmod(descriptor, 0o644)
        return descriptor


def try_lock(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@contextmanager
def locked(path: Path, waiting_message: str = "") -> Iterator[None]:
    """The kernel releases the lock however the process ends."""
    descriptor = open_lock(path)
    try:
        if not try_lock(descriptor):
            if waiting_message:
                print(waiting_message, file=sys.stderr)
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def visible_files(folder: Path) -> list[Path]:
    """Every file below the folder, but for hidden ones and what editors and Python leave."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.is_file()
        and not path.name.endswith("~")
        and not any(
            part.startswith((".", "__pycache__")) for part in path.relative_to(folder).parts
        )
    )


def slug(text: str) -> str:
    """A file name that stays readable, and differs where the text does."""
    readable = re.sub(r"[^A-Za-z0-9]+", "-", text).strip("-")[:80]
    return f"{readable}-{fingerprint(text)[:6]}"
