"""sigbench update, periods, and keys under a passphrase."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import sigbench, sigbench_process


class Key:
    def __init__(self, folder, case, *options):
        self.folder, self.scheme, self.options = folder, case.split(":")[0], options
        self.sigbench = sigbench
        self.path = folder / "k.key"
        (folder / "m").write_text("message")
        assert sigbench("keygen", case, "--out", "k", *options, cwd=folder).returncode == 0

    def run(self, command, *options):
        return self.sigbench(command, self.scheme, *options, cwd=self.folder)

    def update(self, *options):
        return self.run("update", "--key", "k.key", *self.options, *options)

    def sign(self):
        return self.run("sign", "--key", "k.key", "--in", "m", "--out", "s", *self.options)

    def verify(self, *options):
        return self.run("verify", "--pub", "k.pub", "--in", "m", "--sig", "s", *options)


def test_a_key_moves_through_its_periods_and_then_says_that_it_is_used_up(tmp_path):
    key = Key(tmp_path, "fss-bmtree:periods=5,base=ecdsa")
    assert key.update().stdout == "period 1\n"
    assert "period 1" in key.sign().stderr
    assert key.verify().stdout == key.verify("--period", 1).stdout == "valid for period 1\n"
    wrong = key.verify("--period", 0)
    assert (wrong.returncode, wrong.stdout) == (1, "invalid: it is for period 1, not 0\n")
    assert key.update("--to", 4).stdout == key.update("--to", 4).stdout == "period 4\n"
    last = key.path.read_bytes()
    for options, cause in (((), "used up"), (("--to", 9), "used up"), (("--to", 2), "go back")):
        refused = key.update(*options)
        assert (refused.returncode, key.path.read_bytes()) == (2, last)
        assert cause in refused.stderr
    assert key.path.stat().st_mode & 0o777 == 0o600


def test_an_ordinary_scheme_has_no_periods(tmp_path):
    key = Key(tmp_path, "ed25519")
    key.sign()
    for refused in (key.update(), key.verify("--period", 0)):
        assert refused.returncode == 2
        assert "no period" in refused.stderr


@pytest.mark.slow
def test_updates_at_the_same_moment_each_count_once(tmp_path):
    key = Key(tmp_path, "fss-mmm")
    key.sigbench = sigbench_process
    with ThreadPoolExecutor(6) as threads:
        said = sorted(threads.map(lambda _: key.update().stdout, range(6)))
    assert said == [f"period {period}\n" for period in range(1, 7)]


KILLED_AT = """
import os, signal, sys
from sigbench.commands.main import main
name, count = sys.argv.pop(1), int(sys.argv.pop(1))
real = getattr(os, name)
def dying(*arguments, **options):
    global count
    if (count := count - 1) == 0:
        os.kill(os.getpid(), signal.SIGKILL)
    return real(*arguments, **options)
setattr(os, name, dying)
main()
"""


@pytest.mark.parametrize(
    ("call", "nth", "period"), [("fsync", 1, 0), ("replace", 1, 0), ("fsync", 2, 1)]
)
def test_a_kill_leaves_one_whole_key_and_no_earlier_one_outlives_the_next_update(
    tmp_path, call, nth, period
):
    key = Key(tmp_path, "fss-isum:periods=8")
    command = [sys.executable, "-c", KILLED_AT, call, str(nth), "update", "fss-isum"]
    killed = subprocess.run([*command, "--key=k.key", "--runtime=native"], cwd=tmp_path)
    assert killed.returncode == -signal.SIGKILL
    with key.path.open("rb") as earlier:
        assert key.update().stdout == f"period {period + 1}\n"
        assert set(earlier.read()) == {0}
    assert sorted(os.listdir(tmp_path)) == ["k.key", "k.pub", "m"]


@pytest.mark.slow
@pytest.mark.parametrize("case", ["fss-isum:periods=4", "ecdsa"])
def test_a_key_under_a_passphrase(tmp_path, case):
    (tmp_path / "words").write_bytes(b"\xef\xbb\xbfcorrect horse\r\n")
    key = Key(tmp_path, case, "--passphrase", "file:words")
    (tmp_path / "words").write_text("correct horse")
    if case.startswith("fss"):
        assert key.update().stdout == "period 1\n"
    assert "Encryption: scrypt" in key.path.read_text()
    assert key.sign().returncode == key.verify().returncode == 0
    sealed = key.path.read_text()
    key.path.write_text(sealed.replace("periods=4", "periods=5").replace("sha256", "sha512"))
    assert "has been changed" in key.sign().stderr
    key.path.write_text(sealed)
    (tmp_path / "words").write_text("wrong")
    for options, cause in (
        (key.options, "is wrong"),
        ((), "is encrypted; give --passphrase"),
        (("--passphrase", "correct horse"), "not the passphrase itself"),
        (("--passphrase", "env:NO_SUCH_VARIABLE"), "is not set"),
    ):
        key.options = options
        refused = key.sign()
        assert (refused.returncode, key.path.read_text()) == (2, sealed)
        assert cause in refused.stderr
        assert "horse" not in refused.stderr
