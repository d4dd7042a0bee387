"""Key files: PEM for standard schemes, and a versioned PEM-like format for the rest."""

import base64
import binascii
import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

from ...config.case_syntax import WrittenCase, parse_case
from ...config.cases import Case
from ...errors import InputError
from .passphrases import ENCRYPTION, Passphrase

KEY_FORMAT = 1
OWN_LABEL = "SIGBENCH "
PRIVATE, PUBLIC = "PRIVATE KEY", "PUBLIC KEY"

_BLOCK = re.compile(r"-----BEGIN ([A-Z0-9 ]+)-----(.*?)(-----END \1-----|\Z)", re.DOTALL)
_DER_SEQUENCE = b"\x30"
# The object identifiers of password-based encryption in PKCS#5 and PKCS#12.
_PASSWORD_OIDS = (bytes.fromhex("2a864886f70d0105"), bytes.fromhex("2a864886f70d010c"))


@dataclass(frozen=True)
class StoredKey:
    # Its name in error messages: the file, and its number if the file has several keys.
    name: str
    body: bytes
    # The case that the key file names. None for a standard PEM or DER key.
    owner: WrittenCase | None
    # The passphrase that it is encrypted with, if any.
    passphrase: Passphrase | None = None


def armour(case: Case, half: str, key: bytes, passphrase: Passphrase | None = None) -> bytes:
    """Encode a key as a PEM block. `half` is PRIVATE or PUBLIC.

    A key that is encrypted or not in DER gets sigbench's own label, and headers that name its case.
    """
    label, headers = half, []
    if case.scheme.key_format != "der" or passphrase:
        label = OWN_LABEL + half
        encryption = [f"Encryption: {ENCRYPTION}"] if passphrase else []
        headers = [f"Version: {KEY_FORMAT}", f"Case: {case}", *encryption, ""]
    key = passphrase.seal(key, str(case).encode()) if passphrase else key
    body = textwrap.wrap(base64.b64encode(key).decode(), 64)
    lines = [f"-----BEGIN {label}-----", *headers, *body, f"-----END {label}-----", ""]
    return "\n".join(lines).encode()


def unarmour(
    half: str, content: bytes, path: Path, passphrase: Passphrase | None = None
) -> list[StoredKey]:
    """Decode every private or every public key in a file, as `half` says."""
    utf16 = content[:2] in (b"\xff\xfe", b"\xfe\xff")
    blocks = _BLOCK.findall(content.decode("utf-16" if utf16 else "latin-1", errors="replace"))
    if not blocks:
        if content.startswith(_DER_SEQUENCE) and not content.isascii():
            return [StoredKey(str(path), _checked_der(content, path), None)]
        raise InputError(f"{path} is {'not a key file' if content else 'empty'}")
    wanted = [block for block in blocks if block[0].endswith(half)]
    if not wanted:
        raise InputError(f"{path} holds a {blocks[-1][0].lower()}, but a {half.lower()} is needed")
    return [
        _read_block(
            f"{path}, key {number}" if len(wanted) > 1 else str(path), path, passphrase, *block
        )
        for number, block in enumerate(wanted, 1)
    ]


def _encrypted(name: str, path: Path) -> InputError:
    return InputError(f"{name} is encrypted; `openssl pkey -in {path}` decrypts it")


def _checked_der(content: bytes, path: Path) -> bytes:
    """Return a binary DER key, after checking that it is neither truncated nor encrypted."""
    first = content[1] if len(content) > 1 else 0
    start = 2 + (first - 128 if first > 128 else 0)
    if len(content) < start + (int.from_bytes(content[2:start]) if first > 128 else first):
        raise InputError(f"{path} is cut short, or is not a key file")
    if any(oid in content[start : start + 16] for oid in _PASSWORD_OIDS):
        raise _encrypted(str(path), path)
    return content


def _read_block(
    name: str, path: Path, passphrase: Passphrase | None, label: str, inside: str, end: str
) -> StoredKey:
    if not end:
        raise InputError(f"{name} is cut short: it has no END line")
    lines = [line.strip() for line in inside.splitlines()]
    headers = {k.strip(): v.strip() for k, colon, v in (x.partition(":") for x in lines) if colon}
    if "ENCRYPTED" in label + headers.get("Proc-Type", ""):
        raise _encrypted(name, path)
    if label.startswith("OPENSSH"):
        raise InputError(f"{name} is in OpenSSH's format; sigbench reads PKCS#8")
    owner = _owner(name, headers) if label.startswith(OWN_LABEL) else None
    try:
        body = base64.b64decode("".join(x for x in lines if ":" not in x), validate=True)
    except (binascii.Error, ValueError):
        raise InputError(f"{name} is damaged: its body is not base64") from None
    if owner and "Encryption" in headers:
        return StoredKey(name, _decrypted(name, headers, body, passphrase), owner, passphrase)
    return StoredKey(name, body, owner)


def _decrypted(
    name: str, headers: dict[str, str], body: bytes, passphrase: Passphrase | None
) -> bytes:
    if headers["Encryption"] != ENCRYPTION:
        raise InputError(f"{name} has an unknown encryption, '{headers['Encryption'][:60]}'")
    if passphrase is None:
        raise InputError(f"{name} is encrypted; give --passphrase ask, file:PATH or env:NAME")
    key = passphrase.unseal(body, headers["Case"].encode())
    if key is None:
        raise InputError(f"the passphrase of {name} is wrong, or the file has been changed")
    return key


def _owner(name: str, headers: dict[str, str]) -> WrittenCase:
    """Return the case that a key's headers name, after checking the format's version."""
    if headers.get("Version") != str(KEY_FORMAT):
        raise InputError(
            f"{name} has key format {headers.get('Version', 'none')}, but this sigbench reads "
            f"format {KEY_FORMAT}"
        )
    try:
        return parse_case(headers.get("Case", ""))
    except InputError:
        raise InputError(f"{name} is damaged: it does not name its case") from None


def is_private_key(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return f"{PRIVATE}-----".encode() in file.read(1 << 16)
