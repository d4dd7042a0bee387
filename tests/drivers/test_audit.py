"""`sigbench audit`, on code whose faults are planted on known lines."""

import json
import shutil

import pytest

from sigbench.audit.constant_time import check_constant_time
from sigbench.audit.key_bytes import runs, secret_bytes
from sigbench.audit.memcheck import Memcheck
from sigbench.audit.rows import Rows
from sigbench.audit.samples import make_samples
from sigbench.audit.secret_in_public import check_secret_in_public
from sigbench.checks.keys import KeyPair
from sigbench.checks.result import CheckRequest
from sigbench.commands.init.folders import example, write_all
from sigbench.config.cases import Catalogue
from sigbench.config.settings import read_settings
from sigbench.pipeline.plan import Plan
from sigbench.report import blocks
from sigbench.report.page import build_page
from sigbench.report.run import Run
from sigbench.store.run import StoredRun
from support import DATA, edit, openssl, rows_of, run_study, sigbench, write

AUDITED = DATA / "audited"
SOURCE = "impls/careless/careless.c"
IN_C = ("memory", "undefined", "uninitialised", "constant_time")


def audit(*cases, cwd=AUDITED):
    done = sigbench("audit", *cases, "--format=csv", cwd=cwd)
    assert done.stdout.startswith("case,check,status,detail\n"), done.stderr
    return done.returncode, rows_of(done.stdout)


def statuses(rows):
    return {row["check"]: row["status"] for row in rows}


def place_of(comment):
    lines = (AUDITED / SOURCE).read_text().splitlines()
    (number,) = (n for n, line in enumerate(lines, 1) if line.endswith(f"/* {comment} */"))
    return f"{SOURCE}:{number}"


def run_check(check, pool, catalogue, written, *more):
    case = catalogue.case(written)
    samples, rows = make_samples(pool, CheckRequest.of(catalogue, case, (), ())), Rows(case)
    with rows.making("the check"):
        check(pool, case, samples, *more, rows)
    return rows.rows


@pytest.fixture(scope="module")
def careless():
    status, rows = audit("careless")
    # It fails an ordinary check, which is when an author needs the rest.
    assert (status, rows[0]["check"], rows[0]["status"]) == (1, "round_trip", "failed")
    return [row for row in rows if row["status"] == "finding" and row["check"] in IN_C]


PLANTED = {
    "EMPTY": ("memory", "a 1-byte read", "signing a message of 0 bytes"),
    "CUT": ("memory", "a 1-byte read", "verifying a signature cut to 0 bytes"),
    "SPILL": ("memory", "write past the end of a buffer of 101 bytes"),
    "LEAK": ("memory", "never freed"),
    "OVERFLOW": ("undefined", "signed integer overflow"),
    "GARBAGE": ("uninitialised", "a branch depends on uninitialised memory"),
    "BRANCH": ("constant_time", "a branch in branch_on_key", "signing"),
    "ADDRESS": ("constant_time", "an address in index_by_randomness"),
    "DIVISION": ("constant_time", "a division in divide_key"),
    "LIBRARY": ("constant_time", "in compare_key", "through strnlen"),
    "KEYGEN": ("constant_time", "a branch in branch_on_seed", "making a key"),
}


@pytest.mark.slow
def test_each_planted_fault_is_found_once_on_its_line_and_nothing_else_is(careless):
    by_place = {row["detail"].split(": ")[0]: row for row in careless}
    padding = "4 bytes of the signature are uninitialised, from byte 64"
    assert len(by_place) == len(careless)
    for comment, (check, *words) in PLANTED.items():
        row = by_place.pop(place_of(comment))
        assert row["check"] == check
        assert all(word in row["detail"] for word in words), row
    assert [detail[: len(padding)] for detail in by_place] == [padding]


@pytest.mark.slow
@pytest.mark.parametrize("language", ["c", "python"])
def test_the_templates_pass(language, tmp_path):
    write_all(tmp_path, example("example", "Example", language))
    status, rows = audit("example", cwd=tmp_path)
    expected = dict.fromkeys(("malleability", "nonce_reuse", "secret_in_public"), "passed")
    expected |= {"many_keys": "passed"} | ({"in_place": "passed"} if language == "c" else {})
    expected |= dict.fromkeys(IN_C, "passed" if language == "c" else "skipped")
    assert (status, statuses(rows)) == (0, expected), rows


@pytest.mark.slow
def test_code_that_was_built_without_the_flags_still_shows_its_leaks(pool, tmp_path):
    shutil.copytree(AUDITED, tmp_path, dirs_exist_ok=True)
    build = "gcc -O2 -DFROM_THE_FLAGS -I$PREFIX/include -I../lib/c-scheme -I../lib/nist-glue"
    keys = f"build: {build} -c careless.c\nlink: [careless.o]\nfiles: [none.c]\nnist:"
    edit(tmp_path / "impls/careless/impl.yaml", "nist:", keys)
    write(tmp_path / "impls/careless/none.c", "")
    (row,) = run_check(check_constant_time, pool, Catalogue.of(tmp_path), "careless", [])
    assert row.status == "finding", row
    assert "in code without line numbers" in row.detail
    assert "crypto_sign" in row.detail


