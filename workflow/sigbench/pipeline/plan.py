"""Everything that a run will do, checked before any of it is done."""

import functools
import glob
import os
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from ..builds.building import build_id
from ..builds.environments import read_definition
from ..checks.known_answers import answers_identity
from ..config.cases import Case, Catalogue
from ..config.experiments import Experiment
from ..config.hardware import Hardware
from ..config.implementations import Implementation
from ..config.messages import configured_messages
from ..config.settings import Settings
from ..config.studies import Study, read_studies
from ..files import Json, fingerprint
from ..store.layout import LAYOUT_FILE
from ..store.rows import TABLES

# Set for everything that a `snakemake` with SLURM's executor starts.
ON_CLUSTER = "SIGBENCH_ON_CLUSTER"


@dataclass(frozen=True, eq=False)
class Job:
    """One experiment on one hardware profile."""

    study: Study
    experiment: Experiment
    hardware: Hardware
    peers: dict[Case, list[Case]]
    key_makers: dict[Case, Case]
    settings: Settings
    folder: Path
    # Whether it takes the samples that the run has, whatever they were measured from.
    as_stored: bool = False

    @functools.cached_property
    def implementations(self) -> list[Implementation]:
        """A case's further peers are built only if its first is of no use."""
        cases = [*self.experiment.cases, *(peers[0] for peers in self.peers.values() if peers)]
        cases += self.key_makers.values()
        return list(dict.fromkeys(case.implementation for case in cases))

    @property
    def method(self) -> str:
        return self.hardware.counts or self.experiment.method

    @property
    def tools(self) -> list[str]:
        """The environments that its measuring needs, beside those of its drivers."""
        return ["valgrind"] if self.hardware.counts else ["tools"] * self.experiment.uses_tools

    @property
    def is_primary(self) -> bool:
        """Whether its study's figures show it. The others appear where profiles are compared."""
        chosen = self.hardware in self.settings.hardware + self.settings.simulators
        return chosen and not self.hardware.counts

    @property
    def takes_time(self) -> bool:
        """Of the others, the checks have done all the work."""
        return self.method not in ("demonstrations", "simulated")

    def case_named(self, name: str) -> Case:
        return next(case for case in self.experiment.members if case.name == name)

    @property
    def stem(self) -> str:
        return f"{self.study.name}.{self.experiment.name}.{self.hardware.name}"

    @functools.cached_property
    def name(self) -> str:
        """It changes with whatever can change the measurement, which is then made again."""
        experiment, settings = self.experiment, self.settings
        if self.as_stored:
            records = self.folder.glob(f"samples/{glob.escape(self.stem)}.*.json")
            return next((path.stem for path in records), self.stem)
        content = (
            [
                (case.name, operations, _checked_traits(case))
                for case, operations in experiment.cases.items()
            ],
            [build_id(implementation) for implementation in self.implementations],
            [(messages.size, messages.origin) for messages in experiment.messages],
            (float(experiment.seconds), asdict(settings.sampling), settings.trials),
            (settings.seed, settings.runtime, settings.base_image, float(settings.timeout)),
            (experiment.method, experiment.lines, experiment.workers, experiment.launching),
            experiment.periods,
            [read_definition(name).id for name in self.tools],
            (dict(self.hardware.environment), self.hardware.cpu, self.hardware.hertz),
            (self.hardware.counts, dict(self.hardware.limits), self.hardware.slurm),
        )
        return f"{self.stem}.{fingerprint(content)[:10]}"

    @property
    def checked(self) -> Path:
        return self.folder / f"work/checks/{self.name}.json"

    @property
    def samples(self) -> Path:
        return self.folder / f"samples/{self.name}.csv.gz"

    @property
    def record(self) -> Path:
        return self.folder / f"samples/{self.name}.json"

    @property
    def logs(self) -> Path:
        return self.folder / "logs" / self.stem

    @property
    def measured(self) -> bool:
        return self.samples.exists() and self.record.exists()

    @property
    def title(self) -> str:
        several = self.hardware not in (self.settings.hardware[0], self.settings.simulators[0])
        return f"{self.study.name}/{self.experiment.name}" + f" on {self.hardware.name}" * several


