"""Cramer-Shoup signatures. Forgeries here use the secret key, so that each fails one rule."""

import hashlib
import itertools
import math
import random
from dataclasses import dataclass

import pytest

from sigbench.checks.exchanges import flipped
from sigbench.checks.keys import pooled_key
from sigbench.config.expressions import FUNCTIONS
from sigbench.drivers.driver import Refusal

VARIANTS = ("basic", "uowhf", "trapdoor", "certified", "method1", "method2")
SEED = bytes(32)
is_prime = FUNCTIONS["is_prime"]


def keys_of(driver):
    pair = pooled_key(driver, 1, 0, None)[0]
    driver.open(SEED)
    return {"secret_key": pair.secret, "public_key": pair.public}


def accepts(driver, keys, signature, message=b"m"):
    inputs = {"public_key": keys["public_key"], "message": message, "signature": signature}
    return driver.perform("verify", inputs).accepted


def signed(driver, keys, message=b"m"):
    return driver.perform("sign", {"secret_key": keys["secret_key"], "message": message})[
        "signature"
    ]


@pytest.fixture(scope="module", params=["c", "sage"])
def implementation(request):
    return request.param


@pytest.mark.slow
@pytest.mark.parametrize(
    "written",
    [
        *(f"cramer-shoup:bits={bits},variant={v}" for bits in (1024, 2048) for v in VARIANTS),
        *("cramer-shoup", "cramer-shoup-online:bits=1024", "cramer-shoup-online:bits=2048"),
    ],
)
def test_c_and_sage_verify_each_other(pool, catalogue, written):
    with (
        pool.driver(catalogue.case(written)) as c,
        pool.driver(catalogue.case(f"{written}@sage")) as sage,
    ):
        keys = keys_of(c)
        for size, (signer, verifier) in itertools.product(
            (0, 64, 65, 1000), ((c, sage), (sage, c))
        ):
            message = random.Random(size).randbytes(size)
            signature = signed(signer, keys, message)
            assert accepts(verifier, keys, signature, message)
            assert not accepts(verifier, keys, signature, message + b"\0")


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["uowhf", "trapdoor"])
def test_c_works_with_a_key_from_sage(pool, catalogue, variant):
    written = f"cramer-shoup:bits=1024,variant={variant}"
    with (
        pool.driver(catalogue.case(written)) as c,
        pool.driver(catalogue.case(f"{written}@sage")) as sage,
    ):
        keys = keys_of(sage)
        assert accepts(sage, keys, signed(c, keys))


@pytest.mark.parametrize("bits", [1024, 3072])
def test_every_tuning_and_arithmetic_solves_the_same_equation(pool, catalogue, bits):
    roots = set()
    for tuning, arithmetic in itertools.product(
        ("none", "inverse", "crt", "exponent", "tables"), ("best", "openssl")
    ):
        with pool.driver(
            catalogue.case(f"cramer-shoup:bits={bits},tuning={tuning},arithmetic={arithmetic}")
        ) as driver:
            keys = keys_of(driver)
            roots.add(driver.perform("solve", keys | {"message": b"m"})["y"])
            assert accepts(driver, keys, signed(driver, keys))
    assert len(roots) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "count"),
    [
        ("bits=1024", 10_000),
        ("bits=2048", 400),
        ("bits=1024,generator=miller-rabin", 200),
        ("bits=2048,arithmetic=openssl", 100),
    ],
)
def test_sage_proves_each_generated_e_prime_and_all_differ(pool, catalogue, options, count):
    with pool.driver(catalogue.case(f"cramer-shoup:{options}")) as c:
        c.time(c.load("sign", keys_of(c), [{"message": b"m"}]), [0] * count)
        size = 21 if "1024" in options else 33
        primes = {c.fetch("sign", index)["signature"][:size] for index in range(count)}
    assert len(primes) == count
    assert {e[0] for e in primes} == {1}
    with pool.driver(catalogue.case(f"cramer-shoup:{options.split(',')[0]}@sage")) as sage:
        listed = sorted(primes)
        for start in range(0, count, 100):
            assert sage.perform(
                "all_prime", {"numbers": b"".join(listed[start : start + 100])}
            ).valid
        assert not sage.perform("all_prime", {"numbers": (3 << 8 * size - 9).to_bytes(size)}).valid


