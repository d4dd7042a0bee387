"""Talks to the Docker engine, and decides whether to use it."""

import functools
import json
import os
import shutil
import subprocess

from ..errors import MachineError

ANSWER_SECONDS = 20


def docker(*arguments: str, timeout: float | None = None) -> str:
    done = subprocess.run(
        ["docker", *arguments],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=timeout,
    )
    if done.returncode != 0:
        raise MachineError(f"docker {arguments[0]} failed: {done.stderr.strip()[-500:]}")
    return done.stdout.strip()


@functools.cache
def skip_reason() -> str | None:
    """Say why drivers cannot run in containers here, or return None if they can."""
    if not shutil.which("docker"):
        return "the docker command is not installed"
    try:
        info = json.loads(docker("info", "--format", "{{json .}}", timeout=ANSWER_SECONDS))
    except (MachineError, subprocess.TimeoutExpired, ValueError):
        info = {}
    if not info.get("ServerVersion"):
        return "no Docker engine answers this user"
    # Drivers talk through named pipes, which need one kernel and one user on both ends.
    if info.get("KernelVersion") != os.uname().release:
        return "the Docker engine runs on another machine, or in a virtual one"
    if any(word in str(info.get("SecurityOptions")) for word in ("rootless", "userns")):
        return "the Docker engine maps its containers to other users"
    return None


def choose_runtime(wanted: str) -> str:
    """Resolve the setting `runtime` to "docker" or "native"."""
    if wanted == "native":
        return wanted
    if wanted == "docker" and skip_reason():
        raise MachineError(f"the runtime is docker, but {skip_reason()}; use native, or auto")
    return "native" if skip_reason() else "docker"