def _checked_traits(case: Case) -> object:
    scheme = case.scheme
    operations = {name: {**asdict(op), "title": None} for name, op in scheme.operations.items()}
    flags = (scheme.kind, scheme.one_time, scheme.message_recovery, scheme.result)
    judge = (
        scheme.verifier,
        scheme.victim,
        scheme.seen,
        scheme.holds_message,
        answers_identity(case),
    )
    return flags, case.key_identity, operations, dict(scheme.commands), judge


class Plan:
    def __init__(
        self, settings: Settings, *, as_stored: bool = False, only: tuple[str, ...] = ()
    ) -> None:
        """With `only`, it reads no study but those."""
        self.settings, self.as_stored = settings, as_stored
        self.catalogue = Catalogue.of(settings.project)
        self.known_studies = read_studies(
            settings, self.catalogue, configured_messages(settings), only
        )
        self.folder = Path("results") / settings.run
        # By study, hardware profile and reason: the cases that are left out, if not all.
        self.left_out: dict[tuple[str, str, str], dict[Case, None]] = {}
        self.known_jobs = [
            job
            for study in self.known_studies.values()
            for experiment in study.experiments
            for hardware in settings.hardware_for(experiment.method, study.name)
            for job in self._job(study, experiment, hardware)
        ]
        self.select(settings.studies or tuple(self.known_studies))

    def _job(self, study: Study, experiment: Experiment, hardware: Hardware) -> Iterator[Job]:
        """None where nothing of the experiment can run on that profile."""
        reason = hardware.skip_reason(self.settings.runtime, on_cluster=ON_CLUSTER in os.environ)
        if self.as_stored:
            stem = glob.escape(f"{study.name}.{experiment.name}.{hardware.name}")
            is_there = any(self.folder.glob(f"samples/{stem}.*.json"))
            reason = None if is_there else reason or "the run does not have it"
        if reason:
            self.left_out[study.name, hardware.name, reason] = {}
            return
        cases = dict(experiment.cases)
        for case in experiment.cases:
            if reason := hardware.refusal(case.implementation):
                self.left_out.setdefault((study.name, hardware.name, reason), {})[case] = None
                del cases[case]
        experiment = replace(experiment, cases=cases, seconds=experiment.seconds * hardware.effort)
        peers = {case: self.catalogue.peers(case) for case in experiment.cases}
        makers = {case: self.catalogue.key_maker(case) for case in experiment.cases}
        if cases:
            yield Job(
                study,
                experiment,
                hardware,
                peers,
                makers,
                self.settings,
                self.folder,
                self.as_stored,
            )

    def select(self, names: tuple[str, ...]) -> None:
        self.studies = [study for name, study in self.known_studies.items() if name in names]
        self.jobs = [job for job in self.known_jobs if job.study.name in names]

    @property
    def skipped(self) -> list[Json]:
        return [
            {"study": study, "hardware": hardware, "reason": reason, "cases": list(map(str, cases))}
            for (study, hardware, reason), cases in self.left_out.items()
            if study in (one.name for one in self.studies)
        ]

    def measured_studies(self) -> tuple[str, ...]:
        pending = {job.study.name for job in self.known_jobs if not job.measured}
        return tuple({job.study.name for job in self.known_jobs} - pending)

    def job(self, name: str) -> Job:
        return next(job for job in self.known_jobs if job.name == name)

    @functools.cached_property
    def builds(self) -> dict[str, Implementation]:
        return {build_id(one): one for job in self.known_jobs for one in job.implementations}

    def table(self, name: str) -> Path:
        return self.folder / f"{name}.csv"

    @property
    def results(self) -> list[Path]:
        return [*map(self.table, TABLES), self.folder / "run.json", self.folder / LAYOUT_FILE]

    @property
    def stored_settings(self) -> Path:
        return self.folder / "work/settings.json"

    @property
    def report(self) -> Path:
        return self.folder / "report/index.html"
