"""The sections that say why the numbers can be trusted: failures, checks and provenance."""

from collections import defaultdict

from ..checks.runner import is_unavailable
from ..files import Json, slug
from ..store.run import EMULATED, emulator_of
from ..units import clock_time, counted
from .blocks import Table, bullets, folded, paragraph, section, table
from .run import Run

# Where a case was checked in several experiments, the worst outcome is shown.
FROM_BEST_TO_WORST = ("passed", "skipped", "failed")
METHOD = (
    "Each operation is timed inside its driver, on one CPU, after a warm-up. Signing and verifying "
    "include hashing the message, but not loading the key. The cases of an experiment take turns "
    "in slices of about 10 ms, in random order, and a ratio is formed from slices of the same "
    "round. Intervals are 95% t-intervals over launches, each a fresh set of processes. No sample "
    "is dropped. Only ratios within an experiment are protected from drift: absolute times "
    "belong to this machine on this day."
)
SIMULATION = (
    "Firmware runs in simavr, which counts its cycles exactly. Its times are those cycles over the "
    "profile's clock, and each counted call has had its result checked."
)


def _case_name(run: Run, row: Json) -> str:
    settings = run.plan.settings
    several = row["hardware"] not in (settings.hardware[0].name, settings.simulators[0].name)
    return str(run.cases[row["case"]].label + f" on {row['hardware']}" * several)


def failure_sections(run: Run) -> list[Json]:
    failed = {(r["hardware"], r["case"]): r for r in run.checks if r["status"] == "failed"}
    items = [
        (f"{_case_name(run, row)}.", f"{row['case']} failed at “{row['check']}”: {row['detail']}")
        for row in failed.values()
    ]
    title = f"{counted(len(items), 'case')} failed, and got no timing"
    sections = [section(title, "failures", [bullets(items)], alert=True)] if items else []
    skipped = {f"{r['study']}:": r["detail"] for r in run.checks if is_unavailable(r)}
    skipped |= {
        f"The profile {one['hardware']}:": one["reason"]
        for one in run.description["skipped"]
        if not one["cases"]
    }
    if skipped:
        sections.append(section("Skipped", "skipped", [bullets(list(skipped.items()))], alert=True))
    if name := emulator_of(run.description):
        sections.append(
            section("Emulated", "emulated", [paragraph(EMULATED.format(name))], alert=True)
        )
    return sections


def checks_section(run: Run) -> Json:
    outcomes: dict[tuple[str, str], dict[str, Json]] = defaultdict(dict)
    made = [row for row in run.checks if not is_unavailable(row)]
    for row in sorted(made, key=lambda row: FROM_BEST_TO_WORST.index(row["status"])):
        outcomes[row["hardware"], row["case"]][row["check"]] = row
    order = list(dict.fromkeys(row["check"] for row in run.checks))
    rows = []
    for found in outcomes.values():
        ordered = [found[name] for name in order if name in found]
        peer = found.get("peer", {}).get("detail", "")
        rows.append(
            [
                _case_name(run, ordered[0]),
                "failed" if any(row["status"] == "failed" for row in ordered) else "passed",
                ", ".join(r["check"].replace("_", " ") for r in ordered if r["status"] == "passed"),
                peer,
            ]
        )
    passed = [
        found for found in outcomes.values() if all(r["status"] != "failed" for r in found.values())
    ]
    agreed = sum(found.get("peer", {}).get("status") == "passed" for found in passed)
    text = (
        f"{len(passed)} of {counted(len(outcomes), 'case')} passed every check; {agreed} of them "
        "also agree both ways with a second implementation, and the others have none to ask. "
        "“Timed path” and “measuring” audit the timed loop itself: its results are verified, and "
        "invalid signatures are hidden among its inputs."
    )
    header = ("Case", "Outcome", "Checks passed", "Second implementation")
    listing = table(Table("Checks", header, rows, text_columns=4))
    left_out = [
        (f"Not on {one['hardware']}, as {one['reason']}:", ", ".join(one["cases"]))
        for one in run.description["skipped"]
        if one["cases"]
    ]
    left_out += [
        (f"{_case_name(run, row)}:", row["detail"])
        for row in run.checks
        if row["check"] == "counting" and row["detail"].startswith("too slow")
    ]
    content = [paragraph(text), folded("Each case's checks", [listing])]
    content += [folded("What a profile leaves out", [bullets(left_out)])] * bool(left_out)
    return section("Checks", "checks", content)


