"""Table 2.2. The names are node A's; node B does the same."""

from typing import Any

from nodes import Protocol, Reader
from p192_group import H, H_q, Rejected, decode, encode, number, octets, q, x_of


class KeyExchange(Protocol):
    def own_points(self) -> tuple[str, ...]:
        """The names of the ephemeral keys of this session."""
        return ("p",)

    def secret(self, Q_b: Any, *points: Any) -> bytes:
        raise NotImplementedError

    def offer(self) -> bytes:
        for name in self.own_points():
            p, P, _ = self.ephemeral()
            self.kept |= {name: octets(p), name.upper(): encode(P)}
        return self.credential() + b"".join(self.kept[name.upper()] for name in self.own_points())

    def turn(self, received: Reader | None, message: bytes) -> dict[str, Any]:
        if received is None:
            if not self.node.initiates:
                raise Rejected
            return {"sent": self.offer()}
        Q_b, points = self.peer_key(received), [received.point() for _ in self.own_points()]
        received.finish()
        sent = {} if self.node.initiates else {"sent": self.offer()}
        return sent | {"result": H(self.secret(Q_b, *points))}


class Ecdhe(KeyExchange):
    name = "ecdhe"

    def secret(self, Q_b: Any, *points: Any) -> bytes:
        return x_of(number(self.kept["p"]) * points[0])


class AqFixed(KeyExchange):
    name = "aq-fixed"

    def own_points(self) -> tuple[str, ...]:
        return ()

    def secret(self, Q_b: Any, *points: Any) -> bytes:
        return x_of(self.node.x * Q_b)


class Aq(KeyExchange):
    """Algorithm 1."""

    name = "aq"

    def secret(self, Q_b: Any, *points: Any) -> bytes:
        return x_of(self.node.x * Q_b + number(self.kept["p"]) * points[0])


class Echmqv(KeyExchange):
    """Algorithm 3."""

    name = "echmqv"

    def secret(self, Q_b: Any, *points: Any) -> bytes:
        p_a, P_a, P_b = number(self.kept["p"]), decode(self.kept["P"]), points[0]
        e_1, e_2 = H_q(encode(P_a), self.kept["U"]), H_q(encode(P_b), self.node.U)
        return x_of((p_a + e_1 * self.node.x) % q * (P_b + e_2 * Q_b))


class EchmqvFixed(Echmqv):
    """With the prior ECDH exchange that Table A.1 counts, whose key stays."""

    name = "echmqv-fixed"

    def own_points(self) -> tuple[str, ...]:
        return ("p", "t") if self.introducing else ("p",)

    def secret(self, Q_b: Any, *points: Any) -> bytes:
        if self.introducing:
            self.kept["fixed"] = x_of(number(self.kept["t"]) * points[1])
        return super().secret(Q_b, *points) + self.kept["fixed"]
