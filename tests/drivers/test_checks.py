"""Honest drivers pass; those that cheat or break are caught, and get no timing."""

import itertools
import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from sigbench.checks.input_sets import KeyGeneration
from sigbench.checks.result import CheckRequest
from sigbench.checks.runner import run_checks
from sigbench.checks.spot_checks import SpotChecker
from sigbench.config.messages import Messages
from sigbench.drivers.driver import Driver
from sigbench.drivers.pool import DriverPool
from sigbench.errors import CaseFailure
from support import rows_of, sigbench


def check_case(pool, catalogue, written):
    case = catalogue.case(written)
    operations = tuple(case.scheme.operations)
    return run_checks(
        pool, CheckRequest(case, catalogue.peers(case), operations, (Messages(32, 1),))
    )


def statuses(result):
    return {row.check: row.status for row in result.checks}


@pytest.mark.parametrize(
    ("written", "special"),
    [
        ("toy", "changed_message"),
        ("toy-once", "second_use"),
        ("toy-evolving", "update"),
        ("toy-recovering", "changed_message"),
        ("toy-dh", "other_key"),
        ("toy-encryption", "changed_ciphertext"),
        ("toy-nested:base=(ecdsa:curve=p384),primes=[512,1024]", "round_trip"),
        ("chatty", "timed_path"),
        ("dsa:bits=1024", "paramgen"),
    ],
)
def test_honest_schemes_of_every_kind_pass(pool, catalogue, written, special):
    found = check_case(pool, catalogue, written)
    assert found.inputs, found.checks[-1]
    assert statuses(found)[special] == "passed"


CURVES = ("p192", "p224", "p256", "p384", "p521", "secp256k1", "sect163k1", "sect233k1")


@pytest.mark.parametrize(
    "written", [*(f"ecdsa:curve={c}@sage" for c in CURVES), "ed25519@sage", "ed25519@libsodium"]
)
def test_agrees_with_openssl_both_ways(pool, catalogue, written):
    found = check_case(pool, catalogue, written)
    assert found.inputs, found.checks[-1]
    (peer,) = (row for row in found.checks if row.check == "peer")
    assert peer.status == "passed"
    assert peer.detail.endswith("@openssl")


@pytest.mark.parametrize(
    ("written", "check", "cause"),
    [
        ("toy:fault=accept-all", "changed_message", "accepted"),
        ("toy:fault=reject-all", "round_trip", "not accepted"),
        ("toy:fault=constant-signature", "round_trip", "not accepted"),
        ("toy:fault=constant-key", "keygen", "same key twice"),
        ("toy:fault=ignore-message", "changed_message", "accepted"),
        ("toy:fault=ignore-key", "other_key", "another key"),
        ("toy:fault=raise-on-malformed", "changed_signature", "must be invalid.*wrong length"),
        ("toy:fault=skip-timed-sign", "timed_path", "timed sign fails its spot check"),
        ("toy:fault=skip-timed-verify", "changed_message", "accepted"),
        ("toy:fault=remember", "fresh_inputs", "remembers its results"),
        ("toy:fault=sign-ahead", "timed_path", "skips its work"),
        ("toy:fault=constant-time", "timed_path", "returns a constant"),
        ("toy:fault=grown-time", "timed_path", "the whole request took"),
        ("chatty:idle=1", "timed_path", "timer around nothing|fails its spot check"),
        ("toy-once:forgets=1", "second_use", "signs twice"),
        ("toy-dh:constant=1", "other_key", "another key"),
        ("toy-encryption:authenticated=0", "changed_ciphertext", "accepted"),
        ("ed25519@twin", "peer", "disagrees with ed25519@openssl"),
        ("toy:fault=crash", "round_trip", "crashed in sign.*Segmentation fault.*about to crash"),
        ("toy:fault=crash-when-timed", "round_trip", "crashed in timed verify.*Aborted"),
        ("toy:fault=flood", "round_trip", "flooded"),
        ("rogue:reply=endless", "keygen", "flooded"),
        ("rogue:reply=text", "keygen", "invalid reply.*Never heard"),
        ("rogue:reply=binary", "keygen", "invalid reply"),
        ("rogue:reply=list", "keygen", "invalid reply"),
        ("rogue:reply=two-lines", "keygen", "invalid reply"),
        ("rogue:reply=not-hex", "keygen", "invalid reply.*hexadecimal"),
        ("rogue:reply=no-key", "keygen", "invalid reply.*secret_key"),
        ("rogue:reply=nothing", "keygen", "exited with status 0"),
    ],
)
def test_a_fault_is_caught_with_its_cause_and_log(pool, catalogue, written, check, cause):
    found = check_case(pool, catalogue, written)
    last = found.checks[-1]
    assert found.inputs is None
    assert (last.check, last.status) == (check, "failed"), last
    assert re.search(cause, last.detail)
    assert last.detail.isprintable()
    log = Path(re.search(r"\(log: (.*)\)$", last.detail)[1])
    assert 0 < log.stat().st_size < 2 << 20


