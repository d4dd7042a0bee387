"""The lock that keeps two measurements apart, and pinning to one CPU."""

import os
from pathlib import Path

from sigbench.files import open_lock, try_lock
from sigbench.timing import machine


def is_locked(path):
    descriptor = open_lock(path)
    try:
        return not try_lock(descriptor)
    finally:
        os.close(descriptor)


def test_a_measurement_holds_the_named_lock_and_one_cpu_until_it_ends():
    lock, allowed = Path(os.environ[machine.LOCK_VARIABLE]), os.sched_getaffinity(0)
    with machine.alone(None) as cpu:
        assert is_locked(lock)
        assert os.sched_getaffinity(0) == {cpu}
    assert not is_locked(lock)
    assert os.sched_getaffinity(0) == allowed


def test_without_the_variable_the_lock_is_the_machines(tmp_path, monkeypatch):
    monkeypatch.delenv(machine.LOCK_VARIABLE)
    monkeypatch.setattr(machine, "LOCK", str(tmp_path / "lock"))
    with machine.alone(None):
        assert is_locked(tmp_path / "lock")
