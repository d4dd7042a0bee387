"""The candidates of a run, from its tables alone."""

import statistics
from collections import defaultdict
from collections.abc import Sequence

from ..errors import InputError, unknown
from ..files import Json
from ..store.operations import PER_PERIOD
from ..store.run import StoredRun, cost
from .candidates import Candidate

NEEDED = ("keygen", "sign", "verify")


def read_run(run: StoredRun, hardware: str | None) -> tuple[list[Candidate], str, int]:
    """Also the hardware profile, and how many of its signature schemes lack a cost."""
    summary = run.table("summary")
    timed = sorted(
        (row for row in summary if row["metric"] == "ns"),
        key=lambda row: row["kind"] == "simulated",
    )
    profiles = list(dict.fromkeys(row["hardware"] for row in timed))
    chosen = hardware or next(iter(profiles), "")
    if hardware and hardware not in profiles:
        raise InputError(unknown(f"hardware profile of {run.name}", hardware, profiles))
    own = [row for row in summary if row["hardware"] == chosen]
    found = candidates_of(own, run.table("cases"))
    return found, chosen, len({row["case"] for row in own if row["op"] == "sign"}) - len(found)


def candidates_of(summary: Sequence[Json], cases: Sequence[Json]) -> list[Candidate]:
    """Of one hardware profile, at its most usual size of message."""
    sizes = [row["message_bytes"] for row in summary if row["op"] == "sign"]
    usual = (None, *statistics.multimode(sizes)[:1])
    by_case = defaultdict(list)
    for row in summary:
        if row["message_bytes"] in usual and not (row["lines"] or row["workers"]):
            by_case[row["case"]].append(row)
    return [
        found
        for case in cases
        if not case["offline_work"] and (found := _candidate(case, by_case[case["case"]]))
    ]


def _candidate(case: Json, rows: list[Json]) -> Candidate | None:
    times = [r for r in rows if r["metric"] == "ns" and r["op"] in (*NEEDED, PER_PERIOD)]
    places = [(row["study"], row["experiment"]) for row in times]
    # The best last: measured, from one experiment so that drift cancels, and from many launches.
    times.sort(
        key=lambda r: (
            r["kind"] == "measured",
            places.count((r["study"], r["experiment"])),
            float(r["launches"] or 0),
        )
    )
    chosen = {row["op"]: row for row in times}
    if not chosen.keys() >= set(NEEDED):
        return None
    costs = {op: cost(row) for op, row in chosen.items()}
    sizes = [float(row["maximum"]) for row in rows if row["quantity"] == "signature"]
    return Candidate(
        case=case["case"],
        label=case["label"],
        keygen=costs["keygen"],
        sign=costs["sign"],
        verify=costs["verify"],
        per_period=costs.get(PER_PERIOD),
        forward_secure=case["forward_secure"],
        one_time=case["one_time"],
        post_quantum=case["post_quantum"],
        security=float(case["security"] or 0),
        signature_bytes=max(sizes, default=None),
        marks=case["marks"],
        kind=next((r["kind"] for r in chosen.values() if r["kind"] != "measured"), "measured"),
    )
