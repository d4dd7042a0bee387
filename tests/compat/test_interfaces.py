"""Today's commands, keys, cases and names include all that each release had, unchanged."""

import importlib.metadata
import json
import sys

import pytest

from compat import interfaces, outputs
from compat.releases import snapshot
from support import run, write


def assert_widens(now, released, key, where):
    """Check a list of what is accepted. Without such a list, anything is."""
    if key in now:
        assert key in released, f"{where} now has a list of {key}"
        assert [item for item in released[key] if item not in now[key]] == [], where


def assert_includes(now, released, where):
    """Check that a dictionary, and each one inside it, has at most gained keys."""
    if isinstance(released, dict):
        for key, value in released.items():
            assert key in now, f"{where} has lost {key}"
            assert_includes(now[key], value, f"{where}/{key}")
    else:
        assert now == released, where


def test_commands_keep_their_arguments_flags_defaults_and_choices(release):
    commands = interfaces.commands()
    for name, parameters in snapshot(release, "commands").items():
        assert name in commands
        for flag, released in parameters.items():
            where = f"{name} {flag}"
            assert flag in commands[name], where
            now = commands[name][flag]
            for key in ("type", "default", "values", "multiple"):
                assert now.get(key) == released.get(key), f"{key} of {where}"
            assert_widens(now, released, "choices", where)
            infinity = float("inf")
            assert now.get("min", -infinity) <= released.get("min", -infinity), where
            assert now.get("max", infinity) >= released.get("max", infinity), where
        for flag, now in commands[name].items():
            if now.get("required"):
                assert parameters.get(flag, {}).get("required"), f"{name} now requires {flag}"


def test_schemas_keep_their_keys_values_and_defaults(release):
    schemas = interfaces.schemas()
    for name, keys in snapshot(release, "schemas").items():
        for path, released in keys.items():
            where = f"{path} of {name}.schema.yaml"
            assert path in schemas[name], where
            now = schemas[name][path]
            assert_widens(now, released, "enum", where)
            if "type" in released:
                assert_widens(now, released, "type", where)
            assert set(now.get("required", ())) <= set(released.get("required", ())), where
            assert_includes(now.get("default"), released.get("default"), f"the default of {where}")


def test_a_written_case_keeps_its_meaning_and_its_peers(release, tmp_path):
    """The first peer checks the case, and so is part of the name of every job that has the case."""
    catalogue = interfaces.catalogue_of(tmp_path)
    for cases in snapshot(release, "cases").values():
        for written, released in cases.items():
            now = interfaces.resolve(catalogue, written)
            case_and_first_peer = released[:2]
            assert now[: len(case_and_first_peer)] == case_and_first_peer, written
            assert [name for name in now if name in released] == released, written


def test_every_library_can_be_used_and_offers_its_files_at_their_place(release, tmp_path):
    libraries = snapshot(release, "libraries")
    manifest = {"name": "mine", "language": "c", "uses": list(libraries)}
    manifest["schemes"] = {"mine": {"title": "Mine"}}
    write(tmp_path / "impls/mine/impl.yaml", json.dumps(manifest))
    staged = interfaces.catalogue_of(tmp_path).case("mine").implementation.sources
    offered = {f"lib/{library}/{name}" for library, names in libraries.items() for name in names}
    assert offered - staged.keys() == set()


def test_sigbench_driver_keeps_its_names_and_their_parameters(release):
    """Users override these methods, so even a new optional parameter could break a scheme."""
    assert_includes(interfaces.driver_names(), snapshot(release, "driver"), "sigbench_driver")


def test_the_scripts_of_an_earlier_installation_still_start(release, tmp_path):
    """Such a script imports its entry point by name, and outlives a `git pull`."""
    for name, target in snapshot(release, "names")["scripts"].items():
        entry_point = importlib.metadata.EntryPoint(name, target, "console_scripts")
        script = f"from {entry_point.module} import {entry_point.attr} as main; main()"
        done = run([sys.executable, "-c", script, "--help"], tmp_path)
        assert (done.returncode, done.stdout.split()[:2]) == (0, ["Usage:", name])


def test_the_package_runs_as_a_module(tmp_path):
    done = run([sys.executable, "-m", "sigbench", "--help"], tmp_path)
    assert (done.returncode, done.stdout.split()[:2]) == (0, ["Usage:", "sigbench"])


@pytest.mark.slow
def test_the_rules_keep_their_names_and_a_users_rule_finds_plan(release, project):
    """The project's Snakefile includes `sigbench.SNAKEFILE`, and its own rule uses `PLAN`."""
    listing = run([sys.executable, "-m", "sigbench", *outputs.LIST_RULES], project)
    assert listing.returncode == 0, listing.stderr
    released = snapshot(release, "names")["rules"]
    assert set(released) - set(outputs.rule_names(listing.stdout)) == set()
