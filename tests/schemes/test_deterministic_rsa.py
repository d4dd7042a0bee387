"""PKCS#1 v1.5, X9.31 and ISO 9796-2, beyond NIST's known answers."""

import hashlib
import itertools
import math
import random
import shutil
import subprocess
from pathlib import Path

import pytest

from sigbench.config.case_syntax import parse_case
from sigbench.drivers.driver import Refusal
from sigbench.errors import InputError
from support import DATA, openssl, sigbench
from vectors import (
    RSA,
    der_fields,
    external_vectors,
    integer,
    private_key_info,
    rsa_public,
    rsa_secret,
    sequence,
)

BOUNCY_CASTLE = Path("/usr/share/java/bcprov.jar")
SCHEMES = ("rsa-pkcs1v15:", "rsa-x931:", "rsa-iso9796:", "rsa-iso9796:trailer=explicit,")
LONG_HASHES = ("mgf1-sha256", "mgf1-sha512", "shake128", "shake256")
# From the page of RIPEMD's authors, for the message of the standard's first example.
RIPEMD_128 = "a1aa0689d0fafa2ddc22e88b49133a06"


@pytest.fixture
def ours(pool, catalogue):
    def opened(written, impl="deterministic-rsa"):
        return pool.driver(catalogue.case(f"{written}@{impl}"), bytes(32))

    return opened


def numbers_of(key):
    """Return n, e, d and the primes of an RSA key."""
    _, n, e, d, p, q, _, _, _, *others = der_fields(der_fields(key["secret_key"])[2])
    return n, e, d, [p, q, *(der_fields(o)[0] for listed in others for o in der_fields(listed))]


def reopened(driver, catalogue, written):
    driver.case = catalogue.case(f"{written}@{driver.case.implementation.name}")
    driver.open(bytes(32))
    return driver


def assert_same_signatures(c, sage, catalogue, written, key, messages):
    for message in messages:
        made = [
            reopened(driver, catalogue, written).perform("sign", key | {"message": message}).fields
            for driver in (c, sage)
        ]
        assert made[0] == made[1], (written, message)
        for driver in (c, sage):
            found = driver.perform("verify", key | {"message": message} | made[0])
            assert found.accepted, (written, message)
            assert found.fields.get("message", message) == message


@pytest.mark.slow
@pytest.mark.parametrize("bits", [1024, 2048, 3072, 4096, 5120, 6144])
def test_c_and_sage_sign_alike_over_the_grid(ours, catalogue, bits):
    with ours("rsa-x931") as c, ours("rsa-x931", "sage") as sage:
        for primes, (e, hashes) in itertools.product(
            (2, 3), (("full", ["sha256"]), ("quarter", LONG_HASHES))
        ):
            shape = f"bits={bits},primes={primes},e={e}"
            key = reopened(c, catalogue, f"rsa-x931:{shape}").perform("keygen", {}).fields
            for scheme, name in itertools.product(SCHEMES[:3], hashes):
                written = f"{scheme}{shape},hash={name}"
                assert_same_signatures(c, sage, catalogue, written, key, [b"abandon"])


@pytest.mark.slow
@pytest.mark.parametrize("bits", range(1017, 1025))
def test_any_length_of_modulus_hash_and_message(ours, catalogue, bits):
    generator = random.Random(bits)
    with ours(f"rsa-x931:bits={bits}") as c, ours("rsa-x931", "sage") as sage:
        key = c.perform("keygen", {}).fields
        for scheme in SCHEMES:
            length = generator.randrange(32, 640, 8)
            written = f"{scheme}bits={bits},hash={generator.choice(LONG_HASHES)},hash_bits={length}"
            room = (bits - length) // 8
            sizes = (0, 1, *range(room - 4, room + 1), 500)
            messages = [fill * size for size in sizes for fill in (b"\0", b"\xbb", b"\x71")]
            assert_same_signatures(c, sage, catalogue, written, key, messages)


@pytest.mark.parametrize("bits", [512, *range(415 * 2, 6800, 416), 831, 1039, 1040, 6654, 6655])
def test_powers_agree_with_pythons_at_every_width(ours, bits):
    """Moduli near a power of two make the longest chains of carries."""
    generator, size = random.Random(bits), (bits + 7) // 8
    for n in (2**bits - 1, 2 ** (bits - 1) + 1, generator.getrandbits(bits) | 1 | 1 << bits - 1):
        d = generator.choice([2**200 - 1, generator.getrandbits(700) | 1, 3])
        tail = bytes.fromhex("003031300d060960864801650304020105000420") + hashlib.sha256().digest()
        block = int.from_bytes(b"\1".ljust(size - 1 - len(tail), b"\xff") + tail)
        with ours(f"rsa-pkcs1v15:bits={bits},mode=plain") as driver:
            made = driver.perform("sign", {"secret_key": rsa_secret(n, 3, d), "message": b""})
        assert int.from_bytes(made["signature"]) == pow(block, d, n)


