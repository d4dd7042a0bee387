"""Schemes with one publicly reported bug each, from the table in tests/data/bugs/bugs.yaml."""

import random
from dataclasses import replace

import pytest
import yaml

from sigbench.audit.constant_time import check_constant_time
from sigbench.audit.memory import check_memory
from sigbench.audit.rows import Rows
from sigbench.audit.samples import make_samples
from sigbench.checks.boundaries.curves import CURVES
from sigbench.checks.nonce_bias import describe_bias
from sigbench.checks.result import CheckRequest
from sigbench.checks.runner import run_checks
from sigbench.checks.trials import Effort
from sigbench.config.cases import Catalogue
from sigbench.config.messages import Messages
from sigbench.config.settings import read_settings
from sigbench.drivers.pool import DriverPool
from support import DATA, sigbench

BUGS = DATA / "bugs"
TABLE = yaml.safe_load((BUGS / "bugs.yaml").read_text())
CAUGHT = [bug for bug in TABLE["bugs"] if "uncaught" not in bug]
IN_C = ("memory", "undefined", "uninitialised", "constant_time")


@pytest.fixture(scope="module")
def pool(tmp_path_factory):
    chosen = read_settings(BUGS, {"runtime": "native"})
    with DriverPool(chosen, chosen.hardware[0], tmp_path_factory.mktemp("logs")) as opened:
        yield opened


@pytest.fixture(autouse=True)
def counted_trials(monkeypatch):
    """Bound the searches by counts, so that a busy machine tries the same inputs as an idle one."""
    for name, value in {
        "checks.changed_signatures.FLIPS": Effort(64, 0, 600),
        "checks.forgery_checks.THOROUGH": 1,
        "checks.peers.LENGTHS": Effort(8, 0, 600),
        "checks.many_keys.EFFORT": Effort(64, 0, 600),
        "checks.many_keys.SLOWEST_KEYGEN_NS": 600e9,
        "checks.nonce_bias.SEARCH": Effort(1000, 0, 600),
        "checks.nonce_bias.SLOWEST_SIGNING_NS": 600e9,
        "commands.bench.LAUNCHES": 6,
    }.items():
        monkeypatch.setattr(f"sigbench.{name}", value)


def request_for(written):
    catalogue = Catalogue.of(BUGS)
    return CheckRequest.of(catalogue, catalogue.case(written), ("verify",), (Messages(32, 1),))


def reported(rows):
    return {row.check: row.status for row in rows if row.status not in ("passed", "skipped")}


def audited(pool, request, check):
    """Run the part of the audit that has the check, since each tool needs a build of its own."""
    if check not in IN_C:
        return run_checks(pool, replace(request, thorough=True)).checks
    samples, rows = make_samples(pool, request), Rows(request.case)
    if check == "constant_time":
        check_constant_time(pool, request.case, samples, [], rows)
    else:
        check_memory(pool, request.case, samples, rows)
    return rows.rows


@pytest.mark.slow
@pytest.mark.parametrize("bug", CAUGHT, ids=lambda bug: bug["case"])
def test_the_bug_is_reported(pool, monkeypatch, bug):
    request, check = request_for(bug["case"]), bug["check"]
    if check == "round_trip":
        monkeypatch.setattr("sigbench.checks.inputs.TOKEN_SECONDS_PER_KEY", 600)
    # Spare the build for valgrind where the sanitizers find the bug.
    slowest = 0 if check in ("memory", "undefined") else 600
    monkeypatch.setattr("sigbench.audit.memory.SLOWEST_UNDER_VALGRIND", slowest)
    if check == "measuring":
        done = sigbench("bench", bug["case"], "--trials=20000", cwd=BUGS)
        assert done.returncode == 1
        assert "but CRYPTO_BYTES is" in done.stderr
    elif bug["expected"] == "audit" or "only_in_audit" in bug:
        assert reported(audited(pool, request, check)).get(check) == "finding"
    else:
        result, fails = run_checks(pool, request), bug["expected"] == "fails"
        assert reported(result.checks).get(check) == ("failed" if fails else "finding")
        assert (result.inputs is None) == fails


@pytest.mark.slow
@pytest.mark.parametrize("written", TABLE["controls"])
def test_the_same_code_without_a_bug_is_clean(pool, written):
    # Making many RSA keys in Python would take seconds.
    request = replace(request_for(written), thorough=not written.startswith("rsa"))
    # The audit says so of every ECDSA that accepts (r, n - s).
    inherent = {"malleability": "finding"} if written.startswith("ecdsa") else {}
    result = run_checks(pool, request)
    assert reported(result.checks) == inherent
    assert result.inputs is not None


@pytest.mark.parametrize("curve", CURVES, ids=lambda curve: curve.title)
def test_only_biased_nonces_are_called_biased(curve):
    n, generator = curve.order, random.Random(1)
    uniform = [generator.randrange(1, n) for _ in range(64)]
    assert describe_bias(uniform, n) is None
    short_or_negated = [generator.choice((k >> 4, n - (k >> 4))) for k in uniform]
    assert describe_bias(short_or_negated, n).startswith("none has over")
    assert describe_bias([k & ~0xFF for k in uniform], n) == "all agree in 8 of their bits"
