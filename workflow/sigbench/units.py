"""Numbers as a person reads them."""

import math

TIME_UNITS = (("s", 1e9), ("ms", 1e6), ("µs", 1e3), ("ns", 1))
# By the ways in which people write a unit, once it is normalised and in lower case.
NANOSECONDS = {
    unit: 1000.0**power
    for power, prefixes in enumerate((("n", "nano"), ("u", "μ", "micro"), ("m", "milli"), ("",)))
    for prefix in prefixes
    for unit in (f"{prefix}{ending}" for ending in ("s", "sec", "secs", "second", "seconds"))
}


def figures(value: float, digits: int = 3) -> str:
    """So many significant digits, and never an exponent."""
    rounded = float(f"{value:.{digits}g}")
    decimals = max(0, digits - 1 - math.floor(math.log10(abs(rounded)))) if rounded else 0
    return f"{rounded:,.{decimals}f}"


def time_unit(ns: float) -> tuple[str, float]:
    return next((unit for unit in TIME_UNITS if float(f"{ns:.3g}") >= unit[1]), TIME_UNITS[-1])


def margin_of(low: float | None, high: float | None) -> float:
    """Half an interval's width, or 0 if there is none."""
    return (high - low) / 2 if low and high and math.isfinite(high - low) else 0


def _last_place(margin: float) -> int:
    """The power of ten of a margin's last digit. It has one, or two where the first is a 1."""
    first = math.floor(math.log10(margin))
    return first - int(margin / 10**first < 1.95)


def supported(value: float, margin: float, most: int = 3) -> str:
    """With no digit that the margin makes meaningless."""
    if not (margin and value):
        return figures(value, most)
    return figures(
        value, max(1, min(most, math.floor(math.log10(value)) - _last_place(margin) + 1))
    )


def with_margin(value: float, margin: float) -> str:
    """Both end in the same place. The margin is rounded up."""
    if not margin:
        return figures(value)
    place = max(_last_place(margin), math.floor(math.log10(value)) - 3)
    outward = math.ceil(round(margin / 10**place, 9)) * 10**place
    return " ± ".join(f"{round(one, -place):,.{max(0, -place)}f}" for one in (value, outward))


def duration(ns: float, margin: float = 0) -> str:
    unit, size = time_unit(ns)
    return f"{supported(ns / size, margin / size)} {unit}"


def given_duration(ns: float) -> str:
    """With the digits that its source has."""
    unit, size = time_unit(ns)
    return f"{ns / size:g} {unit}"


def duration_range(value: float, low: float, high: float) -> str:
    unit, size = time_unit(value)
    return f"{_range(low / size, high / size)} {unit}" if math.isfinite(low) else "no interval"


def _digits_to_tell_apart(low: float, high: float) -> int:
    return next((d for d in (3, 4) if figures(low, d) != figures(high, d)), 4)


def _range(low: float, high: float) -> str:
    digits = _digits_to_tell_apart(low, high)
    return f"{figures(low, digits)} to {figures(high, digits)}"


def factor(value: float, margin: float = 0) -> str:
    return f"{supported(value, margin, 4 if 1 <= value < 1.1 else 3)}×"


def factor_with_range(value: float, low: float, high: float) -> str:
    if not math.isfinite(low):
        return f"{factor(value)} (no interval)"
    if low == high:
        return f"{figures(value)}×"
    if low > 0.9 and high < 1.1:
        return f"{value:.3f}× ({low:.3f} to {high:.3f})"
    return f"{figures(value, _digits_to_tell_apart(low, high))}× ({_range(low, high)})"


def percent(share: float) -> str:
    return f"{figures(100 * share, 2 if share < 0.995 else 3)}%"


def byte_count(low: float, high: float) -> str:
    return f"{low:,.0f} B" if low == high else f"{low:,.0f} to {high:,.0f} B"


def clock_time(seconds: float) -> str:
    return f"{seconds:.0f} s" if seconds < 90 else f"{seconds / 60:.0f} min"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def size_text(size: float) -> str:
    for unit, unit_size in (("MiB", 1 << 20), ("KiB", 1 << 10)):
        if size and size % unit_size == 0:
            return f"{size // unit_size:.0f} {unit}"
    return f"{size:,.0f} B"
