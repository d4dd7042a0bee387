"""A study's folder from the templates. Nothing that exists is overwritten."""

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
RIVALS = ("ml-dsa:set=44@pqcrypto", "falcon:set=512")
# Further sets wait for the paper preset.
MAX_QUICK_SETS = 3
SECONDS_A_CASE, MIN_SECONDS, MAX_SECONDS = 5, 30, 240

Files = dict[str, str]


def as_name(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z0-9]+", "-", plain.lower()).strip("-")[:50]


def _filled(path: Path, values: dict[str, str]) -> str:
    return re.sub(r"@([A-Z]+)@", lambda found: values[found[1]], path.read_text(encoding="utf-8"))


def _quoted(text: str) -> str:
    return (
        text
        if re.fullmatch(r"[A-Z][a-z]+( [a-z]+)+", text)
        else json.dumps(text, ensure_ascii=False)
    )


def frame(name: str, style: str) -> Files:
    """What every study's folder has, once."""
    values, home = {"NAME": name, "STYLE": style}, TEMPLATES / "study"
    files = {str(path.relative_to(home)): _filled(path, values) for path in visible_files(home)}
    files[".gitignore"] = files.pop("gitignore")
    for path in visible_files(ROOT / "workflow/profiles"):
        files[str(path.relative_to(ROOT / "workflow"))] = path.read_text()
    return files


def nightly_workflow() -> Files:
    return {".github/workflows/sigbench.yml": (TEMPLATES / "nightly.yml").read_text()}


def _study(name: str, title: str, first: str, rows: list[str], count: int) -> Files:
    seconds = min(MAX_SECONDS, max(MIN_SECONDS, SECONDS_A_CASE * count))
    values = {"TITLE": _quoted(title), "CASE": first, "SECONDS": str(seconds)}
    values["CASES"] = "\n".join(f"      - {row}" for row in rows)
    return {f"config/studies/{name}.yaml": _filled(TEMPLATES / "study.yaml", values)}


def example(name: str, title: str, language: str) -> Files:
    values = {"NAME": name, "TITLE": _quoted(title)}
    files = {
        f"impls/{name}/{p.name}": _filled(p, values) for p in visible_files(TEMPLATES / language)
    }
    return files | _study(name, title, name, [name], 1)


def measured_in_place(name: str, title: str, guesses: dict[str, Json], folder: Path) -> Files:
    """The first guess defines the scheme, and the others implement it."""
    files: Files = {}
    rows, count = [f'{{case: "{rival}", from: quick}}' for rival in RIVALS], 2 + len(RIVALS)
    for impl, guess in guesses.items():
        home = f"impls/{name}-{impl}" if len(guesses) > 1 else f"impls/{name}"
        sets, flags = (list(guess["nist"].get(key, ())) for key in ("sets", "flags"))
        label = re.sub(r"[{}]", r"\g<0>\g<0>", title) + " {set}" * bool(sets)
        label = "{set}" if sets and all(str(one).startswith(name) for one in sets) else label
        document = {"name": impl, "language": "c", "code": guess["code"]} | guess
        relative = os.path.relpath(guess["source"], folder.resolve() / home)
        # One that lies near the study is likely to move with it.
        document["source"] = str(guess["source"]) if relative.startswith("../" * 5) else relative
        document["schemes"] = {
            name: None if files else {"title": title} | ({"label": label} if sets else {})
        }
        files[f"{home}/impl.yaml"] = "# Guessed from the source. Correct what is wrong.\n" + _yaml(
            document
        )
        for chosen, later in (
            (sets[:MAX_QUICK_SETS], ""),
            (sets[MAX_QUICK_SETS:], ", from: paper"),
        ):
            vary = [f"set: [{', '.join(map(str, chosen))}]"] * bool(chosen)
            vary.append(f"flags: [{', '.join(flags)}]")
            if chosen or not later:
                rows.append(f'{{case: "{name}@{impl}", vary: {{{", ".join(vary)}}}{later}}}')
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
    for path in (folder / name for name in files if os.path.lexists(folder / name)):
        raise InputError(f"{shown(path)} exists, so nothing was written; choose another --name")
    for name, text in files.items():
        write_text(folder / name, text)
