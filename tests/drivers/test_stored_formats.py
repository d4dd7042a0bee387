"""What earlier versions wrote still opens. `tools/store_formats.py` adds to it."""

import json
import shutil
import subprocess

import pytest

from library import commit
from sigbench.analysis.timings import read_timings
from sigbench.commands.compare.history import HISTORY_FORMAT, History
from sigbench.commands.compare.trends import trend_page
from sigbench.commands.keys.batches import BATCH_FORMAT
from sigbench.commands.keys.key_files import KEY_FORMAT
from sigbench.config.case_syntax import parse_case
from sigbench.store.rows import RUN_FORMAT, TABLES
from sigbench.store.run import StoredRun
from support import DATA, command, rows_of, sigbench

STORED = DATA / "stored"
MESSAGE = STORED / "message"


def for_each_stored(pattern):
    paths = sorted(STORED.glob(pattern))
    return pytest.mark.parametrize("path", paths, ids=[str(p.relative_to(STORED)) for p in paths])


def test_every_format_and_every_encoding_of_our_own_is_stored(catalogue):
    versions = {"run": RUN_FORMAT, "keys": KEY_FORMAT, "batch": BATCH_FORMAT}
    for name, newest in (versions | {"history": HISTORY_FORMAT}).items():
        assert all((STORED / f"{name}-{version}").is_dir() for version in range(1, newest + 1))
    stored = {parse_case(path.read_text()).scheme for path in STORED.glob("keys-*/*.case")}
    built_in = [impl for impl in catalogue.implementations if impl.built_in]
    schemes = [scheme for impl in built_in for scheme in impl.schemes.values()]
    assert {s.name for s in schemes if s.kind == "signature" and s.key_format != "der"} <= stored


@for_each_stored("*/*.case")
def test_its_signature_verifies_and_its_key_signs(path, tmp_path):
    def status(name, *options):
        batch = ["--batch"] if path.parent.name.startswith("batch") else []
        return sigbench(name, path.read_text(), *batch, *options, cwd=tmp_path).returncode

    key, new = shutil.copy(path.with_suffix(".key"), tmp_path), tmp_path / "new"
    locking = ["--passphrase", f"file:{MESSAGE}"] if path.stem == "encrypted" else []
    assert status("sign", "--key", key, "--in", MESSAGE, "--out", new, *locking) == 0
    verifying = ("verify", "--pub", path.with_suffix(".pub"), "--sig")
    for signature in (path.with_suffix(".sig"), new):
        assert status(*verifying, signature, "--in", MESSAGE) == 0
    (tmp_path / "other").write_bytes(MESSAGE.read_bytes().upper())
    assert status(*verifying, path.with_suffix(".sig"), "--in", tmp_path / "other") == 1


@pytest.mark.slow
@for_each_stored("run-*")
def test_a_run_opens_whole(path, catalogue, tmp_path):
    run = StoredRun(path)
    for name in (table.stem for table in path.glob("*.csv")):
        assert len(run.table(name)) == run.description["rows"][name]
        assert (path / f"{name}.csv").read_text().split("\n")[0] + "," in ",".join(
            TABLES[name].columns()
        ) + ","
    (record,) = path.glob("samples/*.json")
    slots = [slot for slot in json.loads(record.read_text())["slots"] if not slot["twin"]]
    cases = {slot["slot"]: catalogue.case(slot["case"]) for slot in slots}
    timings = read_timings(record.with_suffix(".csv.gz"), cases)
    longest = [row.maximum for row in run.summary if row.metric == "ns"]
    assert sorted(timing.spread["ns"]["maximum"] for timing in timings) == sorted(longest)

    workload = ("--verifies-per-signature=1", "--signatures-per-key=1", "--format=csv")
    assert len(rows_of(command("recommend", "--run", path, *workload, cwd=tmp_path).stdout)) == 2
    changes = rows_of(command("compare", path, path, "--format=csv", cwd=tmp_path).stdout)
    assert {row["verdict"] for row in changes} == {"same", "undecided"}
    command("combine", f"here={path}", f"there={path}", cwd=tmp_path)
    assert "there" in (tmp_path / "results/combined/report/index.html").read_text()


@for_each_stored("history-*")
def test_a_history_opens_whole(path, tmp_path):
    project = shutil.copytree(path, tmp_path / "project")
    subprocess.run(["git", "init", "--quiet", "-b", "sigbench-history", project], check=True)
    commit(project, "History")
    history = History(project, None)
    (baseline,), (night,) = history.entries("baselines"), history.entries("nights")
    assert night["baseline"] == baseline["commit"]
    assert night["commit"][:8] in trend_page([night])["subtitle"]
