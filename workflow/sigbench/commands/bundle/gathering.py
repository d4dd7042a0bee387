"""Copies all that a run rests on into a project of its own."""

import io
import json
import shutil
from pathlib import Path

from ruamel.yaml import YAML

from ...builds.environments import PYPI
from ...config.implementations import PACKAGE_LOCK, Implementation
from ...files import Json, read_result, visible_files, write_text
from ...paths import ROOT
from ...pipeline.plan import Plan

# The evaluator's machine decides these.
OF_THE_MACHINE = ("runtime", "base_image", "machine", "run")


def _copy(path: Path, to: Path) -> None:
    to.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(path, to)


def _copy_folder(folder: Path, to: Path) -> None:
    for path in visible_files(folder):
        _copy(path, to / path.relative_to(folder))


def gather(plan: Plan, to: Path) -> None:
    project = plan.settings.project
    for job in plan.jobs:
        for path in (job.samples, job.record):
            _copy(path, to / path)
    _write_settings(plan, to)
    for name in (name for study in plan.studies for name in study.files):
        _copy(project / name, to / name)
    if project.resolve() == ROOT:
        return
    for path in (
        project / "config/hardware.yaml",
        project / "config/workloads.yaml",
        *(s.path for s in plan.studies),
    ):
        if path.is_file() and path.is_relative_to(project / "config"):
            _copy(path, to / path.relative_to(project))
    described = read_result(plan.folder / "run.json")["implementations"]
    for one in _needed(plan):
        _copy_folder(one.folder, to / "impls" / one.id)
        for library in (
            path for path in one.library_folders if not path.is_relative_to(ROOT / "impls")
        ):
            _copy_folder(library, to / "impls/lib" / library.name)
        if one.source:
            _copy_source(one, to)
        if "\n" in one.environment and (packages := described.get(one.key, {}).get("packages")):
            lines = [f"{PYPI * ('==' in package)}{package}\n" for package in packages]
            write_text(to / "impls" / one.id / PACKAGE_LOCK, "".join(lines))


def _needed(plan: Plan) -> list[Implementation]:
    """The user's own that offer a scheme which the studies name, in any preset."""
    cases = [case for study in plan.studies for case in study.cases]
    schemes = {one.scheme.name for case in cases for one in (case, *case.bases)}
    everything = plan.catalogue.implementations
    used = [one for one in everything if schemes & one.schemes.keys()]
    named = {name for one in used for name in (one.like, *one.bases_from)}
    used += [one for one in everything if one.id in named]
    while more := [
        o for o in everything if o not in used and any(o.defines & u.schemes.keys() for u in used)
    ]:
        used += more
    return [
        one
        for one in dict.fromkeys((*used, *(case.implementation for case in cases)))
        if not one.built_in
    ]


def _copy_source(one: Implementation, to: Path) -> None:
    paths = one.source.files(one.only, one.project) if one.source else []
    if (
        one.submission
        and (answers := one.submission.answers_file)
        and (one.root / answers).is_file()
    ):
        paths.append(one.root / answers)
    for path in paths:
        _copy(path, to / "sources" / one.id / path.relative_to(one.root))
    yaml, text = YAML(), io.StringIO()
    document = yaml.load(one.folder / "impl.yaml")
    document["source"] = f"../../sources/{one.id}"
    yaml.dump(document, text)
    write_text(to / "impls" / one.id / "impl.yaml", text.getvalue())


def _write_settings(plan: Plan, to: Path) -> None:
    values: Json = {k: v for k, v in plan.settings.values.items() if k not in OF_THE_MACHINE}
    if messages := plan.settings.messages:
        values["messages"] = "messages" + "".join(messages.suffixes[-1:] * messages.is_file())
        (_copy if messages.is_file() else _copy_folder)(messages, to / values["messages"])
    lines = [f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in values.items()]
    write_text(to / "config/config.yaml", "".join(lines))
