"""Cleaning up is not itself interrupted, and may happen in any order."""

import subprocess
import sys

import pytest

from sigbench.drivers.pool import DriverPool

SIGNALLED_THREE_TIMES = """
import signal, sys
from sigbench.interrupts import listen_for_interrupts
signal.signal(signal.SIGINT, signal.default_int_handler)
listen_for_interrupts()
try:
    signal.raise_signal(signal.Signals[sys.argv[1]])
except KeyboardInterrupt:
    signal.raise_signal(signal.SIGTERM)
    signal.raise_signal(signal.SIGINT)
    print("cleaned up")
"""


@pytest.mark.parametrize("first", ["SIGINT", "SIGTERM"])
def test_a_repeated_signal_does_not_interrupt_cleaning_up(first):
    done = subprocess.run(
        [sys.executable, "-c", SIGNALLED_THREE_TIMES, first], capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("cleaned up\n", "")


def test_a_driver_that_outlives_its_launcher_writes_to_no_other_file(pool, catalogue, tmp_path):
    case = catalogue.case("toy")
    with DriverPool(pool.settings, pool.hardware, tmp_path / "logs") as own:
        process = own.launcher(case.implementation).start(own.log(case))
    # These take the descriptors that the launcher had.
    paths = [tmp_path / str(number) for number in range(16)]
    files = [path.open("wb") for path in paths]
    process.close(kill=True)
    for file in files:
        file.close()
    assert not any(path.read_bytes() for path in paths)
