"""The energy of a node that wakes once a period, reads a sensor, and holds one later session."""

from collections.abc import Iterator, Mapping, Sequence

from ..config.energy import EnergyModel
from ..files import Json
from ..store.operations import SESSIONS

PARTS = ("cryptography", "reading", "sensor", "sleep")
PERIOD_SECONDS = (10, 60, 300, 1800, 10800, 86400)


def energy_of(model: EnergyModel, seconds: float, period: float) -> dict[str, float]:
    """E = V I t for each part, in joules; the share of the charge; and the battery's days."""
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


def energy_rows(models: Mapping[str, EnergyModel], summary: Sequence[Json]) -> Iterator[Json]:
    for row in summary:
        if row["metric"] != "ns" or row["session"] not in (None, SESSIONS[-1]):
            continue
        seconds = row["median"] / 1e9
        for name, model in models.items():
            for period in sorted({*PERIOD_SECONDS, model.period_seconds}):
                if period >= seconds + model.reading_seconds:
                    setting = {"model": name, "period_seconds": period, "kind": "modelled"}
                    yield row | setting | energy_of(model, seconds, period)


def modelled_rows(
    models: Mapping[str, EnergyModel], energy: Sequence[Json], column: str, metric: str
) -> Iterator[Json]:
    """One of the energy's columns at each model's own period, in the form of summary.csv."""
    identity = (
        "case",
        "scheme",
        "params",
        "impl",
        "op",
        "party",
        "session",
        "message_bytes",
        "kind",
    )
    for row in energy:
        if row["period_seconds"] == models[row["model"]].period_seconds:
            values = dict.fromkeys(("mean", "median", "ci_low", "ci_high"), row[column])
            details = {"metric": metric, "quantity": row["model"], "statistic": "range"}
            yield {key: row.get(key) for key in identity} | values | details
