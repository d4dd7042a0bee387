"""Finds a stored run's candidates: the signature schemes whose every cost it has timed."""

import statistics
from collections import defaultdict
from collections.abc import Sequence

from ..errors import InputError, unknown
from ..store.findings import with_findings
from ..store.operations import PER_PERIOD
from ..store.rows import CaseRow, Origin, SummaryRow
from ..store.run import StoredRun
from .candidates import Candidate

NEEDED = ("keygen", "sign", "verify")


def read_run(run: StoredRun, hardware: str | None) -> tuple[list[Candidate], str, int]:
    """Return the candidates on a profile, its name, and how many signature schemes lack a cost.

    The default profile is the first that is not simulated.
    """
    timed = sorted(
        (row for row in run.summary if row.metric == "ns"),
        key=lambda row: row.kind == Origin.SIMULATED,
    )
    profiles = list(dict.fromkeys(row.hardware for row in timed))
    chosen = hardware or next(iter(profiles), "")
    if hardware and hardware not in profiles:
        raise InputError(unknown(f"hardware profile of {run.name}", hardware, profiles))
    rows = [row for row in run.summary if row.hardware == chosen]
    found = candidates_of(rows, run.cases)
    return found, chosen, len({row.case for row in rows if row.op == "sign"}) - len(found)


def candidates_of(summary: Sequence[SummaryRow], cases: Sequence[CaseRow]) -> list[Candidate]:
    """Find the candidates among one profile's rows, at the most common size of message."""
    sizes = [row.message_bytes for row in summary if row.op == "sign"]
    usual = (None, *statistics.multimode(sizes)[:1])
    by_case = defaultdict(list)
    for row in summary:
        if row.message_bytes in usual and not (row.lines or row.workers):
            by_case[row.case].append(row)
    return [
        found
        for case in cases
        if not case.offline_work and (found := _candidate(case, by_case[case.case]))
    ]


def _candidate(case: CaseRow, rows: list[SummaryRow]) -> Candidate | None:
    times = [row for row in rows if row.metric == "ns" and row.op in (*NEEDED, PER_PERIOD)]
    experiments = [(row.study, row.experiment) for row in times]
    # Each operation takes its last row. Prefer one that was measured, then one from the experiment
    # with most of the case's times (so that drift cancels), then one with many launches.
    times.sort(
        key=lambda row: (
            row.kind == Origin.MEASURED,
            experiments.count((row.study, row.experiment)),
            row.launches or 0,
        )
    )
    chosen = {row.op: row for row in times}
    if not chosen.keys() >= set(NEEDED):
        return None
    costs = {op: row.cost for op, row in chosen.items()}
    origins = (row.kind for row in chosen.values() if row.kind != Origin.MEASURED)
    return Candidate(
        case=case.case,
        label=with_findings(case.label, case.findings),
        keygen=costs["keygen"],
        sign=costs["sign"],
        verify=costs["verify"],
        per_period=costs.get(PER_PERIOD),
        forward_secure=case.forward_secure,
        one_time=case.one_time,
        post_quantum=case.post_quantum,
        security=float(case.security or 0),
        signature_bytes=max((r.most for r in rows if r.quantity == "signature"), default=None),
        marks=case.marks,
        findings=case.findings,
        kind=next(origins, Origin.MEASURED),
    )