def passing_i(P, factors):
    """Return the product of the factors, and a witness that has the order P modulo each."""
    e = math.prod(factors)
    a = sum(pow(2, (f - 1) // P, f) * (e // f) * pow(e // f, -1, f) for f in factors) % e
    assert pow(a, e - 1, e) == 1 == math.gcd(pow(a, (e - 1) // P, e) - 1, e)
    return e, a


def probably_prime(n):
    return all(pow(a, n - 1, n) == 1 for a in (2, 3, 5, 7))


def factor_from(P, m):
    return next(2 * P * k + 1 for k in itertools.count(m) if probably_prime(2 * P * k + 1))


def test_composites_that_pass_condition_i_fail_ii_or_iii(pool, catalogue, implementation):
    primes = (P for P in itertools.count((1 << 52) + 1, 2) if is_prime(P))
    # With 2P + 1 prime, a composite of 161 bits can have that as a factor.
    germain = itertools.islice((P for P in primes if is_prime(2 * P + 1)), 4)
    with pool.driver(catalogue.case("cramer-shoup:bits=1024")) as c:
        keys = keys_of(c)
    with pool.driver(catalogue.case(f"cramer-shoup:bits=1024@{implementation}")) as driver:

        def failed(e, P, a):
            inputs = {name: n.to_bytes(21) for name, n in (("e", e), ("P", P), ("a", a))}
            return driver.perform("lemma2", keys | inputs)["failed"][0]

        for P in germain:
            for sizes, condition in (((1 << 27, 3 << 26), 2), ((5, 1 << 45), 2), ((1, 1 << 54), 3)):
                e, a = passing_i(P, [factor_from(P, m) for m in sizes])
                assert failed(e, P, a) == condition
            prime = factor_from(P, 1 << 107)
            assert failed(prime, P, 2) == 0
            assert failed(prime, P, 1) == 1
            assert failed(factor_from(P, 1 << 27) * factor_from(P, 1 << 26), P, 2) == 1


@dataclass
class Signer:
    """Signs as section 3 of the paper does, at 1024 bits, but with any e."""

    n: int
    h: int
    x: int
    e_prime: int
    order: int

    @classmethod
    def of(cls, secret):
        ends = list(itertools.accumulate((0, 128, 128, 128, 21, 64, 64, 64)))
        n, h_inverse, x, e_prime, _, p, q = (
            int.from_bytes(secret[a:b]) for a, b in itertools.pairwise(ends)
        )
        return cls(n, pow(h_inverse, -1, n), x, e_prime, (p // 2) * (q // 2))

    def sign(self, e, y_prime=4, beyond=0):
        def H(data):
            return int.from_bytes(hashlib.sha1(data).digest())

        x_prime = pow(y_prime, self.e_prime, self.n) * pow(self.h, -H(b"m"), self.n) % self.n
        y = pow(
            self.x * pow(self.h, H(x_prime.to_bytes(128)), self.n), pow(e, -1, self.order), self.n
        )
        if y + beyond >> 1024:
            return self.sign(e, y_prime + 1, beyond)
        return e.to_bytes(21) + (y + beyond).to_bytes(128) + y_prime.to_bytes(128)


def test_each_rule_of_the_verifier_alone_rejects_a_signature(pool, catalogue, implementation):
    with pool.driver(catalogue.case("cramer-shoup:bits=1024")) as c:
        keys = keys_of(c)
    signer, e = Signer.of(keys["secret_key"]), (1 << 160) + 7
    with pool.driver(catalogue.case(f"cramer-shoup:bits=1024@{implementation}")) as driver:
        # The verifier need not test e for primality.
        assert accepts(driver, keys, signer.sign(e))
        assert accepts(driver, keys, signer.sign(e + 2))
        wrong = {
            "even": signer.sign(e + 1),
            "short": signer.sign(e // 2),
            "long": signer.sign(2 * e + 1),
            "one": signer.sign(1),
            "e'": signer.sign(signer.e_prime),
            "y' of 0, which would fit any message": signer.sign(e, 0),
            "y' of n": signer.sign(e, signer.n),
            "y' above n": signer.sign(e, signer.n + 4),
            "y above n": signer.sign(e, beyond=signer.n),
            "y of 0": e.to_bytes(21) + bytes(128) + (4).to_bytes(128),
            "longer": signer.sign(e) + b"\0",
        }
        assert [name for name, signature in wrong.items() if accepts(driver, keys, signature)] == []


def test_a_bad_certificate_is_rejected(pool, catalogue, implementation):
    written = "cramer-shoup:bits=1024,variant=certified"
    with pool.driver(catalogue.case(written)) as c:
        keys = keys_of(c)
    signer = Signer.of(keys["secret_key"])

    def certified(P, e=None):
        return P.to_bytes(7) + signer.sign(e or factor_from(P, (1 << 160) // P * 3 // 4))

    P, other = itertools.islice((P for P in itertools.count((1 << 52) + 1, 2) if is_prime(P)), 2)
    composite_e = next(
        e for e in itertools.count(2 * P * (1 << 107) + 1, 2 * P) if not probably_prime(e)
    )
    with pool.driver(catalogue.case(f"{written}@{implementation}")) as driver:
        assert accepts(driver, keys, certified(P))
        wrong = {
            "composite P": certified(67108879 * 67108913),
            "short P": certified((1 << 31) - 1),
            "another P": other.to_bytes(7) + certified(P)[7:],
            "P of 0": bytes(7) + certified(P)[7:],
            "composite e": certified(P, composite_e),
        }
        assert [name for name, signature in wrong.items() if accepts(driver, keys, signature)] == []


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_change_to_any_byte_of_a_signature_is_rejected(pool, catalogue, variant):
    with pool.driver(catalogue.case(f"cramer-shoup:bits=1024,variant={variant}")) as driver:
        keys = keys_of(driver)
        signature = signed(driver, keys)
        assert not any(accepts(driver, keys, flipped(signature, i)) for i in range(len(signature)))


def test_a_t_beyond_the_group_is_rejected(pool, catalogue, implementation):
    written, s = (
        "cramer-shoup:bits=1024,variant=trapdoor",
        0x100000000000000000001F4C8F927AED3CA752257,
    )
    with pool.driver(catalogue.case(written)) as c:
        keys = keys_of(c)
        signature = signed(c, keys)
    with pool.driver(catalogue.case(f"{written}@{implementation}")) as driver:
        assert not accepts(
            driver, keys, signature[:-21] + (int.from_bytes(signature[-21:]) + s).to_bytes(21)
        )


def test_an_off_line_token_is_used_once(pool, catalogue):
    with pool.driver(catalogue.case("cramer-shoup-online:bits=1024")) as driver:
        driver.time(driver.load("sign", keys_of(driver), [{"message": b"m"}]), [0] * 20)
        assert len({driver.fetch("sign", i)["signature"][:21] for i in range(20)}) == 20


def test_a_signature_from_a_damaged_key_is_withheld(pool, catalogue):
    with pool.driver(catalogue.case("cramer-shoup:bits=1024")) as driver:
        damaged = {"secret_key": flipped(keys_of(driver)["secret_key"], -1)}
        with pytest.raises(Refusal, match="withheld"):
            signed(driver, damaged)


def test_safe_primes_get_the_rounds_of_equation_11(pool, catalogue):
    def error(t, k=511):
        p = k**1.5 * 2**t / t**0.5 * 4 ** (2 - (t * k) ** 0.5)
        return p / (1 - p) * 4 / k

    tested = {}
    for sieve in ("parallel", "naive"):
        with pool.driver(catalogue.case(f"cramer-shoup:bits=1024,sieve={sieve}")) as driver:
            made = driver.perform("safe_prime", keys_of(driver), profile=True)
        p, j, t = (
            int.from_bytes(made["p"]),
            made.counts["candidates"],
            made.counts["rounds by equation 11"],
        )
        assert p >> 510 == 3
        assert all(map(probably_prime, (p, p // 2)))
        assert error(t) <= 2**-80 / (5 * j**1.25) < error(t - 1)
        tested[sieve] = made.counts["Miller-Rabin rounds"] / j
    # By Mertens and by the paper's g(B), for odd numbers and B = 8192.
    assert tested == pytest.approx({"naive": 1.123 / 9.01, "parallel": 0.832 / 9.01**2}, rel=0.25)
