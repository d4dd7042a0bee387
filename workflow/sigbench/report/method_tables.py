"""The tables of experiments that time whole processes, workers, or nothing."""

from ..files import Json
from ..store.run import cost
from ..units import byte_count, duration, figures, percent
from .blocks import Table
from .chosen_tables import written_value
from .run import Results


def _with_range(row: Json | None) -> str:
    if row is None:
        return ""
    return f"{percent(row['value'])} ({percent(row['low'])} to {percent(row['high'])})"


def _derived(results: Results, quantity: str, row: Json) -> Json | None:
    same = ("case", "op", "workers")
    matching = (d for d in results.derived_as(quantity) if all(d[k] == row[k] for k in same))
    return next(matching, None)


def process_table(results: Results) -> Table:
    rows = [
        [
            results.op_title(row["op"]),
            results.cases[row["case"]].label,
            duration(cost(row)),
            _with_range(share),
            _with_range(_derived(results, "share_of_key_loading", row)),
        ]
        for row in results.costs
        if (share := _derived(results, "share_of_operation", row))
    ]
    header = ("Operation", "Case", "Time", "Of that, the operation", "Loading the key")
    note = "The shares are those of warm calls inside a driver. A process's first call costs more."
    return Table(
        "What a process spends its time on", header, rows, 2, f"{results.name}-shares", [note]
    )


def throughput_table(results: Results) -> Table:
    rows = [
        [
            results.op_title(row["op"]),
            results.cases[row["case"]].label,
            f"{row['workers']:.0f}",
            figures(cost(row)),
            f"{figures(row['ci_low'])} to {figures(row['ci_high'])}",
            _with_range(_derived(results, "scaling_efficiency", row)),
        ]
        for row in results.rates
    ]
    header = (
        "Operation",
        "Case",
        "Workers",
        "Calls a second",
        "95% interval",
        "Scaling efficiency",
    )
    note = (
        "Scaling efficiency is the rate of N workers over N times the rate of one. Two CPUs of a "
        "virtual machine may be two threads of one core."
    )
    return Table(results.title, header, rows, 2, results.name, [note])


def demonstration_table(results: Results) -> Table:
    rows = []
    for name, case in results.cases.items():
        counts = [row for row in results.observations if row["case"] == name]
        outcome = [row for row in results.checks if row["case"] == name][-1]
        most = max((row["signatures_seen"] or 0 for row in counts), default=0)
        counts = [
            r
            for r in counts
            if r["signatures_seen"] in (None, most) and r["quantity"] != "accepted"
        ]
        needed = ", ".join(f"{row['quantity']}: {row['median']:,.0f}" for row in counts)
        rows.append([case.label, needed, outcome["status"], outcome["detail"]])
    header = ("Demonstration", "It took", "Outcome", "Independent verifier")
    note = "Each gets a key of its own, and ends with a signature that this key never made."
    return Table(results.title, header, rows, len(header), results.name, [note])


def simulation_table(results: Results) -> Table:
    role = ("case", "op", "party", "session")
    found: dict[tuple[str, ...], dict[str, Json]] = {}
    for row in results.rows:
        if row["kind"] == "simulated":
            found.setdefault(tuple(row[k] for k in role), {})[row["quantity"] or row["metric"]] = (
                row
            )
    counts = dict.fromkeys(row["quantity"] for row in results.rows if row["metric"] == "count")
    columns = {"ns": "Time", "flash": "Flash", "ram": "Peak RAM", "stack": "Of that, stack"}
    columns |= {"sent": "Sent"} | {name: name.capitalize() for name in counts}
    rows = [
        [
            results.cases[case].label,
            f"{party}, {session}" if party else results.op_title(op),
            byte_count(own["cycles"]["minimum"], own["cycles"]["maximum"]).removesuffix(" B"),
            *(written_value(own[k], own[k]["maximum"]) if k in own else "" for k in columns),
        ]
        for (case, op, party, session), own in found.items()
        if "cycles" in own
    ]
    note = (
        f"All is simulated: {results.job.hardware.title}. Flash holds the program and the key with "
        "its tables. Random bytes and the radio cost nothing here."
    )
    header = ("Case", "Operation", "Cycles", *columns.values())
    return Table(results.title, header, rows, 2, results.name, [note])
