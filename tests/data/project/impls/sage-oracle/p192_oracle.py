"""What the firmware's self_test must give, by Sage's own fields and curves."""

from curves import Curve
from sage.all import GF, ZZ
from sigbench_driver import Scheme

CURVE = Curve("p192")


def pairs(data):
    numbers = [ZZ(data[i : i + 24].hex(), 16) for i in range(0, len(data), 24)]
    return zip(numbers[::2], numbers[1::2], strict=True)


class Oracle(Scheme):
    name = "p192-arithmetic"
    extra_operations = ("self_test",)

    def self_test(self, field=b"", scalars=b""):
        F, Q, results = CURVE.field, GF(CURVE.n), []
        for a, b in pairs(field):
            results += [F(a) + F(b), F(a) - F(b), F(a) * F(b), F(a) ** 2, *divmod(a * b, 2**192)]
        for a, b in pairs(scalars):
            results += [1 / F(a), Q(a) * Q(b), 1 / Q(a), *(a * CURVE.G).xy() * 2]
        return {"results": b"".join(int(number).to_bytes(24, "big") for number in results)}


SCHEMES = [Oracle]
