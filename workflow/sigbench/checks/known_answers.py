"""Checks code on the NIST interface against known answers: a response file, or PQClean's hash."""

import hashlib
import re
import time
from collections.abc import Iterator
from pathlib import Path

from ..config.cases import Case
from ..drivers.driver import Driver
from ..errors import CaseFailure, require
from ..files import file_digest

FIELDS = {"pk": "public_key", "sk": "secret_key", "sm": "signature"}
NEEDED = ("seed", "msg", *FIELDS)
SEED_BYTES, FIRST_MESSAGE_BYTES = 48, 33
# A slow scheme is checked against only as many entries as fit into this time.
MAX_SECONDS = 5


def _answers_path(case: Case) -> Path | None:
    submission = case.implementation.submission
    name = submission and submission.answers_file
    return case.implementation.root / name if name else None


def answers_identity(case: Case) -> str | None:
    """Identify a case's known answers for a cache key: by their file's hash, if there is one."""
    if (path := _answers_path(case)) and path.is_file():
        return file_digest(path)
    submission = case.implementation.submission
    return submission.known_answers if submission else None


def check_known_answers(driver: Driver, expected: str) -> str:
    path = _answers_path(driver.case)
    return _against_file(driver, path) if path else _against_hash(driver, expected)


def _entries(path: Path) -> Iterator[dict[str, bytes]]:
    """Read the entries of a NIST response file, keeping the fields that the check needs."""
    entry: dict[str, bytes] = {}
    with path.open(encoding="utf-8-sig", errors="replace") as lines:
        for number, line in enumerate(lines, 1):
            if not (found := re.fullmatch(r"\s*(\w+)\s*=\s*(.*?)\s*", line)):
                continue
            if (name := found[1].lower()) == "count" and entry:
                yield entry
                entry = {}
            try:
                entry |= {name: bytes.fromhex(found[2])} if name in NEEDED else {}
            except ValueError:
                raise CaseFailure(f"{path.name}:{number}: {name} is not hexadecimal") from None
    if entry:
        yield entry


def _against_file(driver: Driver, path: Path) -> str:
    require(path.is_file(), f"the file of known answers, {path.name}, is missing")
    deadline, count = time.monotonic() + MAX_SECONDS, 0
    for entry in _entries(path):
        where = f"entry {count} of {path.name}"
        for name in NEEDED:
            require(bool(entry.get(name)), f"{where} has no {name}")
        made = driver.perform("known_answer", {"seed": entry["seed"], "message": entry["msg"]})
        for name, field in FIELDS.items():
            require(made[field] == entry[name], f"{name} differs from that in {where}")
        inputs = {"public_key": entry["pk"], "message": entry["msg"], "signature": entry["sm"]}
        require(driver.perform("verify", inputs).accepted, f"sm of {where} does not open")
        count += 1
        if time.monotonic() > deadline:
            break
    require(count > 0, f"{path.name} has no known answers")
    return f"{count} entries of {path.name}"


def _first_request() -> tuple[bytes, bytes]:
    """Compute the first seed and message of NIST's generator (CTR_DRBG of SP 800-90A)."""
    # Imported here, since it is slow to load and few cases have a hash of known answers.
    from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

    def stream(state: bytes, size: int) -> bytes:
        cipher = Cipher(algorithms.AES(state[:32]), modes.CTR(state[32:]))
        return cipher.encryptor().update(bytes(16 + size))[16:]

    state = bytes(x ^ i for i, x in enumerate(stream(bytes(SEED_BYTES), SEED_BYTES)))
    drawn = stream(state, 2 * SEED_BYTES)
    return drawn[:SEED_BYTES], stream(drawn[SEED_BYTES:], FIRST_MESSAGE_BYTES)


def _against_hash(driver: Driver, expected: str) -> str:
    """Write the first entry of a response file as NIST does, and compare its SHA-256."""
    seed, message = _first_request()
    made = driver.perform("known_answer", {"seed": seed, "message": message})
    entry = {
        **{"count": 0, "seed": seed, "mlen": len(message), "msg": message},
        **{"pk": made["public_key"], "sk": made["secret_key"]},
        **{"smlen": len(made["signature"]), "sm": made["signature"]},
    }
    text = "".join(
        f"{name} = {value.hex().upper() if isinstance(value, bytes) else value}\n"
        for name, value in entry.items()
    )
    digest = hashlib.sha256(text.encode()).hexdigest()
    require(digest == expected, f"the first known answer has the SHA-256 {digest}, not {expected}")
    return "the first has the given SHA-256"
