"""Compiles every C implementation with warnings as errors, and runs conda-forge's linters."""

import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from sigbench.builds.building import ensure_build
from sigbench.builds.environments import ensure_environment
from sigbench.commands.init.folders import example, write_all
from sigbench.config.cases import Catalogue
from sigbench.config.implementations import find_implementations
from sigbench.errors import SigbenchError, Unavailable
from sigbench.paths import ROOT
from sigbench.report.writing import run_r

WARNINGS = ("-Wextra", "-Wconversion", "-Wshadow", "-Wformat=2", "-Wmissing-prototypes", "-Werror")
LINT_R = """
found <- lintr::lint_dir(commandArgs(trailingOnly = TRUE))
print(found)
quit(status = length(found) > 0)
"""

try:
    for project in (ROOT / "benchmarks", ROOT / "tests/data/project"):
        for implementation in find_implementations(project):
            if implementation.language == "c":
                ensure_build(replace(implementation, flags=implementation.flags + WARNINGS))
            elif implementation.is_firmware and implementation.built_in:
                with suppress(Unavailable):
                    flags = (*implementation.flags, "-Wextra", "-Wshadow", "-Werror")
                    ensure_build(replace(implementation, flags=flags))
    with tempfile.TemporaryDirectory() as folder:
        write_all(Path(folder), example("example", "Example", "c"))
        example_in_c = Catalogue.of(Path(folder)).case("example").implementation
        ensure_build(
            replace(example_in_c, flags=(*example_in_c.flags, "-Wall", "-Wextra", "-Werror"))
        )
        script = Path(folder, "lint.R")
        script.write_text(LINT_R)
        run_r([str(script), str(ROOT / "reports")], Path(folder, "lintr.log"))
    workflows = [*sorted(ROOT.glob(".github/workflows/*.yml")), ROOT / "templates/nightly.yml"]
    rust = ensure_environment("rust").prefix / "bin/rustfmt"
    if subprocess.call(
        [rust, "--check", "--edition=2021", ROOT / "impls/third-party/pqcrypto/src/main.rs"]
    ):
        sys.exit(1)
    sys.exit(subprocess.call([ensure_environment("lint").prefix / "bin/actionlint", *workflows]))
except SigbenchError as error:
    sys.exit(str(error))
