"""Reads and writes the files that users name on the command line, without ever losing data."""

import fcntl
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from ...errors import InputError, explain
from ...files import partial_files, whole_file
from .key_files import StoredKey, is_private_key, unarmour
from .passphrases import Passphrase

MAX_INPUT_BYTES = 256 << 20
STANDARD_STREAM = Path("-")


class Output(NamedTuple):
    path: Path
    content: bytes
    mode: int = 0o666


def read_input(path: Path) -> bytes:
    try:
        with open(
            0 if path == STANDARD_STREAM else path, "rb", closefd=path != STANDARD_STREAM
        ) as file:
            content = file.read(MAX_INPUT_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {explain(error)}") from None
    if len(content) > MAX_INPUT_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_INPUT_BYTES >> 20} MiB")
    return content


def _is_stream(path: Path) -> bool:
    """True for "-", a pipe or a device, which is written directly and not replaced."""
    return path == STANDARD_STREAM or (path.exists() and not path.is_file() and not path.is_dir())


def check_writable(path: Path, inputs: tuple[Path, ...] = ()) -> None:
    """Raise InputError if a path cannot be written, or is one of the inputs.

    Call this before any work, since signing may use up a key.
    """
    if _is_stream(path):
        return
    folder = path.resolve().parent
    if path.is_dir():
        raise InputError(f"cannot write {path}: it is a folder")
    if not folder.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {path.parent}")
    if not os.access(folder, os.W_OK):
        raise InputError(f"cannot write {path}: its folder is read-only")
    if path.exists() and any(other.exists() and path.samefile(other) for other in inputs):
        raise InputError(f"{path} is also an input, and would be overwritten")


def check_outputs(outputs: list[Path | None], inputs: tuple[Path | None, ...]) -> None:
    """Require outputs that are distinct and writable, and are neither inputs nor private keys."""
    named = [path for path in outputs if path]
    if len({path.resolve() for path in named}) < len(named):
        raise InputError(f"{named[0]} is named for two outputs")
    for path in named:
        check_writable(path, tuple(filter(None, inputs)))
        if is_private_key(path):
            raise InputError(f"{path} is a private key, and would be overwritten")


def write_outputs(outputs: list[Output], *, replace: bool = True) -> None:
    """Write the outputs, and put no file in its place until all have been written."""
    try:
        with ExitStack() as files:
            for path, content, mode in outputs:
                if not _is_stream(path):
                    file = files.enter_context(whole_file(path.resolve(), mode, replace=replace))
                    file.write(content)
                    file.flush()
            for path, content, _ in outputs:
                if _is_stream(path):
                    _write_stream(path, content)
    except FileExistsError as error:
        raise InputError(f"{error.filename} exists; --force replaces it") from None


def _write_stream(path: Path, content: bytes) -> None:
    if path == STANDARD_STREAM:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
    else:
        path.write_bytes(content)


def read_keys(
    half: str, content: bytes, path: Path, *, batch: bool, passphrase: Passphrase | None = None
) -> list[StoredKey]:
    keys = unarmour(half, content, path, passphrase)
    if len(keys) > 1 and not batch:
        raise InputError(f"{path} holds {len(keys)} keys; --batch uses them all")
    return keys


@contextmanager
def locked_key_file(path: Path) -> Iterator[bytes]:
    """Lock a key file and yield its content, so that other signers wait until it is replaced."""
    while path.is_file():
        try:
            descriptor = os.open(path, os.O_RDONLY)
        except OSError:
            break
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            # Whoever held the lock may have put a new file in this one's place.
            if os.path.samestat(os.fstat(descriptor), path.stat()):
                yield read_input(path)
                return
        finally:
            os.close(descriptor)
    yield read_input(path)


def replace_key(path: Path, content: bytes) -> None:
    """Replace a key file, and wipe the old file and any stale temporary copy.

    Call this inside `locked_key_file`. No earlier state of the key may remain, because it could
    sign a second time, or sign for a past period.
    """
    if not path.is_file() or path.stat().st_nlink > 1:
        raise InputError(
            f"this key changes with use, so {path} must be a plain file with no other hard link"
        )
    with ExitStack() as afterwards:
        for stale in partial_files(path.resolve()):
            afterwards.enter_context(_wiped_after_unlink(stale))
            stale.unlink()
        afterwards.enter_context(_wiped_after_unlink(path))
        write_outputs([Output(path, content, 0o600)])


@contextmanager
def _wiped_after_unlink(path: Path) -> Iterator[None]:
    """Overwrite a file with zeros after the block, if the block removed its last name.

    This is a best effort: a file system may keep old blocks, or the file may be read-only.
    """
    with ExitStack() as exits:
        file = None
        with suppress(OSError):
            file = exits.enter_context(path.open("r+b", buffering=0))
        yield
        with suppress(OSError):
            if file and (status := os.fstat(file.fileno())).st_nlink == 0:
                file.write(bytes(status.st_size))
                os.fsync(file.fileno())
