"""Adds an environment's packages from PyPI."""

import os
import subprocess
import sys
from pathlib import Path

from ..errors import MachineError


def install_from_pypi(
    prefix: Path, compilers: Path, wanted: tuple[str, ...], lock: tuple[str, ...]
) -> tuple[list[str], bool]:
    """Install packages with pip, at their locked versions if possible.

    Return what is installed, as name==version, and whether the lock was followed.
    """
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
    pinned = bool(lock) or all("==" in package for package in wanted)
    by_lock = pinned and pip(*options, *lock, *wanted).returncode == 0
    if not by_lock:
        print(f"warning: taking the newest {', '.join(wanted)}, without a lock", file=sys.stderr)
        done = pip(*options, *wanted)
        # A package without a wheel may need build tools of its own, so retry with build isolation.
        if done.returncode != 0 and (done := pip(*options[:-1], *wanted)).returncode != 0:
            raise MachineError(f"cannot install {', '.join(wanted)}: {done.stderr[-1500:]}")
    # pip lists conda-forge's packages by path and not by version, so this leaves them out.
    return sorted(line for line in pip("freeze").stdout.split() if "==" in line), by_lock