@pytest.mark.slow
def test_a_hang_is_cut_off(pool, catalogue, tmp_path):
    with DriverPool(replace(pool.settings, timeout=2), pool.hardware, tmp_path) as impatient:
        last = check_case(impatient, catalogue, "toy:fault=hang").checks[-1]
    assert "hung: no reply to sign within 2 s" in last.detail


def test_a_faulty_peer_does_not_fail_a_case_that_another_peer_agrees_with(pool, catalogue):
    case = catalogue.case("ed25519")
    peers = [catalogue.case("ed25519@twin"), catalogue.case("ed25519@libsodium")]
    found = run_checks(pool, CheckRequest(case, peers, ("sign",), (Messages(32, 1),)))
    assert statuses(found)["peer"] == "passed"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "op", "cause"),
    [
        ("skip-some-timed", "sign", "fails its spot check"),
        ("skip-measured-verify", "verify", "accepts a planted invalid signature"),
        ("skip-timed-keygen", "keygen", "made before"),
        ("shrunk-time", "sign", "off the clock"),
        ("crash-in-later-launch", "sign", "exited with status 7"),
    ],
)
def test_a_fault_that_shows_only_while_measuring_gets_no_timing(fault, op, cause):
    # It takes many slices to tell work off the clock from a busy machine.
    seconds = f"--seconds={10 if fault == 'shrunk-time' else 3}"
    done = sigbench("bench", "toy", f"toy:fault={fault}", "--op", op, seconds, "--format=csv")
    assert done.returncode == 1
    assert re.search(f"FAILED toy:fault={fault}.*{cause}", done.stderr)
    assert [row["case"] for row in rows_of(done.stdout)] == ["toy:fault=none@toy"]


def test_a_repeated_key_is_seen_though_spot_checks_have_no_time(pool, catalogue, monkeypatch):
    monkeypatch.setattr("sigbench.checks.spot_checks.SPOT_CHECK_SHARE", 0)
    case = catalogue.case("toy:fault=skip-timed-keygen")
    inputs = check_case(pool, catalogue, case.name).inputs
    with pool.driver(case) as driver:
        input_set = KeyGeneration(driver, "keygen", inputs, Messages(32, 1), 0)
        spot_checker = SpotChecker(random.Random(1))
        spot_checker.time(input_set, [0])
        with pytest.raises(CaseFailure, match="made before"):
            spot_checker.time(input_set, [0])


def test_requests_that_are_held_up_are_not_taken_for_cheating(pool, catalogue, monkeypatch):
    honest, delayed = Driver.perform, itertools.cycle([True] * 10 + [False])

    def held_up(driver, op, *arguments, **options):
        outcome = honest(driver, op, *arguments, **options)
        driver.wall_ns += 4_000_000 * (op == "sign" and next(delayed))
        return outcome

    monkeypatch.setattr(Driver, "perform", held_up)
    found = check_case(pool, catalogue, "ed25519")
    assert found.inputs, found.checks[-1]


@pytest.mark.parametrize("request_held_up", ["key_loading", "timed"])
def test_requests_that_are_held_up_do_not_excuse_cheating(
    pool, catalogue, monkeypatch, request_held_up
):
    cheating = {"untimed": 2_000_000, "key_loading": 100_000, "timed": 100_000}
    walls = itertools.chain(
        [cheating | {request_held_up: 4_000_000}] * 4, itertools.repeat(cheating)
    )
    monkeypatch.setattr("sigbench.checks.probe._request_times", lambda _: next(walls))
    case = catalogue.case("toy:fault=sign-ahead")
    found = run_checks(pool, CheckRequest(case, [], ("sign",), (Messages(32, 1),)))
    assert "skips its work" in found.checks[-1].detail
