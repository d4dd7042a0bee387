"""Hardware profiles and machines side by side. Each keeps its own numbers: none are pooled."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ..files import Json
from ..store.operations import OPERATION_TITLES
from ..store.run import SERIES, StoredRun, cost
from ..units import counted, duration, figures, size_text
from . import blocks

METRICS = ("ns", "instructions", "per_second")
MAX_DRAWN_CASES, MAX_DRAWN_SERIES, MAX_CHANGES_NAMED = 16, 2, 3
EXPLANATION = (
    "Each column was measured by itself, so its times are not protected from drift against the "
    "others'. Rankings are: two cases change places only if their intervals are apart in both."
)
COUNTING = (
    "Instructions are counted by valgrind, whose processor has AVX2 but not AVX-512, ADX or SHA. "
    "Libraries take their code for that, and a count is not a time."
)


@dataclass(frozen=True)
class Entry:
    row: Json
    # Its cost over its baseline's, as an interval.
    low: float
    high: float


# Series title -> platform -> case label.
Grid = dict[str, dict[str, dict[str, Entry]]]


def _series_title(row: Json, sizes: int) -> str:
    title = str(OPERATION_TITLES.get(row["op"], row["op"]))
    title += (
        f", {size_text(row['message_bytes'])}"
        if sizes > 1 and row["message_bytes"] is not None
        else ""
    )
    title += f", {row['lines']:,.0f} lines" if row["lines"] else ""
    return title + (f", {counted(int(row['workers']), 'worker')}" if row["workers"] else "")


def _entries(run: StoredRun) -> Iterator[Entry]:
    def key(row: Json) -> tuple[object, ...]:
        return tuple(
            row.get(k) or None for k in ("study", "experiment", "hardware", "case", *SERIES)
        )

    ratios = {key(r): r for r in run.table("comparisons") if r["case"] != r["baseline"]}
    baselines = {key(r | {"case": r["baseline"]}) for r in ratios.values()}
    # With several baselines, ratios to them do not rank an experiment's cases.
    crowded = Counter((*k[:3], *k[4:]) for k in baselines)
    for row in run.table("summary"):
        if row["metric"] in METRICS and row["kind"] in ("measured", "extrapolated"):
            own, ratio = key(row), ratios.get(key(row), {})
            ends = (1, 1) if own in baselines else (ratio.get("ratio_low"), ratio.get("ratio_high"))
            ranks = all(ends) and crowded[*own[:3], *own[4:]] == 1
            yield Entry(row, *(ends if ranks else (0, float("inf"))))


def _grids(runs: Mapping[str, StoredRun]) -> dict[tuple[str, str], Grid]:
    """By the experiment's name and title."""
    grids: dict[tuple[str, str], Grid] = defaultdict(lambda: defaultdict(lambda: defaultdict(dict)))
    for machine, run in runs.items():
        labels = {row["case"]: row["label"] for row in run.table("cases")}
        entries, sizes = list(_entries(run)), defaultdict(set)
        for entry in entries:
            sizes[entry.row["study"], entry.row["experiment"]].add(entry.row["message_bytes"])
        several = len({entry.row["hardware"] for entry in entries}) > 1
        for entry in entries:
            row = entry.row
            name = f"{row['study']}.{row['experiment']}"
            title = f"{run.title('studies', row['study'])}: {run.title('experiments', name)}"
            platform = ", ".join(
                filter(None, (machine, row["hardware"] * (several or not machine)))
            )
            series = _series_title(row, len(sizes[row["study"], row["experiment"]] - {None}))
            known = next((key for key in grids if key[0] == name), (name, title))
            grids[known][series][platform][labels[row["case"]]] = entry
    return grids


def _changes(platforms: Mapping[str, Mapping[str, Entry]]) -> Iterator[tuple[str, str, str]]:
    """A platform, a case that leads another there, and that other, which leads on the first."""
    (_, first), *others = platforms.items()
    for platform, other in others:
        for ahead, behind in itertools.permutations([c for c in other if c in first], 2):
            if first[behind].high < first[ahead].low and other[ahead].high < other[behind].low:
                yield platform, ahead, behind


