"""Writes docs/findings.md, and the README's headlines, from the reference run."""

import re
import statistics
import sys
from collections import Counter
from pathlib import Path

import jinja2
from ruamel.yaml import YAML

from sigbench import units
from sigbench.config.cases import Catalogue
from sigbench.errors import InputError
from sigbench.files import Json, write_text
from sigbench.paths import REFERENCE_RUN, ROOT
from sigbench.report.tables import accepted_range, claim_figure
from sigbench.store.run import StoredRun, cost

HERE = Path(__file__).parent
HEADLINES = re.compile(r"(?<=<!-- make findings -->\n).*(?=<!-- end -->)", re.DOTALL)
VERDICTS = ("holds", "differs", "inconclusive", "not measured")
# Rows of the other profiles repeat those of these.
PROFILES = ("host", "atmega2560")


class Findings:
    """What the templates may ask of a run."""

    def __init__(self, run: StoredRun, reasons: Json) -> None:
        self.description, self.reasons = run.description, reasons
        self.catalogue = Catalogue.of(ROOT)
        self.labels = {row["case"]: row["label"] for row in run.table("cases")}
        self.claims, self.summary, self.comparisons = (
            [row for row in run.table(name) if row["hardware"] in PROFILES]
            for name in ("claims", "summary", "comparisons")
        )
        for row in self.claims:
            row |= {"figure": claim_figure(row), "range": accepted_range(row)}

    def tally(self, study: str | None = None) -> list[int]:
        counts = Counter(row["verdict"] for row in self.claims if study in (row["study"], None))
        return [counts[verdict] for verdict in VERDICTS]

    def holding(self, study: str) -> list[Json]:
        return [row for row in self.claims if (row["study"], row["verdict"]) == (study, "holds")]

    def explained(self, study: str) -> list[Json]:
        """The other claims, by reason. Each reason is written for one verdict."""
        rest = {row["claim"]: row for row in self.claims if row["study"] == study}
        groups = []
        for reason in self.reasons.get(study, ()):
            rows = []
            for verdict in VERDICTS[1:]:
                for name in reason.get(verdict, ()):
                    rows.append(rest.pop(name, {}))
                    if rows[-1].get("verdict") != verdict:
                        raise InputError(f"reasons.yaml: {study}'s {name} is not '{verdict}'")
            groups.append({"why": reason["why"], "rows": rows})
        if lacking := [name for name, row in rest.items() if row["verdict"] != "holds"]:
            raise InputError(f"reasons.yaml: {study} has no reason for {', '.join(lacking)}")
        return groups

    def claim(self, study: str, name: str) -> Json:
        return next(row for row in self.claims if (row["study"], row["claim"]) == (study, name))

    def _row(self, rows: list[Json], experiment: str, case: str, wanted: Json) -> Json:
        study, name = experiment.split("/")
        wanted = wanted | {
            "study": study,
            "experiment": name,
            "case": self.catalogue.case(case).name,
        }
        found = [row for row in rows if all(row[key] == value for key, value in wanted.items())]
        if len(found) != 1:
            raise InputError(f"the reference run has {len(found)} rows with {wanted}")
        return found[0]

    def value(self, experiment: str, case: str, op: str, metric: str = "ns") -> float:
        return cost(self._row(self.summary, experiment, case, {"op": op, "metric": metric}))

    def gain(self, experiment: str, before: str, after: str, session: str) -> str:
        """In the time of a protocol's initiator."""
        wanted = {"metric": "ns", "party": "initiator", "session": session}
        slow, fast = (cost(self._row(self.summary, experiment, c, wanted)) for c in (before, after))
        return units.factor(slow / fast)

    def drift(self, case: str, op: str) -> str:
        """How far one call's time moved between the experiments that have it."""
        wanted = (self.catalogue.case(case).name, op, "ns", "host")
        times = [
            cost(row)
            for row in self.summary
            if (row["case"], row["op"], row["metric"], row["hardware"]) == wanted
        ]
        return f"{units.duration(min(times))} to {units.duration(max(times))}"

    def time(self, experiment: str, case: str, op: str) -> str:
        row = self._row(self.summary, experiment, case, {"op": op, "metric": "ns"})
        return units.duration(cost(row), units.margin_of(row["ci_low"], row["ci_high"]))

    def size(self, experiment: str, case: str, quantity: str) -> str:
        row = self._row(self.summary, experiment, case, {"quantity": quantity})
        return units.byte_count(row["maximum"], row["maximum"])

    def ratio(self, experiment: str, case: str, op: str, *, inverse: bool = False) -> str:
        """Over the case's baseline, with its interval."""
        row = self._row(self.comparisons, experiment, case, {"op": op, "metric": "ns"})
        value, low, high = row["ratio"], row["ratio_low"], row["ratio_high"]
        if inverse:
            value, low, high = 1 / value, 1 / high, 1 / low
        return units.factor_with_range(value, low, high)

    def cases(self, experiment: str) -> dict[str, str]:
        """With their labels."""
        rows = (row for row in self.summary if f"{row['study']}/{row['experiment']}" == experiment)
        return {row["case"]: self.labels[row["case"]] for row in rows}

    def noise(self) -> Json:
        rows = [
            row
            for row in self.comparisons
            if row["case"] == row["baseline"]
            and (row["metric"], row["kind"], row["statistic"]) == ("ns", "measured", "median")
        ]
        errors = [abs(row["ratio"] - 1) for row in rows]
        return {
            "count": len(rows),
            "median": units.percent(statistics.median(errors)),
            "largest": units.percent(max(errors)),
            "holding": sum(row["ratio_low"] <= 1 <= row["ratio_high"] for row in rows),
        }


def pages(run: StoredRun) -> dict[Path, str]:
    reasons = YAML(typ="safe", pure=True).load(HERE / "reasons.yaml")
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(HERE),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    templates.globals |= {"run": Findings(run, reasons), "figures": units.figures}
    templates.filters["filled"] = lambda text: templates.from_string(text).render().strip()
    page, headlines = (
        templates.get_template(f"{name}.md.j2").render() for name in ("findings", "headlines")
    )
    readme = HEADLINES.sub(lambda _: headlines, (ROOT / "README.md").read_text())
    return {ROOT / "docs/findings.md": page, ROOT / "README.md": readme}


if __name__ == "__main__":
    try:
        for path, text in pages(StoredRun(REFERENCE_RUN)).items():
            write_text(path, text)
    except InputError as error:
        sys.exit(str(error))
