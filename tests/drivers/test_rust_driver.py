"""Falcon and ML-DSA in Rust, and PQClean's own tree, which those crates carry."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from sigbench.config.cases import Catalogue
from sigbench.config.settings import read_settings
from sigbench.drivers.pool import DriverPool
from support import PROJECT, checks_of, command, failures_of

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def pqclean(pool, catalogue):
    pool.installed(catalogue.case("falcon").implementation)
    home = Path(os.environ.get("CARGO_HOME") or Path.home() / ".cargo")
    trees = sorted(home.glob("registry/src/*/pqcrypto-falcon-*/pqclean"))
    return trees[-1] if trees else pytest.skip("cargo has not kept the crates' sources")


def test_every_set_passes_and_ml_dsa_agrees_with_openssl():
    ml_dsa = [f"ml-dsa:set={n}@pqcrypto" for n in (44, 65, 87)]
    checks = checks_of(PROJECT, *ml_dsa, "falcon:set=512", "falcon:set=1024")
    assert not failures_of(checks)
    assert sum(detail.endswith("@openssl") for _, detail in checks.values()) == 3


def test_no_other_case_needs_rust(catalogue):
    assert catalogue.peers(catalogue.case("ml-dsa")) == []


def test_a_seed_repeats_a_key_and_no_seed_does_not(pool, catalogue):
    keys = []
    for seed in (bytes(32), bytes(32), None, None):
        with pool.driver(catalogue.case("ml-dsa@pqcrypto"), seed) as driver:
            keys.append(driver.perform("keygen", {})["public_key"])
    assert keys[0] == keys[1]
    assert len(set(keys)) == 3


def test_a_line_that_is_not_text_is_refused_and_the_driver_goes_on(pool, catalogue):
    driver = pool.installed(catalogue.case("falcon").implementation).build.driver
    done = subprocess.run([driver], input=b'\xff\n{"request": "describe"}\n', capture_output=True)
    assert ["error" in json.loads(line) for line in done.stdout.splitlines()] == [True, False]


def test_pqcleans_falcon_meets_its_hash_and_opens_our_signature(pqclean, tmp_path):
    command(
        "init", "--from", pqclean / "crypto_sign/falcon-512/clean", "--name", "theirs", cwd=tmp_path
    )
    assert checks_of(tmp_path, "theirs")["theirs:flags=O3@clean", "known_answers"][0] == "passed"
    settings, catalogue = read_settings(tmp_path, {"runtime": "native"}), Catalogue.of(tmp_path)
    with (
        DriverPool(settings, settings.hardware[0], tmp_path) as pool,
        pool.driver(catalogue.case("falcon")) as ours,
        pool.driver(catalogue.case("theirs")) as theirs,
    ):
        inputs = ours.perform("keygen", {}).fields | {"message": b"hello"}
        detached = ours.perform("sign", inputs)["signature"]
        # Falcon's specification, 3.11.6: a length, the nonce, the message, a header, the rest.
        rest = b"\x29" + detached[41:]
        signed = len(rest).to_bytes(2) + detached[1:41] + b"hello" + rest
        assert theirs.perform("verify", inputs | {"signature": signed}).accepted
