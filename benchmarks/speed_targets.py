"""Are our own schemes as fast as they are meant to be, beside their rivals?"""

import json
import subprocess
import sys
from pathlib import Path

from sigbench.files import Json
from sigbench.units import duration, factor_with_range
from targets import Targets

RSA, OURS = "rsa-pkcs1v15@openssl", "@deterministic-rsa"
# An operation, a baseline, and for each case the largest allowed ratio to that baseline.
COMPARISONS: list[tuple[str, str, dict[str, float]]] = [
    ("sign", RSA, {f"rsa-pkcs1v15{OURS}": 1.05, f"rsa-pkcs1v15:primes=3{OURS}": 0.8}),
    ("verify", RSA, {f"rsa-pkcs1v15{OURS}": 1.05}),
    ("sign", RSA, {"rsa-x931": 1.05, "rsa-iso9796": 1.05}),
    ("verify", RSA, {"rsa-x931": 1.05, "rsa-iso9796": 1.05}),
    (
        "sign",
        RSA,
        {f"{name}:base=rsa-pkcs1v15": 1.05 for name in ("fss-isum", "fss-bmtree", "fss-mmm")},
    ),
    (
        "sign",
        RSA,
        {"cramer-shoup": 1.0, "cramer-shoup:variant=trapdoor": 1.0, "cramer-shoup-online": 0.01},
    ),
    ("safe_prime", "cramer-shoup:bits=1024,sieve=openssl", {"cramer-shoup:bits=1024": 1.0}),
    ("sign", RSA, {"faas-rsa:stored=true": 1 / 10}),
    ("sign", f"rsa-pkcs1v15:mode=plain{OURS}", {"faas-rsa:stored=true": 1 / 30}),
    ("sign", "pqntrusign", {"faas-ntru:stored=true": 1 / 100}),
]
ISUM, ISUM_LIMIT = "fss-isum:base=rsa-pkcs1v15", 1.15


def bench(op: str, *cases: str) -> list[Json]:
    command = [str(Path(sys.executable).with_name("sigbench")), "bench", "--format=json"]
    rows: list[Json] = json.loads(subprocess.check_output([*command, f"--op={op}", *cases]))
    return rows


def verifying_beyond_loading(targets: Targets) -> None:
    """Report what verifying in a tree costs, apart from loading the leaf's key.

    A tree of one leaf loads a key and uses it once, and so shows what the tree itself adds.
    """
    base, one_leaf, tree = bench("verify", RSA, f"{ISUM},periods=1", ISUM)
    loading = bench("load_public", RSA)[0]["median"]
    beyond = tree["ratio"] - loading / base["median"]
    targets.report(
        f"verify {ISUM}: {duration(tree['median'])}, of which loading {duration(loading)}; "
        f"the rest {beyond:.2f}× {RSA}, "
        f"of which the tree {tree['ratio'] - one_leaf['ratio']:.2f}×; "
        f"at most {ISUM_LIMIT}×",
        met=beyond <= ISUM_LIMIT,
    )


def main() -> None:
    """Run the comparisons, or only those whose cases contain every command-line argument."""
    targets = Targets()
    for op, baseline, limits in COMPARISONS:
        if not all(word in " ".join(limits) for word in sys.argv[1:]):
            continue
        rows = bench(op, baseline, *limits)
        for (case, limit), row in zip(limits.items(), rows[1:], strict=True):
            ratio = factor_with_range(row["ratio"], row["ratio_low"], row["ratio_high"])
            figure = f"{op} {case}: {duration(row[row['statistic']])}, {ratio} {baseline}"
            targets.report(f"{figure}; at most {limit:.3g}×", met=row["ratio"] <= limit)
    if all(word in ISUM for word in sys.argv[1:]):
        verifying_beyond_loading(targets)
    targets.exit()


main()
