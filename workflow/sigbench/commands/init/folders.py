"""Makes a study's folder from the templates. Nothing that exists is overwritten."""

import io
import json
import os
import re
import unicodedata
from pathlib import Path

from ruamel.yaml import YAML

from ...errors import InputError
from ...files import Json, visible_files, write_text
from ...paths import ROOT, shown

TEMPLATES = ROOT / "templates"
# The cases that a user's own code is compared with.
RIVALS = ("ml-dsa:set=44@pqcrypto", "falcon:set=512")
# Any further parameter sets run only in the preset `paper`.
MAX_QUICK_SETS = 3
SECONDS_PER_CASE, MIN_SECONDS, MAX_SECONDS = 5, 30, 240

# The text of each file, by its path in the project.
Files = dict[str, str]


def as_name(text: str) -> str:
    """Reduce text to lower-case ASCII letters, digits and hyphens."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z0-9]+", "-", plain.lower()).strip("-")[:50]


def _filled(path: Path, values: dict[str, str]) -> str:
    """Read a template, and replace each @NAME@ by its value."""
    return re.sub(r"@([A-Z]+)@", lambda found: values[found[1]], path.read_text(encoding="utf-8"))


def _quoted(text: str) -> str:
    """Quote text for YAML, unless it is only plain words."""
    return (
        text
        if re.fullmatch(r"[A-Z][a-z]+( [a-z]+)+", text)
        else json.dumps(text, ensure_ascii=False)
    )


def common_files(name: str, style: str) -> Files:
    """Return the files that a project has once, however many studies it holds."""
    values, home = {"NAME": name, "STYLE": style}, TEMPLATES / "study"
    files = {str(path.relative_to(home)): _filled(path, values) for path in visible_files(home)}
    files[".gitignore"] = files.pop("gitignore")
    for path in visible_files(ROOT / "workflow/profiles"):
        files[str(path.relative_to(ROOT / "workflow"))] = path.read_text()
    return files


def nightly_workflow() -> Files:
    return {".github/workflows/sigbench.yml": (TEMPLATES / "nightly.yml").read_text()}


def _study(name: str, title: str, first: str, rows: list[str], count: int) -> Files:
    """Return a study's file, with these rows of cases and a time budget for `count` cases."""
    seconds = min(MAX_SECONDS, max(MIN_SECONDS, SECONDS_PER_CASE * count))
    values = {"TITLE": _quoted(title), "CASE": first, "SECONDS": str(seconds)}
    values["CASES"] = "\n".join(f"      - {row}" for row in rows)
    return {f"config/studies/{name}.yaml": _filled(TEMPLATES / "study.yaml", values)}


def example(name: str, title: str, language: str) -> Files:
    """Return the files of an example implementation, and of a study that measures it."""
    values = {"NAME": name, "TITLE": _quoted(title)}
    files = {
        f"impls/{name}/{p.name}": _filled(p, values) for p in visible_files(TEMPLATES / language)
    }
    return files | _study(name, title, name, [name], 1)


def measured_in_place(name: str, title: str, guesses: dict[str, Json], folder: Path) -> Files:
    """Return an impl.yaml for each guessed implementation, and a study that measures them.

    The code itself stays where it is. The first guess defines the scheme, and the others implement
    it.
    """
    files: Files = {}
    rows, count = [f'{{case: "{rival}", from: quick}}' for rival in RIVALS], 2 + len(RIVALS)
    for impl, guess in guesses.items():
        home = f"impls/{name}-{impl}" if len(guesses) > 1 else f"impls/{name}"
        sets, flags = (list(guess["nist"].get(key, ())) for key in ("sets", "flags"))
        label = re.sub(r"[{}]", r"\g<0>\g<0>", title) + (" {set}" if sets else "")
        label = (
            "{set}" if sets and all(str(set_name).startswith(name) for set_name in sets) else label
        )
        document = {"name": impl, "language": "c", "code": guess["code"]} | guess
        relative = os.path.relpath(guess["source"], folder.resolve() / home)
        # A source near the study is likely to move with it, so its path is kept relative.
        document["source"] = str(guess["source"]) if relative.startswith("../" * 5) else relative
        document["schemes"] = {
            name: None if files else {"title": title} | ({"label": label} if sets else {})
        }
        files[f"{home}/impl.yaml"] = "# Guessed from the source. Correct what is wrong.\n" + _yaml(
            document
        )
        for chosen, preset_key in (
            (sets[:MAX_QUICK_SETS], ""),
            (sets[MAX_QUICK_SETS:], ", from: paper"),
        ):
            vary = [f"set: [{', '.join(map(str, chosen))}]"] if chosen else []
            vary.append(f"flags: [{', '.join(flags)}]")
            if chosen or not preset_key:
                rows.append(f'{{case: "{name}@{impl}", vary: {{{", ".join(vary)}}}{preset_key}}}')
        count += len(flags) * len(sets[:MAX_QUICK_SETS] or [None])
    return files | _study(name, title, name, rows, count)


def _yaml(document: Json) -> str:
    writer, text = YAML(typ="safe", pure=True), io.StringIO()
    writer.default_flow_style, writer.width = None, 1000
    writer.representer.sort_base_mapping_type_on_output = False
    writer.representer.ignore_aliases = lambda _: True
    writer.dump(document, text)
    return text.getvalue()


def write_all(folder: Path, files: Files) -> None:
    """Write the files, or none of them if any already exists."""
    for path in (folder / name for name in files):
        if os.path.lexists(path):
            raise InputError(f"{shown(path)} exists, so nothing was written; choose another --name")
    for name, text in files.items():
        write_text(folder / name, text)
