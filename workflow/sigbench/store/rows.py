"""The columns of a run's tables. docs/results.md explains them. New ones go at the end."""

RUN_FORMAT = 1

SUMMARY = (
    *("study", "hardware", "case", "scheme", "params", "impl", "op", "metric"),
    *("n", "mean", "median", "ci_low", "ci_high", "statistic", "kind"),
    *("machine", "message_bytes", "workers", "period", "party", "session"),
    *("experiment", "quantity", "launches", "sd", "minimum", "q1", "q3", "maximum", "note"),
    *("lines", "total", "q2", "p99", "mean_low", "mean_high", "signatures_seen"),
)
RATIO = ("ratio", "ratio_low", "ratio_high")
COMPARISONS = (
    *("study", "hardware", "op", "metric", "case", "baseline", *RATIO),
    *(
        "statistic",
        "kind",
        "machine",
        "message_bytes",
        "experiment",
        "launches",
        "workers",
        "lines",
        "party",
        "session",
    ),
)
DERIVED = (
    *("study", "hardware", "case", "op", "quantity", "value", "low", "high"),
    *("machine", "message_bytes", "experiment", "workers"),
)
CHECKS = ("hardware", "case", "check", "status", "detail", "study", "experiment")
CLAIMS = (
    *("study", "claim", "source", "published", "measured", "low", "high", "verdict"),
    *("hardware", "text", "holds_from", "holds_to", "unit"),
)
CASES = (
    *("case", "label", "security", "post_quantum", "code", "cautions", "marks", "proof"),
    *("forward_secure", "one_time", "offline_work"),
)
INSTRUCTIONS = (
    "study",
    "hardware",
    "case",
    "op",
    "message_bytes",
    "call",
    "instructions",
    "experiment",
)
LIFETIMES = ("study", "hardware", "case", "op", "launch", "ns", "kind", "machine", "experiment")
HISTOGRAMS = (
    *("study", "hardware", "case", "op", "from_ns", "to_ns", "calls"),
    *("machine", "message_bytes", "experiment"),
)
ENERGY = (
    *("study", "hardware", "case", "op", "party", "model", "period_seconds", "kind"),
    *("cryptography", "reading", "sensor", "sleep", "share", "days", "experiment"),
)

NUMBERS = (
    *("study", "hardware", "name", "value", "low", "high", "metric", "kind"),
    *("case", "baseline", "op", "experiment"),
)

TABLES = {
    "summary": SUMMARY,
    "comparisons": COMPARISONS,
    "rankings": COMPARISONS,
    "derived": DERIVED,
    "checks": CHECKS,
    "claims": CLAIMS,
    "cases": CASES,
    "histograms": HISTOGRAMS,
    "energy": ENERGY,
    "lifetimes": LIFETIMES,
    "instructions": INSTRUCTIONS,
    "numbers": NUMBERS,
}
