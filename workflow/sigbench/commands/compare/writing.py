"""Changes as a table for the terminal, as Markdown for a pull request, or as data."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from tabulate import tabulate

from ...files import Json
from ...tables import FORMATS
from ...units import counted, duration, figures, size_text
from .changes import COLUMNS, REGRESSIONS

ORDER = (*REGRESSIONS, "better", "new", "undecided", "same")
MAX_QUIET_ROWS = 20


def subject_of(change: Json) -> str:
    parts = [change.get(key) for key in ("op", "quantity", "party", "session")]
    parts += (
        [size_text(change["message_bytes"])]
        if change.get("message_bytes") not in (None, 32)
        else []
    )
    parts += [f"{change[key]:,.0f} {key}" for key in ("lines", "workers") if change.get(key)]
    return ", ".join(filter(None, parts))


def _value(change: Json, key: str) -> str:
    if change.get(key) is None:
        return ""
    if change["metric"] == "ns":
        return duration(change[key])
    unit = {"bytes": "B", "per_second": "a second"}.get(change["metric"], change["metric"])
    return f"{figures(change[key]) if unit == 'a second' else format(change[key], ',.0f')} {unit}"


def written_change(change: Json) -> str:
    if change.get("ratio") is None:
        return ""
    low, high = change.get("ratio_low"), change.get("ratio_high")
    timed = change["metric"] == "ns" and low and high and math.isfinite(high)
    return f"{change['ratio'] - 1:+.1%}" + (
        f" ({low - 1:+.1%} to {high - 1:+.1%})" if timed and low and high else ""
    )


def cells_of(change: Json) -> dict[str, str]:
    return {
        "verdict": change["verdict"],
        "case": change["case"],
        "hardware": change["hardware"],
        "what": subject_of(change) or change.get("detail") or "",
        "before": _value(change, "before"),
        "after": _value(change, "after"),
        "change": written_change(change),
    }


def summary_of(changes: Sequence[Json]) -> str:
    verdicts = Counter(change["verdict"] for change in changes)
    regressions = sum(verdicts[name] for name in REGRESSIONS)
    listed = ", ".join(f"{name}: {verdicts[name]}" for name in ORDER if verdicts[name])
    outcome = counted(regressions, "regression") if regressions else "No regression"
    return f"{outcome} ({listed or 'nothing to compare'})."


def _shown(changes: Sequence[Json], *, everything: bool) -> list[Json]:
    """All that has changed, and then the times that moved most."""
    ordered = sorted(
        changes, key=lambda c: (ORDER.index(c["verdict"]), -abs(math.log(c.get("ratio") or 1)))
    )
    quiet = [c for c in ordered if c["verdict"] in ORDER[-2:]]
    times = [c for c in quiet if c["metric"] in ("ns", "per_second")]
    return ordered if everything else ordered[: len(ordered) - len(quiet)] + times[:MAX_QUIET_ROWS]


def _as_markdown(text: str) -> str:
    return re.sub(r"([\\`*_<>\[\]|&#@~$])", r"\\\1", " ".join(text.split()))


def write_changes(
    changes: Sequence[Json], notes: Sequence[str], layout: str, *, everything: bool
) -> str:
    if layout in ("csv", "json"):
        return FORMATS[layout](changes, COLUMNS)
    shown = _shown(changes, everything=everything)
    rows = [cells_of(change) for change in shown]
    hidden = len(changes) - len(rows)
    lines = [
        *notes,
        *[f"{counted(hidden, 'more row')} did not change, or moved less; --all shows them."]
        * bool(hidden),
    ]
    lines += [f"{c['case']}: {c['detail']}" for c in shown if c.get("detail") and subject_of(c)]
    if layout == "markdown":
        # In code, so that @impl mentions nobody.
        rows = [
            {k: f"`{v}`" if k == "case" else _as_markdown(v) for k, v in row.items()}
            for row in rows
        ]
        table = tabulate(rows, headers="keys", tablefmt="github", disable_numparse=True)
        return (
            "\n\n".join(
                filter(None, [f"**{summary_of(changes)}**", table, *map(_as_markdown, lines)])
            )
            + "\n"
        )
    table = tabulate(rows, headers="keys", disable_numparse=True)
    return "\n".join(filter(None, [table, *lines, summary_of(changes)])) + "\n"
