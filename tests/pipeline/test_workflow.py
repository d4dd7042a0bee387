"""Running again, failing, being interrupted, and resuming."""

import json
import os
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from sigbench.builds.docker import docker
from support import SNAKEMAKE, both_runtimes, make_project, rows_of, snakemake, write

pytestmark = pytest.mark.slow
STUDY = """
    title: R&D <b>100%</b>
    experiments:
      one: {operations: [sign], seconds: 0.5, cases: [toy, "toy:fault=slow"]}
      two: {operations: [verify], seconds: 0.5, cases: [ed25519]}
      later: {from: paper, operations: [sign], seconds: 1, cases: [ed448]}
    claims:
      slower:
        {text: Ten signatures take longer than one, source: Arithmetic, published: 10,
         at_least: 1.5, experiment: one,
         numerator: [{case: "toy:fault=slow", op: sign}], denominator: [{case: toy, op: sign}]}
      unmeasured:
        {text: It equals itself, source: Logic, published: 1, tolerance: 0.1, experiment: later,
         numerator: [{case: ed448, op: sign}], denominator: [{case: ed448, op: sign}]}
    figures:
      times: {kind: costs, title: First title}
"""
# This target ends a run after the analysis, for tests that do not look at the report.
TABLES = "results/smoke/run.json"


def snapshot(folder):
    return {path.name: path.stat().st_mtime_ns for path in folder.iterdir()}


def test_only_what_has_changed_is_done_again(tmp_path):
    project = make_project(tmp_path / "a folder, café", STUDY)
    run, page = project / "results/smoke", project / "results/smoke/report/index.html"
    assert snakemake(project).returncode == 0
    assert "R&amp;D &lt;b&gt;100%&lt;/b&gt;" in page.read_text()
    verdicts = {row["claim"]: row["verdict"] for row in rows_of(run / "claims.csv")}
    assert verdicts["unmeasured"] == "not measured"
    assert verdicts["slower"] in ("holds", "inconclusive")
    samples, report = snapshot(run / "samples"), snapshot(run / "report")

    again = snakemake(project)
    assert again.returncode == 0
    assert again.stdout.endswith("results/smoke/report/index.html\n")
    assert (snapshot(run / "samples"), snapshot(run / "report")) == (samples, report)

    write(project / "config/studies/mine.yaml", STUDY.replace("First title", "Second title"))
    assert snakemake(project).returncode == 0
    assert "Second title" in page.read_text()
    assert snapshot(run / "samples") == samples

    with (project / "impls/toy/faulty.py").open("a") as source:
        source.write("# changed\n")
    assert snakemake(project, target=TABLES).returncode == 0
    after = snapshot(run / "samples")
    assert len(after) == len(samples)
    assert {name.split(".")[1] for name in after if after[name] != samples.get(name)} == {"one"}

    # One study alone: the report keeps the study that the run already has.
    other = "title: Other\nexperiments: {x: {operations: [sign], seconds: 0.2, cases: [toy]}}"
    write(project / "config/studies/other.yaml", other)
    assert snakemake(project, target="other").returncode == 0
    assert {row["study"] for row in rows_of(run / "summary.csv")} == {"mine", "other"}


@both_runtimes
def test_failures_are_reported_and_the_other_cases_finish(tmp_path, runtime):
    study = """
        title: Failures
        experiments:
          mixed:
            operations: [sign]
            seconds: 1
            cases:
              - case: toy
                vary: {fault: [crash, hang, flood, accept-all, crash-in-later-launch, none]}
              - rogue
              - broken
              - ed25519
          hopeless: {operations: [sign], seconds: 1, cases: ["toy:fault=reject-all"]}
    """
    project = make_project(tmp_path, study, runtime)
    write(project / "impls/broken/impl.yaml", "name: b\nlanguage: c\nschemes: {broken: {title: B}}")
    write(project / "impls/broken/broken.c", "this is not C")
    run = project / "results/smoke"
    for _ in range(2):
        done = snakemake(project, "timeout=5")
        assert done.returncode == 1
        assert done.stdout.endswith(
            "8 cases failed. The report is at results/smoke/report/index.html\n"
        )
    assert {row["case"] for row in rows_of(run / "summary.csv")} == {
        "toy:fault=none@toy",
        "ed25519@openssl",
    }
    assert {row["baseline"] for row in rows_of(run / "comparisons.csv")} == {"toy:fault=none@toy"}
    page = (run / "report/index.html").read_text()
    for cause in ("crashed", "hung", "flooded", "invalid reply", "does not compile", "status 7"):
        assert cause in page
        assert cause in done.stderr
    for row in rows_of(run / "checks.csv"):
        if row["status"] == "failed":
            assert (project / row["detail"].split("(log: ")[1].removesuffix(")")).is_file()


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def processes():
    """Map each process ID to its parent's ID and its working folder."""
    found = {}
    for entry in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            parent = int((entry / "stat").read_text().rpartition(")")[2].split()[1])
            found[int(entry.name)] = parent, os.readlink(entry / "cwd").removesuffix(" (deleted)")
    return found


