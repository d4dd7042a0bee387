"""A project that a user of a release wrote runs as it did then."""

import json
import shutil

import pytest

from compat import outputs, stored_bundle
from compat.releases import assert_begins_with, snapshot
from support import BIN, rows_of, run

pytestmark = pytest.mark.slow

SERIES = ("hardware", "case", "op", "metric", "quantity", "message_bytes")
VALUES = ("minimum", "median", "mean", "maximum")
# These follow the processor and the compiler of the host.
HOST_SIZES = ("stack", "code")


def released_rows(release, table):
    """The release's rows of what the project runs by default. Its bundle has more."""
    rows = rows_of(release / "bundle" / stored_bundle.RUN / f"{table}.csv")
    return [row for row in rows if row["study"] != "methods" and row["hardware"] != "instructions"]


def cases_of(checks):
    return list(dict.fromkeys((row["study"], row["hardware"], row["case"]) for row in checks))


def outcomes_of(checks, names):
    return sorted((r["case"], r["check"], r["status"]) for r in checks if r["check"] in names)


def values_by_series(summary):
    return {tuple(row[key] for key in SERIES): [row[key] for key in VALUES] for row in summary}


def assert_same_values(summary, released):
    now, expected = values_by_series(summary), values_by_series(released)
    assert expected
    assert {series: now.get(series) for series in expected} == expected


def firmware_compiler(run_folder):
    implementations = json.loads((run_folder / "run.json").read_text())["implementations"]
    (compiler,) = {i["compiler"] for i in implementations.values() if i["language"] == "avr"}
    return compiler


@pytest.fixture(scope="module")
def results(release, avr_tools, tmp_path_factory):
    """The folder of one whole run, with the user's own rule."""
    project = shutil.copytree(release / "project", tmp_path_factory.mktemp("user") / "project")
    done = run([BIN / "sigbench", "run", "reproduce-all", "paper"], project)
    assert done.returncode == 0, done.stderr
    assert done.stdout.endswith("The report is at results/smoke/report/index.html\n")
    return project / "results/smoke"


def test_the_report_has_the_users_figure(results):
    assert "Our own figure" in (results / "report/index.html").read_text()
    (figure,) = results.glob("report/figures/*own.pdf")
    assert figure.read_bytes().startswith(b"%PDF")


def test_the_users_rule_has_run(results):
    assert (results / "paper/cases.csv").read_text() == (results / "cases.csv").read_text()


def test_the_files_begin_with_their_released_columns(release, results):
    released, tables = snapshot(release, "columns"), outputs.table_columns(results)
    for name, columns in released["tables"].items():
        assert_begins_with(tables[name], columns)
    assert_begins_with(outputs.sample_columns(results), released["samples"])


def test_the_same_cases_have_the_same_checks(release, results):
    """A later version may add checks of new names, which the exit status shows to have passed."""
    checks, released = rows_of(results / "checks.csv"), released_rows(release, "checks")
    assert cases_of(checks) == cases_of(released)
    names = {row["check"] for row in released}
    assert outcomes_of(checks, names) == outcomes_of(released, names)


def test_keys_and_signatures_have_the_same_sizes(release, results):
    released = [
        row
        for row in released_rows(release, "summary")
        if row["hardware"] == "host"
        and row["metric"] in ("bytes", "count")
        and row["quantity"] not in HOST_SIZES
    ]
    assert_same_values(rows_of(results / "summary.csv"), released)


def test_firmware_has_the_same_cycles_and_sizes(release, results):
    recorded = firmware_compiler(release / "bundle" / stored_bundle.RUN)
    if firmware_compiler(results) != recorded:
        pytest.skip(f"the cycles were recorded with {recorded}, and this machine has another")
    released = [row for row in released_rows(release, "summary") if row["hardware"] != "host"]
    assert {"cycles", "bytes"} <= {row["metric"] for row in released}
    assert_same_values(rows_of(results / "summary.csv"), released)
