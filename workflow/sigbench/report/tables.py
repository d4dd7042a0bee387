"""The report's tables of results."""

from collections.abc import Iterator

from ..config.studies import Study
from ..files import Json
from ..store.run import cost
from ..units import byte_count, duration, duration_range, factor_with_range, figures, margin_of
from .blocks import Table
from .run import Results, find_ratio, ratio_of

SIZE_COLUMNS = {
    "public_key": "Public key",
    "bare_public_key": "Bare public key",
    "secret_key": "Secret key",
    "signature": "Signature",
    "ciphertext": "Ciphertext",
    "shared_secret": "Shared secret",
}


def cost_text(row: Json) -> str:
    return duration(cost(row), margin_of(row["ci_low"], row["ci_high"]))


def imported_label(row: Json) -> str:
    return f"{row['case']} (imported)"


def _comparison(results: Results, row: Json, baselines: set[str]) -> str:
    found = find_ratio(results.comparisons, row)
    if found is None:
        return "baseline" if row["case"] in baselines else ""
    value, low, high = ratio_of(found)
    return factor_with_range(value, low, high) + ", no difference" * (low <= 1 <= high)


def cost_table(results: Results) -> Table:
    rows, notes = [], []
    for (op, *_), ranked in results.groups().items():
        title = results.subject(ranked[0])
        baselines = {row["baseline"] for row in results.comparisons if row["op"] == op}
        for row in ranked:
            label = results.cases[row["case"]].label
            rows.append(
                [
                    title,
                    label + ("" if row["kind"] == "measured" else f" ({row['kind']})"),
                    duration(
                        row["median"],
                        margin_of(row["ci_low"], row["ci_high"]) * row["median"] / cost(row),
                    ),
                    duration(row["mean"], margin_of(row["mean_low"], row["mean_high"])),
                    duration_range(cost(row), row["ci_low"] or float("nan"), row["ci_high"])
                    + " (mean)" * (row["statistic"] == "mean"),
                    _comparison(results, row, baselines),
                    f"{row['n']:,.0f}",
                    f"{row['launches']:.0f}",
                ]
            )
            notes += [f"{results.op_title(op)} with {label} {row['note']}."] if row["note"] else []
    return Table(
        title=results.title,
        header=(
            "Operation",
            "Case",
            "Median",
            "Mean",
            "95% interval",
            "Ratio",
            "Calls",
            "Launches",
        ),
        rows=rows,
        text_columns=2,
        name=results.name,
        notes=list(dict.fromkeys(notes)),
    )


def _distinct_cases(study: list[Results]) -> Iterator[tuple[Results, str]]:
    seen = set()
    for results in study:
        for name in results.cases:
            if name not in seen and results.observed(name, "public_key"):
                seen.add(name)
                yield results, name


def size_table(study: Study, all_results: list[Results]) -> Table:
    cases = list(_distinct_cases(all_results))
    shown = [q for q in SIZE_COLUMNS if any(results.observed(name, q) for results, name in cases)]
    rows = []
    for results, name in cases:
        case, sizes = results.job.case_named(name), [results.observed(name, q) for q in shown]
        stacks = [r for r in results.observations if (r["case"], r["quantity"]) == (name, "stack")]
        stack = max((row["maximum"] for row in stacks), default=None)
        rows.append(
            [
                case.label,
                case.implementation.code,
                f"{case.security} bits" + ", post-quantum" * case.post_quantum
                if case.security
                else "",
                *(byte_count(row["minimum"], row["maximum"]) if row else "" for row in sizes),
                byte_count(stack, stack) if stack else "",
            ]
        )
    return Table(
        title="Sizes",
        header=("Case", "Code", "Security", *(SIZE_COLUMNS[q] for q in shown), "Peak stack"),
        rows=rows,
        text_columns=3,
        name=f"{study.name}-sizes",
        notes=[
            "A bare public key is one without its container, such as ASN.1. The peak stack is "
            "the largest among the timed operations that take under a second.",
        ],
    )


def claim_table(study: Study, claims: list[Json]) -> Table:
    several = len({row["hardware"] for row in claims}) > 1
    rows = [
        [
            row["text"] + f" (on {row['hardware']})" * several,
            row["source"],
            row["verdict"],
            row["published"],
            accepted_range(row),
            claim_figure(row),
        ]
        for row in claims
    ]
    header = ("Claim", "Source", "Verdict", "Published", "Holds if", "Measured")
    note = "A claim holds, or differs, only if its whole 95% interval says so."
    if "simulated" in study.methods.values():
        note += " Firmware is simulated, and has the range that was seen in place of an interval."
    return Table("Published claims", header, rows, 4, f"{study.name}-claims", [note])


def claim_figure(row: Json) -> str:
    if row["measured"] is None:
        return ""
    if row["unit"] == "B":
        return byte_count(row["low"], row["high"])
    text = factor_with_range(row["measured"], row["low"] or float("nan"), row["high"])
    return text if row["unit"] == "×" else text.replace("×", f" {row['unit']}")


def accepted_range(row: Json) -> str:
    lowest, highest = row["holds_from"], row["holds_to"]
    if highest is None:
        return f"at least {figures(lowest)}"
    return f"{figures(lowest)} to {figures(highest)}" if lowest else f"at most {figures(highest)}"
