"""sigbench compare --revs, nightly and accept, on a library in a repository of its own."""

import json
import shutil
import signal
import subprocess
import time

import pytest

from library import commit, make_library, slow_down
from sigbench.commands.compare.history import History
from sigbench.drivers.driver import Driver
from support import BIN, rows_of, sigbench


def run_in(project, *arguments):
    return sigbench(*arguments, cwd=project, runtime=None)


def night(project, *options):
    done = run_in(project, "nightly", "--format=csv", *options)
    return done.returncode, [row for row in rows_of(done.stdout) if row["verdict"] != "same"]


def git(folder, *arguments):
    return subprocess.check_output(["git", "-C", folder, *arguments], text=True)


@pytest.mark.alone
def test_a_slowdown_is_caught_named_and_accepted_on_a_runner_that_loses_its_disk(tmp_path):
    library, project = make_library(tmp_path)
    git(tmp_path, "init", "--quiet", "--bare", "remote.git")
    remote = ("--remote", tmp_path / "remote.git")
    assert night(project, *remote, "--no-report", "--minutes=0.05") == (0, [])

    shutil.rmtree(project / "results")
    slow_commit = slow_down(library, 3)
    status, changes = night(project, *remote, "--no-report")
    assert (status, [(c["case"], c["op"], c["verdict"]) for c in changes]) == (
        1,
        [("stirred@stirred", "sign", "worse")],
    )

    shutil.rmtree(project / "results")
    assert slow_commit[:12] in run_in(project, "accept", *remote).stdout
    assert night(project, *remote, "--minutes=0.05") == (0, [])
    (step,) = rows_of(project / "results/nightly/report/tables/steps.csv")
    assert (step["Now"], step["What"], step["Commits"][-8:]) == ("worse", "sign", slow_commit[:8])
    assert (project / "results/nightly/logs/report.log").read_text() == ""
    assert len(git(tmp_path / "remote.git", "ls-tree", "sigbench-history:nights").splitlines()) == 3
    assert git(library, "status", "--porcelain") == ""


@pytest.mark.slow
def test_one_percent_in_firmware_is_caught(tmp_path, avr_tools):
    library, project = make_library(tmp_path)
    assert night(project, "stirred-chip", "--no-report") == (0, [])
    slow_down(library, 1)
    status, (change,) = night(project, "stirred-chip", "--no-report")
    assert (status, change["op"], change["metric"], change["verdict"]) == (
        1,
        "derive",
        "cycles",
        "worse",
    )
    assert float(change["ratio"]) == pytest.approx(1.01, abs=0.0005)


@pytest.mark.alone
def test_revisions_of_a_git_url_and_a_revision_that_does_not_build(tmp_path):
    library, project = make_library(tmp_path)
    git(library, "tag", "v1")
    slow_down(library, 50)
    manifest = project / "impls/stirred/impl.yaml"
    manifest.write_text(
        manifest.read_text().replace(
            "../../../library", f"{{git: 'file://{library}', revision: v1}}"
        )
    )
    done = run_in(
        project,
        "compare",
        "--revs",
        "main",
        "v1",
        "--op=sign",
        "--minutes=0.05",
        "--format=markdown",
    )
    assert done.returncode == 0, done.stderr
    assert "| better" in done.stdout
    assert "`stirred@stirred`" in done.stdout

    (library / "src/stir.c").write_text("not C")
    commit(library, "Break it")
    broken = run_in(project, "compare", "--revs", "v1", "main")
    assert broken.returncode == 1
    assert "src/stir.c:1:1: error" in broken.stdout
    assert "has no revision 'v9'" in run_in(project, "compare", "--revs", "v1", "v9").stderr


@pytest.mark.alone
def test_a_projects_own_implementations_have_revisions_too(tmp_path):
    _, project = make_library(tmp_path)
    manifest = project / "impls/stirred/impl.yaml"
    manifest.write_text(manifest.read_text().split("source:")[0] + "schemes: {stirred: {title: S}}")
    for name in ("include/stir.h", "src/stir.c"):
        shutil.copy(tmp_path / "library" / name, manifest.parent)
    git(project, "init", "--quiet")
    commit(project, "Start")
    header = manifest.with_name("stir.h")
    header.write_text(header.read_text().replace("50000", "500000"))
    done = run_in(
        project, "compare", "--revs", "HEAD", ".", "--op=verify", "--minutes=0.05", "--format=json"
    )
    assert done.returncode == 1
    assert [row["op"] for row in json.loads(done.stdout) if row["verdict"] == "worse"] == ["verify"]


@pytest.mark.slow
def test_two_versions_of_a_package(tmp_path, monkeypatch):
    timed_libraries, honest = set(), Driver.count_cpu_time

    def noting_its_library(driver):
        timed_libraries.add(driver.description["library"][:11])
        honest(driver)

    # Only a driver that is about to be measured has its CPU time counted.
    monkeypatch.setattr(Driver, "count_cpu_time", noting_its_library)
    done = run_in(
        tmp_path,
        "compare",
        "--revs",
        "openssl=3.5",
        "openssl=3.6",
        "ed25519",
        "--op=sign",
        "--minutes=0.05",
        "--format=csv",
        "--runtime=native",
    )
    assert "openssl=3.6 against openssl=3.5" in done.stderr
    (timed,) = (row for row in rows_of(done.stdout) if row["metric"] == "ns")
    assert (timed["op"], timed_libraries) == ("sign", {"OpenSSL 3.5", "OpenSSL 3.6"})
    assert (
        "no case to watch has the packages"
        in run_in(tmp_path, "compare", "--revs", "gsl=1", "gsl=2", "ed25519").stderr
    )


@pytest.mark.alone
def test_a_killed_nightly_run_leaves_the_history_whole(tmp_path):
    _, project = make_library(tmp_path)
    with subprocess.Popen([BIN / "sigbench", "nightly"], cwd=project) as started:
        while not list(project.glob("results/nightly/*/samples")):
            assert started.poll() is None
            time.sleep(0.05)
        started.send_signal(signal.SIGKILL)
    assert night(project, "--no-report", "--minutes=0.05") == (0, [])
    history = History(project, None)
    assert [len(history.entries(kind)) for kind in ("baselines", "nights")] == [1, 1]


def test_two_runners_keep_each_others_history_entries(tmp_path):
    git(tmp_path, "init", "--quiet", "--bare", "remote.git")
    remote = str(tmp_path / "remote.git")
    for name in "abc":
        (tmp_path / name).mkdir()
    first, second = (History(tmp_path / name, remote) for name in "ab")
    for number, history in enumerate((first, second, first, second)):
        history.add("nights", {"number": number})
    assert [entry["number"] for entry in History(tmp_path / "c", remote).entries("nights")] == [
        0,
        1,
        2,
        3,
    ]