def _distinct(values: list[object]) -> str:
    return "; ".join(dict.fromkeys(map(str, values)))


def _commit(measurement: Json) -> str:
    if not measurement["commit"]:
        return "none"
    return str(measurement["commit"][:12] + ", with changes" * measurement["uncommitted_changes"])


def _machine(machine: Json) -> str:
    parts = [machine["cpu"], counted(machine["cores"], "core"), machine["kernel"]]
    parts += ["virtual"] if machine["virtual"] else []
    parts += [f"emulated by {machine['emulator']}"] if machine.get("emulator") else []
    parts += [f"governor {machine['governor']}"] if machine["governor"] else []
    return ", ".join([*parts, f"clock source {machine['clock_source'] or 'unknown'}"])


def _facts(measurements: list[Json]) -> Table:
    seconds = sum(measurement["seconds"] for measurement in measurements)
    started = min(m["started"] for m in measurements).replace("T", " ").replace("+00:00", " UTC")
    messages = [
        f"{one['bytes']:,} B, {one['origin']}" for m in measurements for one in m["messages"]
    ]
    tools = [
        p
        for m in measurements
        for p in m.get("tools", ())
        if p.startswith(("hyperfine", "parallel", "valgrind"))
    ]
    rows = [
        ("Machine", _distinct([_machine(m["machine"]) for m in measurements])),
        (
            "Measured",
            f"from {started}, for {clock_time(seconds)}",
        ),
        *([("Tools", _distinct(list(tools)))] if tools else []),
        ("Runtime", _distinct([m["runtime"] for m in measurements])),
        ("sigbench", _distinct([m["sigbench"] for m in measurements])),
        ("Commit", _distinct([_commit(m) for m in measurements])),
        ("Seed", _distinct([m["seed"] for m in measurements])),
        ("Messages", _distinct(list(messages))),
    ]
    return Table("The run", (), rows, text_columns=2)


def provenance_section(description: Json, title: str = "Method and provenance") -> Json:
    implementations: Json = description["implementations"]
    rows = [
        (
            name,
            one["library"],
            " ".join([one.get("compiler", ""), *one.get("flags", ())]),
            "simulated cycles"
            if one["language"] == "avr"
            else f"{one['clock']}, {one['empty_ns']} ns when empty",
            one["source_hash"],
            (one["image"] or "native").removeprefix("sha256:")[:12],
        )
        for name, one in implementations.items()
    ]
    header = ("Implementation", "Library", "Compiler", "Clock", "Sources", "Image")
    environments = {one["environment"]: one for one in implementations.values()}
    packages = [
        (
            name + (":" if one["follows_lock"] else ", solved afresh and not by its lock:"),
            ", ".join(one["packages"]),
        )
        for name, one in environments.items()
        if one["packages"]
    ]
    tools = {", ".join(one.get("firmware_tools", ())) for one in implementations.values()} - {""}
    packages += [
        (f"{name} was built with:", ", ".join(one["built_with"]))
        for name, one in implementations.items()
        if "built_with" in one
    ]
    packages += [("firmware:", listed) for listed in tools]
    simulated = {m["method"] == "simulated" for m in description["measurements"]}
    methods = {METHOD: False in simulated, SIMULATION: True in simulated}
    blocks = [
        *(paragraph(text) for text, applies in methods.items() if applies),
        table(_facts(description["measurements"])),
        table(Table("Implementations", header, rows, text_columns=len(header))),
        folded("Exact packages", [bullets(packages)]),
    ]
    return section(title, f"provenance-{slug(title)}", blocks)
