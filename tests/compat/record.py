"""Records what a release offers, for the tests in this folder to hold later versions to.

Write a user's project in tests/compat/COMMIT/project/. Then, with the Python of a checkout of that
commit, run in tests/:

    CHECKOUT/.venv/bin/python -m compat.record COMMIT
"""

import importlib.metadata
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from compat import interfaces, outputs, stored_bundle

SIGBENCH = Path(sys.executable).with_name("sigbench")
# The bundle has more than the project runs by default, so that no table of its run is empty.
WHOLE_RUN = ("--config", "studies=signatures,firmware,methods", "hardware=host,instructions")


def sigbench(*arguments, cwd):
    command = [SIGBENCH, *arguments]
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def as_json(value, levels, indent=""):
    """Give each entry of the outer `levels` of dictionaries a line, so that it can be read."""
    if not (levels and isinstance(value, dict) and value):
        return json.dumps(value, ensure_ascii=False)
    inner = indent + " "
    lines = [
        f"{inner}{json.dumps(key)}: {as_json(item, levels - 1, inner)}"
        for key, item in value.items()
    ]
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


def write_snapshot(release, name, content):
    (release / f"{name}.json").write_text(as_json(content, levels=2) + "\n")


def record_interfaces(release, empty_folder):
    write_snapshot(release, "commands", interfaces.commands())
    write_snapshot(release, "schemas", interfaces.schemas())
    write_snapshot(release, "cases", interfaces.cases(interfaces.catalogue_of(empty_folder)))
    write_snapshot(release, "libraries", interfaces.libraries())
    write_snapshot(release, "driver", interfaces.driver_names())


def record_project(release, scratch):
    project = shutil.copytree(release / "project", scratch / "project")
    rules = outputs.rule_names(sigbench(*outputs.LIST_RULES, cwd=project))
    scripts = importlib.metadata.distribution("sigbench").entry_points
    write_snapshot(
        release, "names", {"rules": rules, "scripts": {s.name: s.value for s in scripts}}
    )

    sigbench("run", "reproduce-all", "paper", *WHOLE_RUN, cwd=project)
    sigbench("bundle", "--out", scratch / "bundle.tar.gz", cwd=project)
    shutil.unpack_archive(scratch / "bundle.tar.gz", scratch)
    readme = (interfaces.ROOT / "README.md").read_bytes()
    stored_bundle.store(scratch / "artifact", release, readme)

    printed = {
        name: sigbench(*arguments, "--format=csv", cwd=project)
        for name, arguments in outputs.CSV_COMMANDS.items()
    }
    printed["reproduce"] = sigbench(*outputs.REPRODUCE, "bundle.tar.gz", cwd=scratch)
    run = project / "results/smoke"
    columns = {
        "tables": outputs.table_columns(run),
        "samples": outputs.sample_columns(run),
        "commands": {name: outputs.header(text) for name, text in printed.items()},
    }
    write_snapshot(release, "columns", columns)


def main(commit):
    release = Path(__file__).resolve().with_name(commit)
    git = ["git", "-C", interfaces.ROOT, "rev-parse", "HEAD"]
    if not subprocess.check_output(git, text=True).startswith(commit):
        sys.exit(f"this Python has the sigbench of {interfaces.ROOT}, which is not at {commit}")
    if (release / "bundle").exists():
        sys.exit(f"{release} is recorded already")
    with tempfile.TemporaryDirectory() as scratch:
        record_interfaces(release, Path(scratch))
        record_project(release, Path(scratch))


if __name__ == "__main__":
    main(*sys.argv[1:])
