"""Seeds, the one-shot mode and profiles, on both sides of the protocol."""

import json
import subprocess

import pytest

from sigbench.drivers.launcher import driver_variables

SEEDED = (
    *("rsa-pss:bits=1024", "dsa:bits=1024", "ecdsa", "ed448", "ml-dsa", "slh-dsa"),
    *("ed25519@libsodium", "ecdsa@sage", "lamport", "lamport@python"),
)


def key_and_signature(pool, case, seed):
    with pool.driver(case, seed) as driver:
        keys = driver.perform("keygen", {}).fields
        return keys, driver.perform("sign", keys | {"message": b"m"})["signature"]


@pytest.mark.parametrize("written", SEEDED)
def test_a_seed_repeats_everything_and_no_seed_nothing(pool, catalogue, written):
    seeds = (bytes(32), bytes(32), b"\1" * 32, None, None)
    first, again, *others = (key_and_signature(pool, catalogue.case(written), s) for s in seeds)
    assert first == again
    assert len({keys["public_key"] for keys, _ in (first, *others)}) == 4


@pytest.mark.parametrize("written", ["ed25519", "toy"])
def test_one_shot_mode(pool, catalogue, tmp_path, written):
    case = catalogue.case(written)
    build = pool.installed(case.implementation).build

    def once(op, inputs=(), outputs=()):
        command = [build.driver, "once", case.scheme.name, json.dumps(case.json_parameters), op]
        for option, names in (("--in", inputs), ("--out", outputs)):
            command += [word for name in names for word in (option, name, tmp_path / name)]
        return subprocess.run(command, env=driver_variables(build, str(tmp_path))).returncode

    judged = ("public_key", "message", "signature")
    assert once("keygen", outputs=("secret_key", "public_key")) == 0
    assert once("sign", ("secret_key", "message"), ("signature",)) == 2
    (tmp_path / "message").write_bytes(bytes(10_000))
    assert once("sign", ("secret_key", "message"), ("signature",)) == 0
    assert once("verify", judged) == 0
    (tmp_path / "message").write_bytes(bytes(10_001))
    assert once("verify", judged) == 1


def test_profiles_give_counts_and_stack(pool, catalogue):
    found = {}
    for written in ("toy", "ed25519@libsodium"):
        with pool.driver(catalogue.case(written)) as driver:
            keys = driver.perform("keygen", {}).fields
            found[written] = driver.perform("sign", keys | {"message": b""}, profile=True)
    assert found["toy"].counts == {"exponentiations": 1}
    assert 500 < found["ed25519@libsodium"].sizes["stack"] < 20_000


def test_a_call_does_not_inherit_the_stack_of_a_deeper_one(pool, catalogue):
    with pool.driver(catalogue.case("ed25519@libsodium")) as driver:
        keys = driver.perform("keygen", {}).fields
        inputs = {"sign": keys | {"message": b""}, "load_public": keys}
        peaks = {
            op: driver.perform(op, given, profile=True).sizes["stack"]
            for op, given in inputs.items()
        }
    assert peaks["load_public"] < peaks["sign"]