def folders_of_family(ancestor):
    """Return the working folders of a process and its descendants.

    Stages work in the project, and launchers and drivers in their launcher's folder.
    """
    everyone, family = processes(), {ancestor}
    while children := {pid for pid, (parent, _) in everyone.items() if parent in family} - family:
        family |= children
    return {everyone[pid][1] for pid in family}


def running_in(folders, runtime):
    names = docker("ps", "--all", "--format={{.Names}}").split() if runtime == "docker" else []
    containers = {f"sigbench-{Path(folder).name}" for folder in folders}.intersection(names)
    return containers, {pid for pid, (_, folder) in processes().items() if folder in folders}


@both_runtimes
@pytest.mark.parametrize("interruption", ["ctrl-c", "kill all", "kill snakemake alone"])
def test_an_interrupted_run_leaves_nothing_and_resumes(tmp_path, runtime, interruption):
    study = """
        title: Interrupted
        experiments:
          one: {operations: [sign], seconds: 3, cases: [toy, ed25519]}
          two: {operations: [verify], seconds: 3, cases: [toy, ed25519]}
        figures:
          times: {kind: costs, title: Times, operations: [sign]}
    """
    project = make_project(tmp_path, study, runtime)
    samples = project / "results/smoke/samples"
    started = subprocess.Popen(
        [*SNAKEMAKE, "reproduce-all"],
        cwd=project,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A test runner in the background ignores Ctrl-C, and its children would inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    (first,) = wait_until(lambda: list(samples.glob("*.json")))
    finished = first.read_text()
    wait_until(lambda: list(samples.glob(".*.csv.gz.*.partial")))
    # The project's folder, and one for each implementation.
    wait_until(lambda: len(folders_of_family(started.pid)) == 3)
    time.sleep(1)
    folders = folders_of_family(started.pid)
    assert len(folders) == 3
    wait_until(lambda: len(running_in(folders, runtime)[0]) == 2 * (runtime == "docker"))
    kill = os.kill if interruption == "kill snakemake alone" else os.killpg
    kill(started.pid, signal.SIGINT if interruption == "ctrl-c" else signal.SIGKILL)
    assert "Traceback" not in started.communicate()[1]
    assert started.returncode != 0
    wait_until(lambda: not any(running_in(folders, runtime)), seconds=20)
    if interruption == "ctrl-c":
        assert {path.name.split(".")[1] for path in samples.iterdir()} == {first.name.split(".")[1]}

    # R draws outside the containers, so one runtime is enough to show that the report follows.
    target = "reproduce-all" if runtime == "native" else TABLES
    assert snakemake(project, target=target).returncode == 0
    assert first.read_text() == finished
    assert not list(project.rglob("*.partial"))
    assert len(json.loads((project / "results/smoke/run.json").read_text())["measurements"]) == 2


def test_while_a_job_measures_snakemake_sleeps_and_a_second_command_is_refused(tmp_path):
    study = "title: Long\nexperiments: {one: {operations: [sign], seconds: 5, cases: [ed25519]}}"
    project = make_project(tmp_path, study)
    command = [*SNAKEMAKE, "reproduce-all"]
    with subprocess.Popen(command, cwd=project, stderr=subprocess.PIPE, text=True) as first:
        wait_until((project / "results/smoke/work/environments").exists)
        with ThreadPoolExecutor(1) as background:
            second = background.submit(snakemake, project)
            wait_until(lambda: list(project.glob("results/smoke/samples/.*.csv.gz.*.partial")))
            threads = set(os.listdir(f"/proc/{first.pid}/task"))
            time.sleep(1.5)
            assert set(os.listdir(f"/proc/{first.pid}/task")) <= threads
        assert "experiment to measure: about" in first.communicate()[1]
    assert (first.returncode, second.result().returncode) == (0, 2)
    assert "another sigbench is writing" in second.result().stderr


def test_a_run_of_a_newer_format_is_left_alone(tmp_path):
    stored = write(tmp_path / "results/quick/run.json", '{"format": 99}')
    assert "newer sigbench" in snakemake(tmp_path).stderr
    assert list(stored.parent.iterdir()) == [stored]
