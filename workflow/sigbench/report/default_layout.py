"""A layout for a run that has none, made from its run.json and its tables.

Release 0.1.0 stored no layout. Its runs get the default figures, colours and style.
"""

from collections import Counter
from collections.abc import Iterable

from ..files import Json
from ..store.layout import Experiment, Layout, Member, Offer, Profile, Study, offer_name
from ..store.operations import COMMAND, COMPOSED, PROCESS
from ..store.rows import ComparisonRow, Origin
from ..store.run import StoredRun
from ..store.styles import STYLES
from .views import view_of


def default_layout(run: StoredRun) -> Layout:
    # An experiment's measurements are in the order of its profiles, and the chosen ones lead.
    first: dict[tuple[str, str], Json] = {}
    measurements = run.description["measurements"]
    for measurement in sorted(measurements, key=lambda m: not view_of(m["method"]).has_section):
        first.setdefault((measurement["study"], measurement["experiment"]), measurement)
    primary = {m["hardware"] for m in first.values() if view_of(m["method"]).has_section}
    jobs = Counter((m["study"], m["experiment"]) for m in measurements if m["hardware"] in primary)
    # Only code with the NIST interface declares a bound on its signatures.
    nist = {offer_name(row.case) for row in run.summary if row.quantity == "signature_bound"}
    return Layout(
        style=STYLES["report"],
        studies=tuple(
            _study(run, name, [m for m in first.values() if m["study"] == name])
            for name in run.description["studies"]
        ),
        profiles={
            name: Profile(title, is_primary=name in primary, is_default=name in primary)
            for name, title in run.description["titles"]["hardware"].items()
        },
        offers={
            name: Offer(has_nist_interface=name in nist)
            for name in (offer_name(row.case) for row in run.cases)
        },
        titles_name_profiles=max(jobs.values(), default=0) > 1,
    )


def _study(run: StoredRun, name: str, measurements: list[Json]) -> Study:
    experiments = tuple(_experiment(run, measurement) for measurement in measurements)
    cases = {case for experiment in experiments for case in experiment.members}
    cautions: dict[str, tuple[str, ...]] = {}
    for row in run.cases:
        if row.cautions and row.case in cases:
            cautions[row.cautions] = (*cautions.get(row.cautions, ()), row.label)
    return Study(
        name=name,
        title=run.title("studies", name),
        experiments=experiments,
        methods=tuple(dict.fromkeys(experiment.method for experiment in experiments)),
        cautions=cautions,
    )


def _experiment(run: StoredRun, measurement: Json) -> Experiment:
    key = (measurement["study"], measurement["experiment"])
    rows = [row for row in run.summary if (row.study, row.experiment) == key]
    checked = [row.case for row in run.checks if (row.study, row.experiment) == key]
    timed = [
        row
        for row in rows
        if row.metric in ("ns", "per_second")
        and row.kind != Origin.MODELLED
        and row.op not in COMPOSED
        and not row.op.endswith((PROCESS, COMMAND))
    ]
    cases = list(dict.fromkeys([*checked, *(row.case for row in rows)]))
    groups = _groups(cases, (row for row in run.comparisons if (row.study, row.experiment) == key))
    return Experiment(
        name=measurement["experiment"],
        title=run.title("experiments", ".".join(key)),
        method=measurement["method"],
        operations=tuple(dict.fromkeys(row.op for row in timed)),
        members={
            case: Member(
                operations=tuple(dict.fromkeys(row.op for row in timed if row.case == case)),
                group=groups[case],
                is_modelled=case not in checked,
            )
            for case in cases
        },
        has_several_message_sizes=len(measurement["messages"]) > 1,
    )


def _groups(cases: list[str], comparisons: Iterable[ComparisonRow]) -> dict[str, int]:
    """Number the cases so that those which the run compared with each other share a number."""
    groups = {case: number for number, case in enumerate(cases)}
    for row in comparisons:
        old, new = groups[row.case], groups[row.baseline]
        groups = {case: new if group == old else group for case, group in groups.items()}
    return groups
