"""The orders of the groups that signature schemes most often build on."""

from typing import Literal

# By name: the order, and the size in bytes and the byte order in which its numbers are written.
GROUP_ORDERS: dict[str, tuple[int, int, Literal["big", "little"]]] = {
    "Curve25519's group": (2**252 + 0x14DEF9DEA2F79CD65812631A5CF5D3ED, 32, "little"),
    "Curve448's group": (
        2**446 - 0x8335DC163BB124B65129C96FDE933D8D723A70AADC873D6D54A7BB0D,
        57,
        "little",
    ),
    "P-256": (2**256 - 2**224 + 2**192 - 0x4319055258E8617B0C46353D039CDAAF, 32, "big"),
    "secp256k1": (2**256 - 0x14551231950B75FC4402DA1732FC9BEBF, 32, "big"),
    "P-521": (
        2**521 - 0x5AE79787C40D069948033FEB708F65A2FC44A36477663B851449048E16EC79BF7,
        66,
        "big",
    ),
}
