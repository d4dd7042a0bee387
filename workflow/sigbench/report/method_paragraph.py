"""A paragraph on the method and the machine, for a paper."""

import re
from collections.abc import Iterable

from ..files import Json
from ..store.run import EMULATED, emulator_of
from ..units import counted
from .run import Run

# What sigbench adds to every build, and what changes no speed.
ROUTINE_FLAGS = re.compile(
    r"-(std=.*|W.*|D.*|f(common|permissive|function-sections|data-sections))"
)


def _listed(items: Iterable[object]) -> str:
    *first, last = dict.fromkeys(map(str, items))
    return f"{', '.join(first)} and {last}" if first else last


def _span(numbers: list[int]) -> str:
    return f"{numbers[0]} to {numbers[-1]}" if numbers[1:] else str(numbers[0])


def _machine(machine: Json) -> str:
    kind = "a virtual machine" if machine["virtual"] else "a machine"
    cores = counted(machine["cores"], "core")
    return f"{kind} with {cores} ({machine['cpu']}) under {machine['kernel']}"


def _software(implementations: Json) -> str:
    ones = implementations.values()
    libraries = [one["library"] for one in ones if "NIST interface" not in one["library"]]
    sentences = [f"It used {_listed(libraries)}."] if libraries else []
    if compiled := [one for one in ones if "compiler" in one]:
        versions = (re.sub(r"\s*\(.*\)", "", one["compiler"]) for one in compiled)
        own = [one for one in compiled if "NIST interface" in one["library"]] or compiled
        flags = (" ".join(f for f in one["flags"] if not ROUTINE_FLAGS.fullmatch(f)) for one in own)
        chosen = _listed(text or "no flags" for text in flags)
        sentences.append(f"Our C was compiled by {_listed(versions)}, with {chosen}.")
    return " ".join(sentences)


def method_paragraph(run: Run) -> str:
    measurements = run.description["measurements"]
    timed = [one for one in measurements if one["method"] == "interleaved" and one["launches"]]
    failed = {row["case"] for row in run.checks if row["status"] == "failed"}
    cases = {row["case"] for row in run.checks if row["status"] == "passed"} - failed
    agreed = {r["case"] for r in run.checks if (r["check"], r["status"]) == ("peer", "passed")}
    sentences = [
        f"We measured with sigbench {_listed(one['sigbench'] for one in measurements)} on "
        f"{_listed(_machine(one['machine']) for one in measurements)}.",
        _software(run.description["implementations"]),
        f"{counted(len(cases), 'case')} passed tests of correctness before any timing, "
        f"{len(agreed & cases) or 'none'} of them also against a second implementation.",
    ]
    if timed:
        launches = sorted({one["launches"] for one in timed})
        sizes = sorted({message["bytes"] for one in timed for message in one["messages"]})
        sentences += [
            "Each operation was timed inside its process, on one core and after a warm-up, with "
            f"messages of {_span(sizes)} bytes; signing and verifying "
            "include hashing, but not loading the key.",
            "The cases of an experiment took turns in random order, in slices of about 10 ms, over "
            f"{_span(launches)} launches of fresh processes, and ratios compare slices of the "
            "same round.",
            "We give medians, or means for operations with a long tail, with 95% t-intervals over "
            "launches. No sample was dropped.",
        ]
        if noise := [
            abs(r["ratio"] - 1)
            for one in run.results
            for r in one.noise
            if r["statistic"] == "median"
        ]:
            sentences.append(
                f"Timed against itself, a median differed by at most {max(noise):.1%}."
            )
    if any(one["method"] == "simulated" for one in measurements):
        sentences.append("Figures for firmware are simulated, in simavr.")
    if name := emulator_of(run.description):
        sentences.append(EMULATED.format(name))
    return " ".join(filter(None, sentences))
