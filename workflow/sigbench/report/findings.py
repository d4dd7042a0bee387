"""The findings in plain sentences. A difference inside its interval is no difference."""

import statistics
from collections import Counter
from collections.abc import Iterator

from ..files import Json
from ..store.operations import COMMAND, PROCESS, SESSIONS
from ..store.run import cost
from ..units import counted, duration, factor, percent
from .run import Results, find_ratio


def _differs(row: Json | None) -> bool:
    return bool(row and row["ratio_low"] and not row["ratio_low"] <= 1 <= row["ratio_high"])


def cost_sentence(results: Results, ranked: list[Json]) -> str:
    first, last = ranked[0], ranked[-1]
    subject = results.subject(first)

    def named(row: Json) -> str:
        kind = "" if row["kind"] == "measured" else f" ({row['kind']})"
        if row["op"] == "sign" and results.cases[row["case"]].scheme.one_time:
            kind += " (each signature also needs a new key)"
        return f"{results.cases[row['case']].label} at {duration(cost(row))}{kind}"

    if len(ranked) == 1:
        return f"{subject} takes {duration(cost(first))} with {results.cases[first['case']].label}."
    second = find_ratio(results.rankings, ranked[1], first["case"])
    if second and _differs(second) and second["ratio"] > 1:
        text = f"{subject} is fastest with {named(first)}; "
        text += f"{named(ranked[1])} takes {factor(second['ratio'])} as long"
    else:
        pair = f"{named(first)} and {named(ranked[1])}"
        text = f"{subject} shows no difference between {pair}"
        if len(ranked) > 2:
            text = f"{subject} is fastest with {pair}, which show no difference"
    whole_range = find_ratio(results.rankings, last, first["case"])
    if len(ranked) > 2 and whole_range and _differs(whole_range):
        text += f". The slowest, {named(last)}, takes {factor(whole_range['ratio'])} as long"
    return f"{text}."


def _span(results: Results, rows: list[Json]) -> str:
    least, most = (pick(rows, key=lambda row: row["value"]) for pick in (min, max))
    low, high = (
        f"{percent(r['value'])} with {results.cases[r['case']].label}" for r in (least, most)
    )
    return low if least is most else f"from {low} to {high}"


def _process_sentences(results: Results) -> Iterator[str]:
    shares = results.derived_as("share_of_operation")
    for op in results.job.experiment.operations:
        for suffix, whole in ((PROCESS, "a one-shot driver"), (COMMAND, "the library's command")):
            if rows := [row for row in shares if row["op"] == op + suffix]:
                yield f"{results.op_title(op)}'s share of {whole} is {_span(results, rows)}."


def _throughput_sentences(results: Results) -> Iterator[str]:
    scaling = results.derived_as("scaling_efficiency")
    most = max((row["workers"] for row in scaling), default=1)
    for op in results.job.experiment.operations:
        if rows := [row for row in scaling if (row["op"], row["workers"]) == (op, most)]:
            subject = f"{results.op_title(op)} on {most:.0f} workers"
            span = "of " * (len(rows) == 1) + _span(results, rows)
            yield f"{subject} has a scaling efficiency {span}."


def _simulation_sentences(results: Results) -> Iterator[str]:
    groups: dict[str, list[Json]] = {}
    for row in results.rows:
        if row["metric"] == "ns" and row["session"] in ("", SESSIONS[-1]):
            subject = (
                f"A later session's {row['party']}" if row["party"] else results.op_title(row["op"])
            )
            groups.setdefault(subject, []).append(row)
    for subject, rows in groups.items():
        ends = (pick(rows, key=lambda row: row["median"]) for pick in (min, max))
        low, high = (f"{duration(r['median'])} with {results.cases[r['case']].label}" for r in ends)
        yield f"{subject} takes {low if low == high else f'from {low} to {high}'} (simulated)."


def cost_sentences(results: Results, operations: tuple[str, ...] | None = None) -> Iterator[str]:
    """With `operations`, only what opens the report."""
    experiment = results.job.experiment
    if experiment.method == "processes":
        yield from _process_sentences(results)
    elif experiment.method == "throughput":
        yield from _throughput_sentences(results)
    elif experiment.method == "simulated":
        yield from _simulation_sentences(results)
    elif experiment.method == "demonstrations":
        forged = len(results.cases) - sum(row["status"] == "failed" for row in results.checks)
        outcome = "end with a signature, made without the key, that an independent verifier accepts"
        yield f"{forged} of {len(results.cases)} {outcome}."
    else:
        for (op, _, lines, _), ranked in results.groups().items():
            if operations is None or (op in operations and lines in (None, *experiment.lines[-1:])):
                yield cost_sentence(results, ranked)


def size_sentence(results: Results) -> str:
    sizes = sorted(
        (row["maximum"], case.label)
        for name, case in results.cases.items()
        if (row := results.observed(name, "signature"))
    )
    if not sizes or sizes[0][0] == sizes[-1][0]:
        return ""
    (least, smallest), (most, largest) = sizes[0], sizes[-1]
    return f"Signatures range from {least:,.0f} B with {smallest} to {most:,.0f} B with {largest}."


def noise_sentence(study: list[Results]) -> str:
    rows = [row for results in study for row in results.noise]
    if not rows:
        return ""
    errors = [abs(row["ratio"] - 1) for row in rows if row["statistic"] == "median"]
    covered = sum(not _differs(row) for row in rows)
    text = (
        f"Timed against itself, a case's interval holds 1 in {covered} of {len(rows)} comparisons."
    )
    if errors:
        text += (
            f" Operations of fixed cost differ from themselves by {statistics.median(errors):.2%} "
            f"typically, and {max(errors):.2%} at most."
        )
    return text


def claims_sentence(claims: list[Json]) -> str:
    verdicts = Counter(row["verdict"] for row in claims)
    listed = ", ".join(f"{verdict}: {count}" for verdict, count in sorted(verdicts.items()))
    return f"Verdicts on {counted(len(claims), 'published claim')} ({listed})." if claims else ""


def lead_findings(study: list[Results], claims: list[Json]) -> list[tuple[str, list[str]]]:
    """Topics, each with its sentences."""
    leading = [results for results in study if results.job.experiment.lead] or study
    findings = [
        (results.title, list(cost_sentences(results, results.job.experiment.lead or None)))
        for results in leading
    ]
    findings[0][1].append(size_sentence(leading[0]))
    findings += [("Claims", [claims_sentence(claims)]), ("Noise", [noise_sentence(study)])]
    return [(topic, list(filter(None, texts))) for topic, texts in findings if any(texts)]
