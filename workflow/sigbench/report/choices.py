"""What the report shows of workloads: curves of the metrics, maps, and the calculator."""

from dataclasses import asdict

from ..analysis.choices import Field
from ..analysis.run_costs import candidates_of
from ..analysis.statistics import of_launches
from ..config.workloads import read_workloads
from ..files import Json
from . import blocks
from .points import Points
from .run import Results, Run

CURVE_RATIOS = (1, 3, 10, 30, 100, 300, 1000, 3000, 10_000)
# Two models share their unit costs, and so their noise. What they leave out is about this much.
MODEL_ERROR = 1.1
METRIC_TITLES = {
    "M1": "M1, against verifications a signature",
    "M2": "M2, against signatures a key",
    "M2*": "M2*, against signatures an update",
    "M3": "M3, with both ratios the same",
    "M3*": "M3*, with both ratios the same",
}
EXPLANATION = (
    "The cost is that of one verification, with its share of signing and of making keys: M3 of "
    "Cronin and others, as sigbench recommend gives it. By updates it is M3*, in which a scheme "
    "that is not forward-secure pays for a new key at each update. The machine may drift between "
    "experiments, so a close call is no result."
)


def _label(results: Results, field: Field, case: str) -> str:
    kind = field.kinds[case]
    return results.cases[case].label + f" ({kind})" * (kind != "measured")


def metric_curves(run: Run, results: Results, wanted: Json) -> Points:
    field = Field(results.lifetimes, results.cases.values())
    for metric in wanted["metrics"]:
        for case, kind in field.kinds.items():
            for ratio in CURVE_RATIOS:
                cost = of_launches(field.cost(case, metric, ratio, ratio))
                yield {
                    **{"panel": results.title, "column": METRIC_TITLES[metric], "kind": kind},
                    "label": _label(results, field, case),
                    "colour": run.colours[results.cases[case].scheme.name],
                    **{"value": cost.value, "low": cost.low, "high": cost.high},
                    **{"x": ratio, "x_label": f"{ratio:,}"},
                }


def winner_map(run: Run, results: Results, wanted: Json) -> Points:
    field = Field(results.lifetimes, results.cases.values())
    across = "Signatures an update" if wanted["metric"].endswith("*") else "Signatures a key"
    for winner in field.winners(wanted["metric"]):
        yield {
            **{
                "panel": results.title,
                "column": across,
                "label": _label(results, field, winner.case),
            },
            **{"x": winner.verifies, "y": winner.signatures, "margin": winner.margin.value},
            "within_noise": not winner.margin.low > (MODEL_ERROR if winner.modelled else 1),
        }


def calculator_sections(run: Run) -> list[Json]:
    profiles = {}
    for hardware in dict.fromkeys(results.job.hardware.name for results in run.results):
        own = [results for results in run.results if results.job.hardware.name == hardware]
        found = candidates_of([row for results in own for row in results.rows], run.case_rows)
        if len(found) > 1:
            profiles[own[0].job.hardware.title] = [asdict(one) for one in found]
    workloads = [asdict(usage) for usage in read_workloads(run.plan.settings.project).values()]
    content = [blocks.paragraph(EXPLANATION), blocks.calculator(profiles, workloads)]
    return [blocks.section("Choosing a scheme", "choosing", content)] * bool(profiles)
