"""The energy of a node that wakes once a period, reads a sensor, and holds one later session."""

from collections.abc import Iterator, Mapping, Sequence

from ..config.energy import EnergyModel
from ..files import Json
from ..store.operations import SESSIONS
from ..store.rows import EnergyRow, Origin, SummaryRow

PARTS = EnergyRow.PARTS
PERIOD_SECONDS = (10, 60, 300, 1800, 10800, 86400)


def energy_of(model: EnergyModel, seconds: float, period: float) -> dict[str, float]:
    """Compute one period's joules by part, cryptography's share of the charge, and battery days.

    Each part's energy is E = V I t.
    """
    charges = {
        "cryptography": model.active_ma * seconds,
        "reading": model.active_ma * model.reading_seconds,
        "sensor": model.sensor_ma * period,
        "sleep": model.sleep_ma * (period - seconds - model.reading_seconds),
    }
    volts = dict.fromkeys(PARTS, model.volts) | {"sensor": model.sensor_volts}
    total = sum(charges.values())
    return {part: volts[part] * charges[part] / 1000 for part in PARTS} | {
        "share": charges["cryptography"] / total,
        "days": model.battery_mah / (total / period) / 24,
    }


def _later_sessions(summary: Sequence[SummaryRow]) -> list[SummaryRow]:
    """Pick the times of what a node does in each period: an operation, or a later session."""
    return [row for row in summary if row.metric == "ns" and row.session in ("", SESSIONS[-1])]


def _at_period(row: SummaryRow, name: str, model: EnergyModel, period: float) -> EnergyRow | None:
    """Model one period. There is no row if the work does not fit into it."""
    seconds = row.median / 1e9
    if period < seconds + model.reading_seconds:
        return None
    parts: Json = energy_of(model, seconds, period)
    return EnergyRow(
        case=row.case, op=row.op, party=row.party, model=name, period_seconds=period, **parts
    )


def energy_rows(
    models: Mapping[str, EnergyModel], summary: Sequence[SummaryRow]
) -> Iterator[EnergyRow]:
    """Give the rows of energy.csv: each simulated time, under each model and for each period."""
    for row in _later_sessions(summary):
        for name, model in models.items():
            for period in sorted({*PERIOD_SECONDS, model.period_seconds}):
                if energy := _at_period(row, name, model, period):
                    yield energy


def modelled_rows(
    models: Mapping[str, EnergyModel], summary: Sequence[SummaryRow], column: str, metric: str
) -> Iterator[SummaryRow]:
    """Give one column of energy.csv, at each model's own period, as rows of summary.csv."""
    for row in _later_sessions(summary):
        for name, model in models.items():
            if energy := _at_period(row, name, model, model.period_seconds):
                value = getattr(energy, column)
                yield SummaryRow(
                    case=row.case,
                    scheme=row.scheme,
                    params=row.params,
                    impl=row.impl,
                    op=row.op,
                    party=row.party,
                    session=row.session,
                    message_bytes=row.message_bytes,
                    kind=Origin.MODELLED,
                    metric=metric,
                    quantity=name,
                    statistic="range",
                    mean=value,
                    median=value,
                    ci_low=value,
                    ci_high=value,
                )
