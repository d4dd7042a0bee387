"""The inputs of a study's energy model. docs/iot.md says where the defaults come from."""

from dataclasses import dataclass


@dataclass(frozen=True)
class EnergyModel:
    title: str
    volts: float = 5
    active_ma: float = 20
    sleep_ma: float = 0.015
    # How long the chip is awake to read the sensor, once per period.
    reading_seconds: float = 0.03
    sensor_volts: float = 2.5
    sensor_ma: float = 0.005
    period_seconds: float = 1800
    battery_mah: float = 2200