@pytest.mark.parametrize("impl", ["deterministic-rsa", "sage"])
@pytest.mark.parametrize(
    ("parameters", "sizes"),
    [
        ("bits=1024,primes=3,e=quarter", [256, 256, 512]),
        ("bits=1027,primes=3,e=full", [256, 257, 514]),
        ("bits=1001,primes=4,e=3", [250, 250, 250, 251]),
        ("bits=1000,primes=[64,100,136,200,250,250],e=15", [64, 100, 136, 200, 250, 250]),
    ],
)
def test_keys_have_the_shape_that_was_asked_for(ours, tmp_path, impl, parameters, sizes):
    with ours(f"rsa-x931:{parameters}", impl) as driver:
        n, e, d, primes = numbers_of(driver.perform("keygen", {}))
        wanted = driver.case.parameters["e"]
    assert [p.bit_length() for p in primes] == sizes
    assert (n, n.bit_length()) == (math.prod(primes), sum(sizes))
    assert e * d % math.prod(p - 1 for p in primes) == 1
    for prime in [*primes, e] if wanted == "quarter" else primes:
        assert b"is prime" in openssl("prime", str(prime))
    assert {"quarter": e.bit_length() == 256, "full": e > n >> 16}.get(wanted, e == wanted)


@pytest.mark.parametrize("impl", ["deterministic-rsa", "sage"])
def test_iso_9796_2_examples(ours, impl):
    examples = external_vectors("iso9796_2_scheme1.json")["cases"]
    assert len(examples) == 3
    for example in examples:
        n, e, d = (int(example[name], 16) for name in "ned")
        inputs = {"secret_key": rsa_secret(n, e, d), "message": bytes.fromhex(example["msg"])}
        written, name = (
            f"rsa-iso9796:bits={n.bit_length()}",
            example["hash"].lower().replace("-", ""),
        )
        if name == "ripemd128":
            inputs |= {
                "digest": bytes.fromhex(RIPEMD_128),
                "trailer": bytes.fromhex(example["trailer"]),
            }
            with ours(f"{written},hash=shake128,hash_bits=128,trailer=explicit", impl) as driver:
                made = driver.perform("sign_digest", inputs)
        else:
            with ours(f"{written},hash={name}", impl) as driver:
                made = driver.perform("sign", inputs)
                found = driver.perform("verify", made.fields | {"public_key": rsa_public(n, e)})
                assert found["message"] == inputs["message"]
        assert made["signature"].hex() == example["sig"]


@pytest.mark.slow
@pytest.mark.skipif(
    not (BOUNCY_CASTLE.exists() and shutil.which("javac")),
    reason="needs a JDK, and Bouncy Castle from Debian's libbcprov-java",
)
@pytest.mark.parametrize("trailer", ["implicit", "explicit"])
def test_bouncy_castle_agrees_both_ways(ours, trailer):
    messages = [random.Random(size).randbytes(size) for size in (0, 1, *range(218, 226), 1000)]
    with ours(f"rsa-iso9796:bits=2048,trailer={trailer}") as driver:
        key = driver.perform("keygen", {}).fields
        numbers = " ".join(f"{number:x}" for number in numbers_of(key)[:3])
        made = [driver.perform("sign", key | {"message": message}) for message in messages]
        lines = [
            f"{trailer} {numbers} .{message.hex()} {signed['signature'].hex()}"
            for message, signed in zip(messages, made, strict=True)
        ]
        command = ["java", "-cp", BOUNCY_CASTLE, DATA / "peers/Iso9796Peer.java"]
        answers = subprocess.check_output(command, input="\n".join(lines), text=True).splitlines()
        for message, signed, answer in zip(messages, made, answers, strict=True):
            accepted, signature = answer.split()
            assert signature == signed["signature"].hex()
            # It rejects even its own signature of the empty message.
            assert accepted == ("true" if message else "false")
            theirs = signed.fields | {"signature": bytes.fromhex(signature)}
            assert driver.perform("verify", key | theirs)["message"] == message


