"""ECDH."""

from typing import Any

from ecdsa_prototype import Ecdsa
from p192_group import x_of


class Ecdh(Ecdsa):
    name = "ecdh"
    extra_operations = ("derive",)

    def __init__(self, curve: str) -> None:
        super().__init__(curve, "sha256")

    def derive(self, secret_key: Any, public_key: Any, message: bytes = b"") -> dict[str, bytes]:
        return {"shared_secret": x_of(secret_key * public_key)}
