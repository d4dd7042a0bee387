"""The audits of a study that asks for them: one for each case, stored in the run's folder."""

import functools
import glob
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ..audit.runner import VERSION, audit_case, environments_for_audit
from ..builds.building import build_id
from ..checks.cache import checked_traits
from ..checks.checklist import checklist_version
from ..checks.result import CheckRequest
from ..drivers.pool import DriverPool
from ..files import fingerprint, read_result, slug, write_json
from ..store.measurement import check_to_json
from ..store.rows import CheckRow
from .job import Job


@dataclass(frozen=True, eq=False)
class Audit:
    # The first of its study's jobs that has the case.
    job: Job
    request: CheckRequest

    @property
    def stem(self) -> str:
        return f"{self.job.study.name}.{slug(self.request.case.name)}"

    @functools.cached_property
    def name(self) -> str:
        """The name of its record. A case whose name has changed is audited again."""
        job, case = self.job, self.request.case
        if job.as_stored:
            records = job.folder.glob(f"audits/{glob.escape(self.stem)}.*.json")
            return next((path.stem for path in records), self.stem)
        content = (
            (VERSION, checklist_version(), checked_traits(case)),
            (build_id(case.implementation), case.implementation.declassified),
            (job.settings.seed, job.settings.runtime),
        )
        return f"{self.stem}.{fingerprint(content)[:10]}"

    @property
    def record(self) -> Path:
        return self.job.folder / f"audits/{self.name}.json"

    @property
    def tools(self) -> list[str]:
        return environments_for_audit(self.request.case)

    def run(self) -> None:
        """Audit the case, and write the record in place of any earlier one."""
        job = self.job
        logs = job.folder / "logs" / f"{job.study.name}.audit"
        with DriverPool(job.settings, job.hardware, logs) as pool:
            rows = audit_case(pool, self.request)
        for path in self.record.parent.glob(f"{glob.escape(self.stem)}.*"):
            path.unlink()
        write_json(self.record, {"checks": [check_to_json(row) for row in rows]})

    def rows(self) -> list[CheckRow]:
        place = {"study": self.job.study.name, "hardware": self.job.hardware.name}
        return [CheckRow(**row, **place) for row in read_result(self.record)["checks"]]


def audits_of(jobs: Iterable[Job]) -> list[Audit]:
    """List an audit for each case with key pairs, in each study that has `audit: true`."""
    audits: dict[tuple[str, str], Audit] = {}
    for job in sorted((job for job in jobs if job.study.audit), key=lambda job: not job.is_primary):
        for case, request in job.requests.items():
            if case.kind.has_key_pairs:
                audits.setdefault((job.study.name, case.name), Audit(job, request))
    return [audit for audit in audits.values() if not audit.job.as_stored or audit.record.exists()]