@pytest.mark.slow
@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_change_to_any_byte_of_the_padded_block_is_rejected(ours, scheme):
    with ours(f"{scheme}bits=1024") as driver:
        key = driver.perform("keygen", {}).fields
        n, e, d, _ = numbers_of(key)
        inputs = key | {"message": b"short"}
        inputs |= driver.perform("sign", inputs).fields
        s = int.from_bytes(inputs["signature"])
        block = pow(s, e, n)
        wrong = [pow(block ^ 2 << 8 * byte, d, n).to_bytes(128) for byte in range(128)]
        wrong += [b"\0" + inputs["signature"], inputs["signature"][1:], n.to_bytes(128)]
        wrong += [(s + n).to_bytes(max(128, ((s + n).bit_length() + 7) // 8))]
        assert driver.perform("verify", inputs).accepted
        for signature in wrong:
            assert not driver.perform("verify", inputs | {"signature": signature}).accepted


def test_a_signature_from_a_damaged_key_is_withheld(ours):
    with ours("rsa-x931:bits=1024") as driver:
        fields = der_fields(der_fields(driver.perform("keygen", {})["secret_key"])[2])
        for position, cause in ((8, "withheld"), (6, "do not belong together"), (4, "belong")):
            spoilt = [value + 2 * (i == position) for i, value in enumerate(fields)]
            key = private_key_info(RSA, sequence(*map(integer, spoilt)))
            with pytest.raises(Refusal, match=cause):
                driver.perform("sign", {"secret_key": key, "message": b""})


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("name", ["mgf1-sha256", "shake128"])
def test_the_longest_hash_that_a_case_takes_is_the_longest_that_fits(ours, catalogue, scheme, name):
    def case(bits, length):
        return catalogue.case(
            f"{scheme}bits={bits},hash={name},hash_bits={length}@deterministic-rsa"
        )

    def fits(bits, length):
        try:
            return bool(case(bits, length))
        except InputError:
            return False

    with ours("rsa-x931") as driver:
        for bits in (512, 1021, 1300, 1400, 2300, 2400):
            longest = max(n for n in range(bits // 8 * 8, bits - 480, -8) if fits(bits, n))
            driver.case = case(bits, longest)
            driver.open()
            driver.case.parameters["hash_bits"] += 8
            with pytest.raises(Refusal, match="too long"):
                driver.open()


@pytest.mark.parametrize(
    ("parameters", "proof"),
    [
        ("hash=shake256,primes=3,e=quarter", "Theorem 2 (φ-hiding; tight)"),
        ("hash=shake256", "Theorem 2 (φ-hiding, with 2v3PA; tight)"),
        ("bits=1024,hash=sha512", "Theorem 2"),
        ("hash=shake256,primes=[768,1536,768],e=full", "Theorem 1 (RSA;"),
        ("hash=shake256,e=65535", "Theorem 1 (RSA, with 2v3PA;"),
        ("hash=shake256,e=3", "Theorem 1"),
        ("hash=shake256,hash_bits=1528", "none: the hash"),
        ("hash=shake256,primes=[1024,1024,1024]", "none: the primes"),
        ("hash=shake256,primes=4", "none: the primes"),
        ("hash=shake256,primes=[1000,2072]", "none: the primes"),
    ],
)
def test_each_case_names_the_proof_that_table_4_4_gives_it(catalogue, parameters, proof):
    assert catalogue.case(f"rsa-x931:{parameters}").proof.startswith(proof)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("rsa-x931:bits=512,hash=sha512", "a hash of 512 bits is too long for a modulus of 512"),
        ("rsa-pkcs1v15:bits=512,hash=sha512", "a hash of 512 bits is too long"),
        ("rsa-pkcs1v15:bits=1024,hash=shake128,hash_bits=1000", "too long"),
        ("rsa-pkcs1v15:primes=[1024,1024]", "add up to bits=3072"),
        ("rsa-pkcs1v15:bits=512,primes=9", "under 64 bits"),
        ("rsa-x931:hash_bits=512", "with hash=sha256"),
    ],
)
def test_parameters_that_do_not_go_together(catalogue, written, cause):
    with pytest.raises(InputError, match=cause):
        catalogue.resolve(parse_case(written))


def test_weak_parameters_come_with_cautions(catalogue):
    small = catalogue.case("rsa-iso9796:bits=1024,primes=3,hash=shake128")
    assert small.label.endswith("[weak]")
    assert all(w in " ".join(small.cautions) for w in ("elliptic-curve", "interoperable", "EMV"))
    assert catalogue.case("rsa-x931:primes=3").cautions == ()


@pytest.mark.slow
def test_encode_yields_a_signature_that_openssl_accepts():
    done = sigbench("check", "rsa-encode-simulation")
    assert done.returncode == 0
    assert "`openssl pkeyutl` accepts" in done.stdout
