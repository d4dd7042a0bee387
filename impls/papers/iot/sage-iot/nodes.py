"""A node's key, the authority that issues it, and one step of a session."""

import json
from typing import Any

from p192_group import (
    POINT,
    SCALAR,
    G,
    H_q,
    Random,
    Rejected,
    bpv_offline,
    bpv_online,
    comb,
    decode,
    draw,
    encode,
    number,
    octets,
    q,
    x_of,
)
from sigbench_driver import Scheme

FORMAT, ID = 1, 8


class Reader:
    def __init__(self, data: bytes) -> None:
        self.rest = data

    def take(self, size: int) -> bytes:
        if not 0 <= size <= len(self.rest):
            raise Rejected
        taken, self.rest = self.rest[:size], self.rest[size:]
        return taken

    def point(self) -> Any:
        return decode(self.take(POINT))

    def finish(self) -> None:
        if self.rest:
            raise Rejected


class Node:
    def __init__(self, key: bytes) -> None:
        reader = Reader(key)
        try:
            version, self.initiates, peers = reader.take(3)
            self.x, self.D = number(reader.take(SCALAR)), reader.point()
            self.ID, self.U = reader.take(ID), reader.take(POINT)
            self.signature = reader.take(2 * SCALAR)
            self.peers = [reader.take(ID) for _ in range(peers)]
        except Rejected:
            version = 0
        if version != FORMAT:
            raise ValueError("not a node's key, or a damaged one")
        self.table = reader.rest


def certify(random: Random, d: Any, subject: bytes) -> bytes:
    k = draw(random)
    r = number(x_of(k * G)) % q
    return octets(r, (H_q(subject) + r * d) / k % q)


def is_certified(D: Any, subject: bytes, signature: bytes) -> bool:
    r, s = number(signature[:SCALAR]), number(signature[SCALAR:])
    if not (0 < r < q and 0 < s < q):
        return False
    return bool(number(x_of((H_q(subject) / s % q) * G + (r / s % q) * D)) % q == r)


class Protocol(Scheme):
    extra_operations = ("provision", "step")
    # Whether both parties draw ephemeral keys, and whether they need their multiples of G.
    mutual = sends_point = True

    def __init__(self, **parameters: Any) -> None:
        super().__init__(**parameters)
        self.certificates = parameters.get("identity") == "certificate"
        self.precompute = parameters.get("precompute", "none")

    def issue(self, d: Any) -> tuple[Any, bytes]:
        """Algorithm 1's off-line phase, or a certificate."""
        b = draw(self.random_bytes)
        named = self.random_bytes(ID) + encode(b * G)
        if self.certificates:
            return b, named + certify(self.random_bytes, d, named)
        return (H_q(named) * b + d) % q, named + bytes(2 * SCALAR)

    def tables(self, peer_keys: list[Any]) -> bytes:
        if self.precompute == "dtable":
            return b"".join(map(comb, peer_keys))
        if not self.precompute.endswith("bpv"):
            return b""
        bases = [G] * self.sends_point + peer_keys * (self.precompute == "dbpv")
        return bpv_offline(self.random_bytes, self.parameters["n"], bases)

    def provision(self, receiver: bytes | None = None) -> dict[str, bytes]:
        d = draw(self.random_bytes)
        sender, *receivers = (self.issue(d) for _ in range(1 + self.parameters.get("receivers", 1)))

        def key(own: tuple[Any, bytes], peers: list[tuple[Any, bytes]]) -> bytes:
            start = bytes([FORMAT, own is sender, len(peers)]) + octets(own[0]) + encode(d * G)
            tables = self.tables([x * G for x, _ in peers]) if own is sender or self.mutual else b""
            return start + own[1] + b"".join(credential[:ID] for _, credential in peers) + tables

        responder = receivers[receiver[0] if receiver else -1]
        return {"initiator": key(sender, receivers), "responder": key(responder, [sender])}

    def step(
        self,
        secret_key: bytes,
        session: bytes,
        state: bytes = b"{}",
        received: bytes | None = None,
        message: bytes = b"",
    ) -> dict[str, Any]:
        self.node, self.introducing = Node(secret_key), session != b"later"
        self.kept = {name: bytes.fromhex(value) for name, value in json.loads(state).items()}
        try:
            outputs = self.turn(None if received is None else Reader(received), message)
        except Rejected:
            return {"valid": False}
        state = json.dumps({name: value.hex() for name, value in self.kept.items()}).encode()
        return outputs | {"valid": True, "state": state}

    def turn(self, received: Reader | None, message: bytes) -> dict[str, Any]:
        raise NotImplementedError

    def credential(self) -> bytes:
        own = self.node.ID + self.node.U + self.node.signature * self.certificates
        return own * self.introducing

    def peer_key(self, received: Reader) -> Any:
        if self.introducing:
            ID_b, U_b = received.take(ID), received.take(POINT)
            if ID_b not in self.node.peers or (
                self.certificates
                and not is_certified(self.node.D, ID_b + U_b, received.take(2 * SCALAR))
            ):
                raise Rejected
            self.kept |= {"ID": ID_b, "U": U_b}
        if "U" not in self.kept:
            raise Rejected
        U = decode(self.kept["U"])
        return U if self.certificates else H_q(self.kept["ID"], self.kept["U"]) * U + self.node.D

    def ephemeral(self, Q: Any = None) -> tuple[Any, Any, Any]:
        """p, p G, and with the peer's key Q also p Q."""
        if not self.precompute.endswith("bpv"):
            p = draw(self.random_bytes)
            return p, p * G, Q and p * Q
        n, k = self.parameters["n"], self.parameters["k"]
        p, sums = bpv_online(self.random_bytes, self.node.table, n, k)
        if self.precompute == "bpv":
            return p, sums[0], Q and p * Q
        return p, sums[0], sums[self.sends_point + self.node.peers.index(self.kept["ID"])]
