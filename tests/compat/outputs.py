"""The command lines whose output `record.py` stores and the tests compare."""

import csv
import gzip
from pathlib import Path

STORED = Path(__file__).parents[1] / "data/stored"
BATCH = STORED / "batch-1/lines"
NATIVE = "--runtime=native"
CASE = "ed25519@libsodium"

# Each is given --format=csv, and runs in a copy of the frozen project.
CSV_COMMANDS = {
    "list": ["list", "ed25519"],
    "check": ["check", "short-schnorr", NATIVE],
    "bench": ["bench", CASE, "--trials=3", "--seconds=0.1", NATIVE],
    "bench of firmware": ["bench", "toy-exchange", "--op=derive", NATIVE],
    "verify": [
        *("verify", CASE, "--batch", NATIVE, f"--in={STORED / 'message'}"),
        *(f"--pub={BATCH}.pub", f"--sig={BATCH}.sig"),
    ],
    "recommend": ["recommend", f"--run={STORED / 'run-1'}", "--workload=tls-server"],
    "compare": ["compare", STORED / "run-1", STORED / "run-1"],
    "doctor": ["doctor"],
}
# The bundle follows. Firmware is the quickest to measure again, and gives the same numbers.
REPRODUCE = ["reproduce", "--studies=firmware", "--format=csv", NATIVE]
LIST_RULES = ["run", "--list-rules"]


def header(text):
    return next(csv.reader(text.splitlines()))


def table_columns(run):
    return {path.stem: header(path.read_text()) for path in sorted(run.glob("*.csv"))}


def sample_columns(run):
    """The columns that all the run's files of raw samples have."""
    texts = [gzip.decompress(path.read_bytes()).decode() for path in run.glob("samples/*.csv.gz")]
    (columns,) = {tuple(header(text)) for text in texts}
    return list(columns)


def rule_names(listing):
    """Read `snakemake --list-rules`, which puts a rule's docstring in brackets after its name."""
    return sorted(line.split(" (")[0] for line in listing.splitlines() if line)
