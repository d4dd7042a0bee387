"""Falcon and ML-DSA in Rust, and PQClean's own tree, which those crates carry."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from sigbench.checks.boundaries.ml_dsa import candidates
from sigbench.checks.boundaries.standard import Signed
from sigbench.config.cases import Catalogue
from sigbench.config.settings import read_settings
from sigbench.drivers.pool import DriverPool
from support import PROJECT, checks_of, command, failures_of, sigbench

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def pqclean(pool, catalogue):
    pool.installed(catalogue.case("falcon").implementation)
    home = Path(os.environ.get("CARGO_HOME") or Path.home() / ".cargo")
    trees = sorted(home.glob("registry/src/*/pqcrypto-falcon-*/pqclean"))
    return trees[-1] if trees else pytest.skip("cargo has not kept the crates' sources")


@pytest.fixture(scope="module")
def checks():
    ml_dsa = [f"ml-dsa:set={n}@pqcrypto" for n in (44, 65, 87)]
    return checks_of(PROJECT, *ml_dsa, "falcon:set=512", "falcon:set=1024")


@pytest.fixture(scope="module")
def uses_avx2(pool, catalogue):
    with pool.driver(catalogue.case("ml-dsa@pqcrypto")) as driver:
        return "AVX2" in driver.description["library"]


def test_every_set_passes_and_ml_dsa_agrees_with_openssl(checks):
    assert not failures_of(checks)
    assert sum(detail.endswith("@openssl") for _, detail in checks.values()) == 3


def test_the_avx2_verifier_of_ml_dsa_is_waived_for_skipping_the_norm(checks, uses_avx2):
    if not uses_avx2:
        pytest.skip("the crate runs other code on this CPU")
    rows = [row for (_, check), row in checks.items() if check == "boundary_cases"]
    assert [status for status, _ in rows] == ["waived"] * 3
    assert all("accepts the invalid: z[0][0] = gamma1 - beta" in detail for _, detail in rows)


def test_verify_tests_the_norm_that_the_library_skips(pool, catalogue, tmp_path):
    with pool.driver(catalogue.case("ml-dsa@pqcrypto")) as driver:
        public = driver.perform("keygen", {})["public_key"]
    standard = next(candidates(Signed(public, b"", b""), {}))
    cases = {case.name: case.signed for case in standard.chosen_key_cases(b"message")}
    files = ("--pub", "public", "--in", "message", "--sig", "signature")
    for name, verdict in (("z = gamma1 - beta - 1", 0), ("z[3][255] = gamma1 - beta", 1)):
        for file, content in vars(cases[name]).items():
            (tmp_path / file).write_bytes(content)
        assert sigbench("verify", "ml-dsa@pqcrypto", *files, cwd=tmp_path).returncode == verdict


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
