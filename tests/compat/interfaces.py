"""Describes what the installed sigbench offers to its users.

`record.py` calls these functions under a release's Python, and the tests call them under today's.
They therefore use only what every release has.
"""

import importlib
import inspect
import sys
from contextlib import suppress
from unittest import mock

import click
from ruamel.yaml import YAML

from sigbench import SNAKEFILE
from sigbench.errors import InputError

ROOT = SNAKEFILE.parent


def _import_first(*names):
    """Import a module that releases keep under different names, the newest name first."""
    for name in names[:-1]:
        with suppress(ModuleNotFoundError):
            return importlib.import_module(name)
    return importlib.import_module(names[-1])


def catalogue_of(project):
    return _import_first("sigbench.config.cases", "sigbench.inputs.cases").Catalogue.of(project)


def commands():
    """By command: its arguments by position, and its options by flag."""
    group = _import_first("sigbench.commands.main", "sigbench.cli.main").sigbench
    top = click.Context(group, **group.context_settings)
    found = {"sigbench": _parameters(group, top)}
    for name in group.list_commands(top):
        command = group.get_command(top, name)
        found[name] = _parameters(command, click.Context(command, parent=top))
    return found


def _parameters(command, context):
    parameters = command.get_params(context)
    arguments = [parameter for parameter in parameters if isinstance(parameter, click.Argument)]
    found = {
        f"argument {position}": _parameter(argument)
        for position, argument in enumerate(arguments, start=1)
    }
    for option in parameters:
        if isinstance(option, click.Option):
            found |= dict.fromkeys([*option.opts, *option.secondary_opts], _parameter(option))
    return found


def _parameter(parameter):
    """Describe a parameter by the ways in which it differs from an optional one of one value."""
    info = parameter.to_info_dict()
    described = {key: info[key] for key in ("required", "multiple") if info[key]}
    if info["nargs"] != 1:
        described["values"] = info["nargs"]
    if info["default"] not in (None, (), []) and info["default"] is not False:
        described["default"] = info["default"]
    if info.get("is_flag"):
        return {"type": "flag"} | described
    if "choices" in info["type"]:
        return {"type": "choice", "choices": list(info["type"]["choices"])} | described
    limits = {key: info["type"][key] for key in ("min", "max") if info["type"].get(key) is not None}
    return {"type": info["type"]["name"].removesuffix(" range")} | limits | described


def schemas():
    """By schema and key: what the key takes. In a key's path, * is any name and [] any item."""
    found = {}
    for path in sorted(ROOT.glob("workflow/schemas/*.schema.yaml")):
        schema = YAML(typ="safe").load(path)
        found[path.name.split(".")[0]] = dict(_keys(schema, schema, ""))
    return found


def _keys(node, schema, path):
    if "$ref" in node:
        node = schema["$defs"][node["$ref"].removeprefix("#/$defs/")] | node
    described = {key: node[key] for key in ("type", "enum", "required", "default") if key in node}
    if isinstance(described.get("type"), str):
        described["type"] = [described["type"]]
    yield path or "/", described
    children = node.get("properties", {}) | {
        "*": node.get("additionalProperties"),
        "[]": node.get("items"),
    }
    for name, child in children.items():
        if isinstance(child, dict):
            yield from _keys(child, schema, f"{path}/{name}")


def cases(catalogue):
    """By scheme and written case: the whole case that it stands for, then its peers in order."""
    found = {}
    for scheme in sorted(catalogue.offers):
        found[scheme] = {}
        for written in _written_cases(catalogue, scheme):
            with suppress(InputError):
                found[scheme][written] = resolve(catalogue, written)
    return found


def resolve(catalogue, written):
    case = catalogue.case(written)
    return [case.name, *(peer.name for peer in catalogue.peers(case))]


def _written_cases(catalogue, scheme):
    """Give the scheme alone, with each implementation, and with each value that any one names."""
    yield scheme
    for offer in catalogue.offers[scheme]:
        yield f"{scheme}@{offer.name}"
    for offer in catalogue.offers[scheme]:
        for name, parameter in offer.schemes[scheme].parameters.items():
            values = [parameter.default, *parameter.choices, parameter.minimum, parameter.maximum]
            if parameter.type == "case":
                values = sorted(catalogue.offers)
            for value in values:
                if value is not None:
                    yield f"{scheme}:{name}={value}".replace(" ", "")
            for other, defaults in parameter.default_for.items():
                for value in defaults:
                    yield f"{scheme}:{other}={value}"
            for other, narrowed in parameter.choices_for.items():
                for value, choices in narrowed.items():
                    for choice in choices:
                        yield f"{scheme}:{other}={value},{name}={choice}"


def libraries():
    """By the name that `uses:` takes: the headers, modules and packages that the library offers."""
    found = {}
    for folder in ROOT.glob("impls/**/lib/*/"):
        offered = [*folder.glob("*.h"), *folder.glob("*.py"), *folder.glob("*/__init__.py")]
        names = [str(path.relative_to(folder)) for path in offered]
        found[folder.name] = sorted(name for name in names if not name.startswith("generate_"))
    return dict(sorted(found.items()))


def driver_names():
    """By public name of sigbench_driver: a function's parameters, or None for anything else."""
    with mock.patch.object(sys, "path", [str(ROOT / "impls/lib/python-driver"), *sys.path]):
        package = importlib.import_module("sigbench_driver")
        blocks = importlib.import_module("sigbench_driver.blocks")
    found = {}
    for name in package.__all__:
        exported = getattr(package, name)
        members = {"__init__", *dir(exported), *inspect.get_annotations(exported)}
        for member in sorted(members):
            if member == "__init__" or not member.startswith("_"):
                found[f"{name}.{member}"] = _parameter_names(getattr(exported, member, None))
    for name, function in inspect.getmembers(blocks, inspect.isfunction):
        found[f"blocks.{name}"] = _parameter_names(function)
    return found


def _parameter_names(function):
    return list(inspect.signature(function).parameters) if inspect.isfunction(function) else None
