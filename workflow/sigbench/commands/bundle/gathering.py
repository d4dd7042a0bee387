"""Copies everything that a run depends on into a self-contained project."""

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

# These settings are left out of a bundle, because the evaluator's machine decides them.
LOCAL_SETTINGS = ("runtime", "base_image", "machine", "run")


def _copy(path: Path, to: Path) -> None:
    to.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(path, to)


def _copy_folder(folder: Path, to: Path) -> None:
    for path in visible_files(folder):
        _copy(path, to / path.relative_to(folder))


def gather(plan: Plan, to: Path) -> None:
    """Copy a run's samples, settings, studies and the user's implementations to `to`."""
    project = plan.settings.project
    for job in plan.jobs:
        for path in (job.samples, job.record):
            _copy(path, to / path)
    for audit in plan.audits:
        _copy(audit.record, to / audit.record)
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
    for impl in _needed(plan):
        _copy_folder(impl.folder, to / "impls" / impl.id)
        for library in impl.library_folders:
            if not library.is_relative_to(ROOT / "impls"):
                _copy_folder(library, to / "impls/lib" / library.name)
        if impl.source:
            _copy_source(impl, to)
        if "\n" in impl.environment and (packages := described.get(impl.key, {}).get("packages")):
            lines = [f"{PYPI if '==' in package else ''}{package}\n" for package in packages]
            write_text(to / "impls" / impl.id / PACKAGE_LOCK, "".join(lines))


def _needed(plan: Plan) -> list[Implementation]:
    """List the user's implementations that the studies need, in any preset.

    Those offer a scheme that a study names, or are needed by one that does: through `like` or
    `bases_from`, or to define one of its schemes.
    """
    cases = [case for study in plan.studies for case in study.cases]
    schemes = {part.scheme.name for case in cases for part in (case, *case.bases)}
    everything = plan.catalogue.implementations
    used = [impl for impl in everything if schemes & impl.schemes.keys()]
    named = {name for impl in used for name in (impl.like, *impl.bases_from)}
    used += [impl for impl in everything if impl.id in named]
    while more := [
        o for o in everything if o not in used and any(o.defines & u.schemes.keys() for u in used)
    ]:
        used += more
    return [
        impl
        for impl in dict.fromkeys((*used, *(case.implementation for case in cases)))
        if not impl.built_in
    ]


def _copy_source(impl: Implementation, to: Path) -> None:
    """Copy an implementation's external source, and point its impl.yaml at the copy."""
    paths = impl.source.files(impl.only, impl.project) if impl.source else []
    if (
        impl.submission
        and (answers := impl.submission.answers_file)
        and (impl.root / answers).is_file()
    ):
        paths.append(impl.root / answers)
    for path in paths:
        _copy(path, to / "sources" / impl.id / path.relative_to(impl.root))
    yaml, text = YAML(), io.StringIO()
    document = yaml.load(impl.folder / "impl.yaml")
    document["source"] = f"../../sources/{impl.id}"
    yaml.dump(document, text)
    write_text(to / "impls" / impl.id / "impl.yaml", text.getvalue())


def _write_settings(plan: Plan, to: Path) -> None:
    """Write the run's settings as config.yaml, and copy the user's messages beside it."""
    values: Json = {k: v for k, v in plan.settings.values.items() if k not in LOCAL_SETTINGS}
    if messages := plan.settings.messages:
        suffix = "".join(messages.suffixes[-1:]) if messages.is_file() else ""
        values["messages"] = f"messages{suffix}"
        (_copy if messages.is_file() else _copy_folder)(messages, to / values["messages"])
    lines = [f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in values.items()]
    write_text(to / "config/config.yaml", "".join(lines))