def _written(row: Json) -> str:
    kind = "" if row["kind"] == "measured" else f" ({row['kind']})"
    if row["metric"] == "ns":
        return duration(cost(row)) + kind
    return (
        f"{figures(cost(row))} a second" if row["metric"] == "per_second" else f"{cost(row):,.0f}"
    )


def _table(name: str, title: str, grid: Grid) -> Json:
    platforms = list(dict.fromkeys(platform for found in grid.values() for platform in found))
    rows = [
        [
            series,
            case,
            *(_written(found[p][case].row) if case in found.get(p, ()) else "" for p in platforms),
        ]
        for series, found in grid.items()
        for case in dict.fromkeys(case for cases in found.values() for case in cases)
    ]
    return blocks.table(
        blocks.Table(
            title, ("Operation", "Case", *platforms), rows, 2, f"platforms-{name}", folded=True
        )
    )


def _figure(name: str, title: str, grid: Grid) -> Iterator[Json]:
    points: list[Json] = []
    for series, found in list(grid.items())[:MAX_DRAWN_SERIES]:
        for platform, cases in found.items():
            timed = sorted(
                (c for c in cases if cases[c].row["metric"] == "ns"),
                key=lambda c: cost(cases[c].row),
            )
            points += [
                {
                    "panel": title,
                    "column": series,
                    "label": case,
                    "platform": platform,
                    "value": cost(row),
                }
                | {"low": row["ci_low"], "high": row["ci_high"]}
                for case in timed
                if (row := cases[case].row)
            ]
    if (
        len({p["platform"] for p in points}) > 1
        and len({p["label"] for p in points}) <= MAX_DRAWN_CASES
    ):
        caption = "Time of one call on each, with its 95% interval."
        yield blocks.figure(f"platforms-{name}", "platforms", title, caption, points)


def _sentences(grid: Grid) -> Iterator[str]:
    for series, found in grid.items():
        changes = list(_changes(found))
        for platform in dict.fromkeys(platform for platform, _, _ in changes):
            swaps = [
                f"{ahead} overtakes {behind}"
                for where, ahead, behind in changes
                if where == platform
            ]
            more = len(swaps) - MAX_CHANGES_NAMED
            listed = "; ".join(swaps[:MAX_CHANGES_NAMED]) + f"; and {more} more" * (more > 0)
            yield f"{series}, from {next(iter(found))} to {platform}: {listed}."


def platform_sections(runs: Mapping[str, StoredRun]) -> list[Json]:
    """The runs are by their machines' names. One alone needs none."""
    topics: list[tuple[str, Sequence[str]]] = []
    content, counts = [], False
    for (name, title), grid in _grids(runs).items():
        counted_here = any(
            e.row["metric"] == "instructions"
            for f in grid.values()
            for c in f.values()
            for e in c.values()
        )
        if counted_here or any(len(found) > 1 for found in grid.values()):
            counts |= counted_here
            if sentences := list(_sentences(grid)):
                topics.append((title, sentences))
            content += [
                *_figure(name.replace(".", "-"), title, grid),
                _table(name.replace(".", "-"), title, grid),
            ]
    profiles = {
        name: title
        for run in runs.values()
        for name, title in run.description["titles"]["hardware"].items()
    }
    opening = [
        blocks.paragraph(f"{EXPLANATION} {COUNTING * counts}".strip()),
        blocks.bullets([(f"{name}:", title) for name, title in profiles.items()]),
        blocks.heading("Where a ranking changes"),
        blocks.topics(topics) if topics else blocks.paragraph("Nowhere."),
    ]
    title = "Machines" if len(runs) > 1 else "Hardware profiles"
    return [blocks.section(title, "platforms", opening + content)] * bool(content)
