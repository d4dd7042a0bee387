"""The simulator, and a user's own firmware."""

import re

import pytest

from sigbench.drivers.driver import Refusal
from sigbench.paths import ROOT
from support import both_runtimes, rows_of, sigbench, snakemake, write


def test_cycles_and_stack_are_counted(pool, catalogue, avr_tools):
    with pool.driver(catalogue.case("faulty-firmware")) as driver:
        found = driver.perform("keygen", {}, profile=True)
    assert 1_000_000 < found.counts["cycles"] < 1_000_700
    assert 3000 < found.sizes["stack"] < found.sizes["ram"] < 3100


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("jump", "crashed at address .*a jump outside its program"),
        ("restart", "crashed at address .*started again"),
        ("write", "crashed at address .*a write outside its memory"),
        ("recursion", "overflowed its stack"),
        ("frame", "overflowed its stack"),
        ("loop", "never ends"),
        ("sleep", "never ends"),
    ],
)
def test_faults_are_named_and_the_driver_goes_on(pool, catalogue, avr_tools, fault, cause):
    with pool.driver(catalogue.case(f"faulty-firmware:fault={fault}")) as driver:
        with pytest.raises(Refusal, match=cause):
            driver.perform("keygen", {})
        driver.case = catalogue.case("faulty-firmware")
        driver.open()
        assert driver.perform("keygen", {})["public_key"] == b"p"


def test_a_crash_in_verify_is_an_error_and_not_a_rejection(pool, catalogue, avr_tools):
    with (
        pool.driver(catalogue.case("faulty-firmware")) as driver,
        pytest.raises(Refusal, match="crashed"),
    ):
        driver.perform("verify", dict.fromkeys(("public_key", "message", "signature"), b""))


@pytest.fixture
def example(tmp_path):
    page = (ROOT / "docs/firmware.md").read_text()
    for name, text in re.findall(r"```\w+\n(?:#|//) (\S+)\n(.*?)```", page, re.DOTALL):
        write(tmp_path / name, text)
    return tmp_path


@pytest.mark.slow
@both_runtimes
def test_the_manuals_example_gives_the_same_counts_on_every_run(example, avr_tools, runtime):
    runs = [
        sigbench("bench", "ecdh@avr", "my-exchange", "--format=csv", cwd=example, runtime=where)
        for where in (runtime, "native")
    ]
    assert runs[0].stdout == runs[1].stdout
    ours, theirs = rows_of(runs[0].stdout)
    assert (ours["metric"], ours["kind"], ours["hardware"]) == ("cycles", "simulated", "atmega2560")
    assert 0.99 < float(theirs["ratio"]) < 1


@pytest.mark.slow
def test_without_the_tools_a_study_is_skipped_until_they_come(example, avr_tools):
    # A source of its own, so that no earlier build is at hand.
    write(example / "impls/mine/fresh.h", f"/* {example} */")
    study = example / "config/studies/mine.yaml"
    study.write_text(study.read_text().replace("ecdh@avr, ", ""))
    settings, run = ("preset=smoke", "runtime=native"), example / "results/smoke"
    absent = {"SIGBENCH_AVR_PREFIX": str(example)}
    done = snakemake(example, *settings, target="mine", env=absent)
    assert done.returncode == 0
    for said in (done.stderr, (run / "report/index.html").read_text()):
        assert re.search("(?i)skipped", said)
        assert "gcc-avr" in said
    assert rows_of(run / "summary.csv") == []
    assert sigbench("check", "my-exchange", cwd=example, env=absent).returncode == 3

    done = snakemake(example, *settings, target="mine")
    assert (done.returncode, "SKIPPED" in done.stderr) == (0, False)
    assert {row["kind"] for row in rows_of(run / "summary.csv")} == {"simulated"}
    assert (run / "report/figures/mine-chip.pdf").exists()
