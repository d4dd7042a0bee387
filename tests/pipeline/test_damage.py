"""A full disk or a truncated file ends a run clearly, and loses nothing."""

import os
import shlex
import shutil
import subprocess

import pytest

from support import SNAKEMAKE, make_project, run, snakemake

pytestmark = pytest.mark.slow
# One implementation and one figure keep each of the many runs short.
STUDY = """
    title: T
    experiments: {one: {operations: [sign], seconds: 0.3, cases: [ed25519, ed448]}}
    figures: {times: {kind: costs, title: Times}}
"""
NAMESPACE = ["unshare", "--mount", *(["--map-root-user"] if os.getuid() else [])]


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    project = make_project(tmp_path_factory.mktemp("finished") / "project", STUDY)
    assert snakemake(project).returncode == 0
    return shutil.copytree(project, project.with_name("finished"))


@pytest.fixture
def project(finished):
    """Restore the finished project at its old path: at another, Snakemake would analyse again."""
    shutil.rmtree(finished.with_name("project"))
    return shutil.copytree(finished, finished.with_name("project"))


def results_of(project, but=None):
    folder = project / "results/smoke"
    paths = [*folder.glob("*.*"), *folder.glob("samples/*"), *folder.glob("report/**/*.*")]
    return {path.relative_to(folder): path.read_bytes() for path in paths if path != but}


@pytest.mark.parametrize(
    "pattern", ["samples/*.csv.gz", "samples/*.json", "summary.csv", "run.json"]
)
def test_a_truncated_file_is_named_and_the_advice_mends_it(project, pattern):
    (path,) = (project / "results/smoke").glob(pattern)
    others, content = results_of(project, but=path), path.read_bytes()
    # At the end of a line, where a table would still parse.
    path.write_bytes(content[: content.index(b"\n", len(content) // 2) + 1])
    done = snakemake(project)
    assert done.returncode != 0
    assert f"{path.relative_to(project)} is damaged" in done.stderr
    assert "remove it" in done.stderr
    assert "results/smoke is not complete" in done.stderr
    assert results_of(project, but=path) == others
    path.unlink()
    assert snakemake(project).returncode == 0
    assert path.stat().st_size > len(content) // 2


# The disk is filled as soon as this file appears.
MOMENTS = {
    "from the start": "",
    "while measuring": "samples/.*.partial",
    "while drawing": ".report.partial",
}


@pytest.mark.parametrize("moment", MOMENTS)
def test_a_full_disk_is_named_and_the_run_resumes(project, finished, tmp_path, moment):
    if subprocess.run([*NAMESPACE, "true"], capture_output=True).returncode:
        pytest.skip("this user cannot mount a small disk of its own")
    before, after = results_of(project), tmp_path / "after"
    settings = ["style=ieee", *(["effort=8"] if moment != "while drawing" else [])]
    command = shlex.join([*map(str, SNAKEMAKE), "--config", *settings])
    fill = "cat /dev/zero >filler 2>/dev/null"
    waiting = f"until compgen -G 'results/smoke/{MOMENTS[moment]}'; do sleep 0.02; done"
    script = f"""
        mount -t tmpfs -o size=32m none {project} && cd {project} || exit 99
        cp -a {finished}/. .
        {f"({waiting}; {fill}) &" if MOMENTS[moment] else fill}
        {command}
        status=$?
        kill $! 2>/dev/null; rm filler; cp -a . {after}; exit $status
    """
    done = run([*NAMESPACE, "bash", "-c", script], tmp_path)
    assert done.returncode not in (0, 99)
    assert "the disk of results/smoke is full" in done.stderr
    assert results_of(after) == before
    assert snakemake(after, *settings).returncode == 0
    assert results_of(after) != before