@pytest.mark.slow
def test_a_key_that_is_parsed_keeps_its_marks(pool, catalogue):
    """The check is skipped, not passed, if no mark reaches the signature."""
    (row,) = run_check(check_constant_time, pool, catalogue, "ed25519@libsodium", [])
    assert row.status == "passed"
    assert "32 of the secret key's 48 bytes" in row.detail


@pytest.mark.slow
@pytest.mark.parametrize("command", [["valgrind", "--no-such-option"], ["valgrind", "--tool=none"]])
def test_a_valgrind_that_does_not_work_is_no_pass(command, pool, catalogue, monkeypatch):
    monkeypatch.setattr(Memcheck, "command", lambda *_: command)
    (row,) = run_check(check_constant_time, pool, catalogue, "ed25519@libsodium", [])
    assert row.status == "error", row
    assert "valgrind" in row.detail


@pytest.mark.parametrize(
    ("written", "status", "words"),
    [
        ("copying", "passed", "no run"),
        ("copying:copy=public_into_secret", "passed", "no run"),
        ("copying:copy=secret_into_public", "finding", "all that it takes to sign"),
        ("copying:copy=half_into_public", "finding", "verify does not need them"),
        ("copying:copy=into_salt", "finding", "a signature has bytes 68 to 79"),
        ("copying:copy=reversed_into_salt", "finding", "a signature has bytes 64 to 75"),
        ("copying-on-purpose", "waived", "meant to be public"),
        ("lamport", "passed", "one-time"),
        ("ecdsa", "passed", "no run"),
        ("fss-bmtree:periods=5", "passed", "no run"),
    ],
)
def test_secret_in_public(written, status, words, pool):
    (row,) = run_check(check_secret_in_public, pool, Catalogue.of(AUDITED), written)
    assert (row.status, words in row.detail) == (status, True), row


def test_only_the_private_numbers_of_a_key_in_der_are_secret(tmp_path):
    pairs, path = [], tmp_path / "key.pem"
    for _ in range(4):
        path.write_bytes(openssl("genrsa", "512"))
        secret = openssl("pkcs8", "-topk8", "-nocrypt", "-in", path, "-outform", "DER")
        pairs.append(KeyPair(secret, openssl("pkey", "-in", path, "-pubout", "-outform", "DER")))
    marks = secret_bytes(pairs[0], pairs, "der")
    # RFC 8017 has d of 64 bytes, then five numbers of 32. A first byte may be left out.
    assert 224 - 14 <= marks.sum() <= 224
    assert max(end - start for start, end in runs(marks)) <= 64
    modulus = pairs[0].public[-69:-5]
    start = pairs[0].secret.index(modulus)
    assert not marks[: start + 64].any()


def test_a_wrong_entry_of_declassified_is_refused(tmp_path):
    shutil.copytree(AUDITED, tmp_path, dirs_exist_ok=True)
    edit(tmp_path / "impls/careless/impl.yaml", '"*_sample"', '"*"')
    done = sigbench("audit", "careless", cwd=tmp_path)
    assert done.returncode == 2
    assert "a function's name" in done.stderr


STUDY = """
title: Mine
experiments:
  main: {seconds: 1, operations: [verify], cases: ["copying:copy=secret_into_public"]}
"""


def tables_of(folder):
    page = build_page(Run(StoredRun(folder)))
    return {t.title: t for section in page["sections"] for t in blocks.tables_in(section["blocks"])}


@pytest.mark.slow
def test_a_study_gets_a_table_only_while_it_asks_for_one(tmp_path):
    shutil.copytree(AUDITED, tmp_path, dirs_exist_ok=True)
    write(tmp_path / "config/config.yaml", "preset: smoke\nstudies: mine\nruntime: native\n")
    write(tmp_path / "config/studies/mine.yaml", f"audit: true{STUDY}")
    (audited_job,) = Plan(read_settings(tmp_path, {})).jobs
    folder = run_study(tmp_path)
    tables = tables_of(folder)
    overview = dict(zip(tables["Audit"].header, *tables["Audit"].text_rows, strict=True))
    assert (overview["Secret in public"], overview["Memory"]) == ("finding", "skipped")
    assert "all that it takes" in tables["What the audit found"].text_rows[-1][-1]

    write(tmp_path / "config/studies/mine.yaml", STUDY)
    assert [job.name for job in Plan(read_settings(tmp_path, {})).jobs] == [audited_job.name]
    run_study(tmp_path)
    assert not (folder / "audit.csv").exists()
    assert "audit" not in json.loads((folder / "run.json").read_text())["rows"]
    assert "Audit" not in tables_of(folder)
