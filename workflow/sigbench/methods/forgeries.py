"""Runs a demonstration, and has a verifier that shares no code with it judge the forgery."""

import subprocess
import tempfile
from pathlib import Path

from ..builds.environments import ensure_environment
from ..checks.exchanges import flipped
from ..drivers.driver import Driver, Outcome
from ..errors import CaseFailure, require
from ..store.operations import DEMONSTRATE

FIELDS = ("public_key", "message", "signature")


def demonstrate(driver: Driver) -> tuple[Outcome, str]:
    """Have the driver forge a signature. Return it, and a description of what the verifier did."""
    forgery = driver.perform(DEMONSTRATE, {}, profile=True)
    fields = {name: forgery[name] for name in FIELDS}
    command = (driver.case.scheme.verifier or "").format(**{name: name for name in FIELDS})
    program = " ".join(command.split()[:2])
    require(_accepts(driver, command, fields), f"`{program}` rejects the forgery")
    changed = fields | {"message": flipped(fields["message"], -1)}
    require(not _accepts(driver, command, changed), f"`{program}` accepts a changed message too")
    return forgery, f"`{program}` accepts the forgery, and rejects it for a changed message"


def _accepts(driver: Driver, command: str, fields: dict[str, bytes]) -> bool:
    """Run the verifier's command in a folder that has each field as a file."""
    with tempfile.TemporaryDirectory() as folder:
        for name, content in fields.items():
            Path(folder, name).write_bytes(content)
        try:
            done = subprocess.run(
                ["sh", "-c", command],
                cwd=folder,
                env={"PATH": f"{ensure_environment('c').prefix}/bin:/usr/bin:/bin"},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=driver.timeout,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise CaseFailure(f"its verifier cannot run: {error}") from None
    driver.log.write(done.stdout + done.stderr)
    return done.returncode == 0
