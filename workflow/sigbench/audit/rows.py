"""The rows that an audit gives."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ..config.cases import Case
from ..drivers.channel import printable
from ..errors import CaseFailure, MachineError, Unavailable
from ..store.findings import waived_detail
from ..store.rows import ERROR, CheckRow

MAX_FINDINGS = 12
MAX_DETAIL = 1000


class Rows:
    """Collects the rows of one case."""

    def __init__(self, case: Case) -> None:
        self.case = case
        self.rows: list[CheckRow] = []

    def add(self, check: str, status: str, detail: str) -> None:
        shown = printable(detail, MAX_DETAIL)
        self.rows.append(CheckRow(case=self.case.name, check=check, status=status, detail=shown))

    def add_findings(self, check: str, details: Sequence[str], rest: str = "") -> None:
        """Add a row for each of the first findings, and one that counts the others."""
        reason = self.case.scheme.waive.get(check)
        shown = list(details[:MAX_FINDINGS])
        if len(details) > MAX_FINDINGS:
            shown.append(f"and {len(details) - MAX_FINDINGS} more{rest}")
        for detail in shown:
            if reason:
                self.add(check, "waived", waived_detail(detail, reason))
            else:
                self.add(check, "finding", detail)

    @contextmanager
    def making(self, *checks: str) -> Iterator[None]:
        """If the block raises, give that as the outcome of each of these checks."""
        try:
            yield
        except Unavailable as reason:
            self._add_each(checks, ERROR, str(reason))
        except CaseFailure as failure:
            self._add_each(checks, "failed", str(failure))
        except MachineError as error:
            self._add_each(checks, ERROR, str(error))

    def _add_each(self, checks: Sequence[str], status: str, detail: str) -> None:
        for check in checks:
            self.add(check, status, detail)
