"""Tables keep their released columns, and a stored run opens whichever release has more."""

import csv
import shutil
from dataclasses import field, make_dataclass

import pytest

from compat import outputs, stored_bundle
from compat.releases import FIRST_RELEASE, assert_begins_with, snapshot
from sigbench.errors import InputError
from sigbench.store.csv_tables import parse_rows
from sigbench.store.rows import TABLES
from sigbench.store.run import StoredRun
from support import command

FIRST_COLUMNS = snapshot(FIRST_RELEASE, "columns")["tables"]
# The first has empty tables, and the second rows in every table.
RUNS = {"run-1": outputs.STORED / "run-1", "bundle": FIRST_RELEASE / "bundle" / stored_bundle.RUN}
each_run = pytest.mark.parametrize("stored", RUNS.values(), ids=RUNS)


def rewrite(path, change):
    """Replace each line of a CSV file, the header too, by what `change` makes of its cells."""
    with path.open(newline="") as file:
        lines = [change(cells) for cells in csv.reader(file)]
    with path.open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(lines)


def test_the_tables_of_a_run_begin_with_their_released_columns(release):
    for name, released in snapshot(release, "columns")["tables"].items():
        assert_begins_with(TABLES[name].columns(), released)


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=pytest.mark.slow) if name == "doctor" else name
        for name in outputs.CSV_COMMANDS
    ],
)
def test_a_commands_csv_begins_with_its_released_columns(release, project, name, request):
    if name == "bench of firmware":
        request.getfixturevalue("avr_tools")
    printed = command(*outputs.CSV_COMMANDS[name], "--format=csv", cwd=project).stdout
    assert_begins_with(outputs.header(printed), snapshot(release, "columns")["commands"][name])


@each_run
def test_a_run_opens_in_a_release_that_has_another_column(stored):
    run = StoredRun(stored)
    for name in FIRST_COLUMNS:
        added = [("added_later", float | None, field(default=None))]
        later = make_dataclass("Later", added, bases=(TABLES[name],), frozen=True, kw_only=True)
        rows = parse_rows((stored / f"{name}.csv").read_text(), later)
        assert len(rows) == run.description["rows"][name]
        assert rows == [later(**vars(row)) for row in run.table(name)]


@each_run
def test_a_run_with_columns_of_a_later_release_opens(stored, tmp_path):
    later = shutil.copytree(stored, tmp_path / "later")
    for name in FIRST_COLUMNS:
        rewrite(later / f"{name}.csv", lambda cells: [*cells, "added_later"])
        assert StoredRun(later).table(name) == StoredRun(stored).table(name)


@pytest.mark.parametrize("name", FIRST_COLUMNS)
def test_a_run_that_lacks_a_column_of_the_first_release_is_damaged(name, tmp_path):
    damaged = shutil.copytree(RUNS["run-1"], tmp_path / "damaged")
    table = damaged / f"{name}.csv"
    for position, column in enumerate(FIRST_COLUMNS[name]):
        shutil.copy(RUNS["run-1"] / table.name, table)
        rewrite(table, lambda cells, gone=position: cells[:gone] + cells[gone + 1 :])
        with pytest.raises(InputError, match=f"{table.name} is damaged: .*'{column}'"):
            StoredRun(damaged).table(name)
