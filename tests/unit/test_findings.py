"""Which findings and waivers a report lists."""

from sigbench.store.findings import marking_rows_of_timed
from sigbench.store.rows import CheckRow


def row(hardware, case, status):
    return CheckRow(hardware=hardware, case=case, check=status, status=status, detail="")


def test_a_mark_is_listed_only_where_its_case_was_timed():
    timed = row("host", "a", "waived")
    elsewhere = [row("legacy-x86", "a", "waived"), row("legacy-x86", "a", "failed")]
    never_timed = [row("host", "b", "waived"), row("host", "b", "failed")]
    assert marking_rows_of_timed([timed, *elsewhere, *never_timed]) == [timed]
