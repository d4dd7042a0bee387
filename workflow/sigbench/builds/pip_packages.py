"""Adds an environment's packages from PyPI."""

import os
import subprocess
import sys
from pathlib import Path

from ..errors import MachineError


def install_from_pypi(
    prefix: Path, compilers: Path, wanted: tuple[str, ...], lock: tuple[str, ...]
) -> tuple[list[str], bool]:
    """Returns what was installed, as name==version, and whether that is the lock."""
    # The user's own variables stay, since they may say where the index is.
    variables = {
        k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "PIP_USER"))
    } | {
        "PATH": f"{prefix}/bin:{compilers}:/usr/bin:/bin",
        "CC": "gcc",
        # Packages without a wheel were written before C23.
        "CFLAGS": f"-O2 -std=gnu17 -I{prefix}/include",
        "LDFLAGS": f"-L{prefix}/lib -Wl,-rpath,{prefix}/lib",
    }

    def pip(*arguments: str) -> subprocess.CompletedProcess[str]:
        command = [f"{prefix}/bin/python", "-s", "-m", "pip", "--disable-pip-version-check"]
        return subprocess.run([*command, *arguments], env=variables, capture_output=True, text=True)

    options = ("install", "--no-cache-dir", "--no-build-isolation")
    pinned = bool(lock) or all("==" in one for one in wanted)
    by_lock = pinned and pip(*options, *lock, *wanted).returncode == 0
    if not by_lock:
        print(f"warning: taking the newest {', '.join(wanted)}, without a lock", file=sys.stderr)
        done = pip(*options, *wanted)
        # One that has no wheel may need build tools of its own.
        if done.returncode != 0 and (done := pip(*options[:-1], *wanted)).returncode != 0:
            raise MachineError(f"cannot install {', '.join(wanted)}: {done.stderr[-1500:]}")
    # Those of conda-forge are listed by their path, not by a version.
    return sorted(line for line in pip("freeze").stdout.split() if "==" in line), by_lock
