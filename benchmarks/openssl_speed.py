"""Do sigbench's figures agree with `openssl speed`, from the same library?

The two alternate on one CPU: after each of sigbench's slices, `openssl speed` is woken for as
long. It divides by its own CPU time, so the pauses do not count.
"""

import os
import re
import signal
import statistics
import subprocess
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from sigbench.analysis.timings import read_timings
from sigbench.builds.environments import ensure_environment
from sigbench.checks.result import CheckRequest
from sigbench.checks.runner import run_checks
from sigbench.commands.options import open_pool, settings_with
from sigbench.config.cases import Case, Catalogue
from sigbench.config.messages import Messages
from sigbench.drivers.pool import DriverPool
from sigbench.timing.measurement import make_series, measure
from sigbench.timing.schedule import Budget
from sigbench.timing.series import Slot
from sigbench.units import duration
from targets import Targets

# sigbench's case, the name in `openssl speed`, and whether that skips hashing the message.
CASES = (
    ("rsa-pkcs1v15:bits=2048", "rsa2048", True),
    ("rsa-pkcs1v15:bits=3072", "rsa3072", True),
    ("ecdsa:curve=p256", "ecdsap256", True),
    ("ed25519", "ed25519", False),
)
# What `openssl speed` signs with Ed25519.
MESSAGES = Messages(20, seed=1)
SECONDS, REPEATS, TURN_SECONDS = 3, 8, 0.01
CPU = max(os.sched_getaffinity(0))


class Speed:
    """A run of `openssl speed`, which times signing and then verifying."""

    def __init__(self, *arguments: str) -> None:
        program = ensure_environment("c").prefix / "bin/openssl"
        command = [str(program), "speed", "-mr", "-seconds", str(SECONDS), *arguments]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        os.sched_setaffinity(self.process.pid, {CPU})

    def take_turn(self, _: float) -> None:
        """Let `openssl speed` run for one turn, and then pause it again."""
        self.process.send_signal(signal.SIGCONT)
        time.sleep(TURN_SECONDS)
        self.process.send_signal(signal.SIGSTOP)

    def next_cost(self) -> float:
        """Let `openssl speed` finish its operation, and return the nanoseconds per call."""
        self.process.send_signal(signal.SIGCONT)
        for line in self.process.stderr or ():
            if found := re.fullmatch(rb"\+R\d*:(\d+):.*:([\d.]+)\n", line):
                return float(found[2]) * 1e9 / int(found[1])
        raise SystemExit("openssl speed gave no result")

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()


def alternate(pool: DriverPool, case: Case, name: str) -> dict[str, tuple[float, float, float]]:
    """Time signing and verifying in turns with `openssl speed`.

    Return, by operation, sigbench's median and mean, and the figure of `openssl speed`, a mean.
    """
    inputs = run_checks(pool, CheckRequest(case, [], ("sign", "verify"), (MESSAGES,))).inputs
    assert inputs
    speed, costs = Speed(name), {}
    try:
        for op in ("sign", "verify"):
            speed.take_turn(0)
            series = make_series(Slot(0, case, inputs), (op,), (MESSAGES,))
            with tempfile.NamedTemporaryFile() as samples:
                measure(pool, series, Budget(SECONDS - 0.2, 20, 1), samples.file, speed.take_turn)
                samples.flush()
                (timing,) = read_timings(Path(samples.name), {0: case})
            costs[op] = timing.cost().value, timing.spread["ns"]["mean"], speed.next_cost()
    finally:
        speed.stop()
    return costs


def main() -> None:
    settings = settings_with(runtime="native")
    settings = replace(settings, hardware=(replace(settings.hardware[0], cpu=CPU),))
    catalogue, targets = Catalogue.of(settings.project), Targets()
    hashing = Speed("-bytes", str(MESSAGES.size), "-evp", "sha256")
    hash_ns = hashing.next_cost()
    hashing.stop()
    with open_pool(settings) as pool:
        for written, name, skips_hashing in CASES:
            repeats = [alternate(pool, catalogue.case(written), name) for _ in range(REPEATS)]
            for op in ("sign", "verify"):
                median, mean, theirs = (
                    statistics.fmean(r[op][i] for r in repeats) for i in range(3)
                )
                if skips_hashing:
                    theirs += hash_ns
                errors = median / theirs - 1, mean / theirs - 1
                figure = "{}; our median {:+.1%}, our mean {:+.1%}".format(
                    duration(theirs), *errors
                )
                targets.report(f"{written} {op}: {figure}", met=max(map(abs, errors)) <= 0.05)
    targets.exit()


main()
