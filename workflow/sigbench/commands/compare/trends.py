"""The nightly report: the last night, the steps of all nights, and their trends."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...files import Json, slug
from ...report import blocks
from ...store.metrics import METRICS
from .changes import Change, series_of
from .writing import cells_of, subject_of, summary_of, written_change

MAX_NIGHTS, MAX_NAMED = 90, 8
DRAWN_METRICS = ("ns", "cycles")
CAPTION = (
    "Each line is one operation of one case, over the baseline of that night. Those that have "
    "changed are in colour, with the commit of each step. A dashed line marks a new baseline."
)


@dataclass(frozen=True)
class Night:
    """One entry of the nightly history."""

    time: str
    commit: str
    baseline: str
    machine: Json
    changes: list[Change]

    @classmethod
    def from_json(cls, stored: Json) -> "Night":
        changes = [Change.from_json(change) for change in stored["changes"]]
        return cls(stored["time"], stored["commit"], stored["baseline"], stored["machine"], changes)


def _short(commit: str) -> str:
    return commit[:8]


def _steps(nights: Sequence[Night]) -> Iterator[tuple[int, Change]]:
    """Yield each change whose verdict differs from the night before, with its night's number.

    A new baseline starts afresh.
    """
    last: dict[object, str] = {}
    for number, night in enumerate(nights):
        if number and night.baseline != nights[number - 1].baseline:
            last.clear()
        for change in night.changes:
            if change.verdict != last.get(series_of(change), "same"):
                yield number, change
            last[series_of(change)] = change.verdict


def _step_table(nights: Sequence[Night]) -> Json:
    before = [nights[0].baseline, *(night.commit for night in nights)]
    rows = [
        [
            nights[number].time[:10],
            f"{_short(before[number])}..{_short(nights[number].commit)}",
            *(change.verdict, change.case, subject_of(change), written_change(change)),
        ]
        for number, change in _steps(nights)
    ]
    header = ("Night", "Commits", "Now", "Case", "What", "Against the baseline")
    return (
        blocks.table(blocks.Table("Steps", header, rows[::-1], 5, "steps"))
        if rows
        else blocks.paragraph("No step yet.")
    )


def _trends(nights: Sequence[Night]) -> Iterator[Json]:
    """Make a figure for each study, with each operation's ratio to the baseline night by night."""
    stepped = {(number, series_of(change)) for number, change in _steps(nights)}
    by_study = defaultdict(list)
    for number, night in enumerate(nights):
        for change in night.changes:
            if change.ratio and change.metric in DRAWN_METRICS:
                by_study[change.study or "cases"].append((number, night, change))
    for study, found in by_study.items():
        changed = [
            series_of(c) for number, _, c in reversed(found) if (number, series_of(c)) in stepped
        ]
        named = list(dict.fromkeys(changed))[:MAX_NAMED]
        points = [
            {
                **{
                    "panel": study,
                    "column": METRICS[change.metric or ""].title,
                    "x": number,
                    "value": change.ratio,
                },
                "x_label": f"{night.time[5:10]}\n{_short(night.commit)}",
                "line": f"{change.case}: {subject_of(change)}",
                "named": series_of(change) in named,
                "step": _short(night.commit) if (number, series_of(change)) in stepped else "",
                "rebased": bool(number) and night.baseline != nights[number - 1].baseline,
            }
            for number, night, change in found
        ]
        yield blocks.figure(f"trends-{slug(study)}", "trends", study, CAPTION, points)


def trend_page(entries: Sequence[Json]) -> Json:
    """Make the page from the history's nights, the oldest first."""
    nights = [Night.from_json(entry) for entry in entries]
    last = nights[-1]
    changed = [cells_of(change) for change in last.changes if change.verdict != "same"]
    latest = [blocks.paragraph(summary_of(last.changes))]
    if changed:
        header = [name.capitalize() for name in changed[0]]
        latest.append(
            blocks.table(
                blocks.Table(
                    "Changes", header, [list(row.values()) for row in changed], 4, "changes"
                )
            )
        )
    return {
        "title": "sigbench: nightly",
        "subtitle": f"{last.time[:10]} · {_short(last.commit)} against "
        f"{_short(last.baseline)} · {last.machine.get('cpu', 'simulated')}",
        "sections": [
            blocks.section("The last night", "last", latest),
            blocks.section(
                "Trends", "trends", [_step_table(nights), *_trends(nights[-MAX_NIGHTS:])]
            ),
        ],
    }
