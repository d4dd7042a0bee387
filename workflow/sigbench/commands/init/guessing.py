"""Guesses an impl.yaml for each implementation in a tree, with its parameter sets."""

import os
import platform
import re
from pathlib import Path

from ...config.case_syntax import parse_value
from ...errors import InputError
from ...files import Json
from .c_text import COMPILED, files_below, text_of
from .folders import as_name
from .source_directories import SourceDirectory, find_leaves

PLAIN = r"ref(erence)?|clean|portable|generic"
X86, ARM = r"avx\w*|aesni|sse\w*|x86\w*|x64|amd64", r"aarch64|neon|arm\w*"
TUNED = rf"opt(imi[sz]ed)?|additional|{X86}|{ARM}|m4\w*"
# The first is the default.
FLAGS = {"O3": ["-O3"], "native": ["-O3", "-march=native"]}
OF_A_SET = ("files", "exclude", "includes")


def _has_word(pattern: str, text: str) -> bool:
    return any(re.fullmatch(pattern, word) for word in as_name(text).split("-"))


def _identity(leaf: SourceDirectory, top: Path) -> tuple[str, str]:
    """The implementation and the parameter set that its path names."""
    parts = leaf.folder.relative_to(top).parts or leaf.folder.parts[-1:]
    kinds = [part for part in parts if _has_word(f"{PLAIN}|{TUNED}", part)]
    rest = [part for part in parts if part not in (*kinds, "crypto_sign") and leaf.folder != top]
    if kinds[1:] and not rest and not re.fullmatch(f"{PLAIN}|{TUNED}", kinds[-1].lower()):
        rest = [kinds.pop()]
    name = re.sub(r"-?implementations?", "", as_name("-".join(kinds)))
    return name or "ref", as_name("-".join(rest))


def guess_implementations(tree: Path) -> dict[str, Json]:
    """By name, the plainest first. Each has the absolute path of its `source`."""
    if not tree.is_dir():
        raise InputError(f"{tree} is not a folder")
    tree = tree.resolve()
    foreign = (ARM if platform.machine() == "x86_64" else X86) + r"|m4\w*"
    leaves = [
        one
        for one in find_leaves(tree)
        if not _has_word(foreign, str(one.folder.relative_to(tree)))
    ]
    if not leaves:
        raise InputError(f"no C file in {tree} defines crypto_sign_keypair for this processor")
    top = Path(os.path.commonpath([leaf.folder for leaf in leaves]))
    groups: dict[str, dict[str, SourceDirectory]] = {}
    for leaf in leaves:
        name, chosen = _identity(leaf, top)
        groups.setdefault(name, {})[chosen] = leaf
    answers = [path for path in files_below(tree) if path.suffix == ".rsp"]
    order = sorted(groups, key=lambda name: (not _has_word(PLAIN, name), name))
    return {name: _guess(name, groups[name], answers) for name in order}


def _in_natural_order(names: list[str]) -> list[str]:
    return sorted(names, key=lambda name: re.sub(r"\d+", lambda number: number[0].zfill(9), name))


def _guess(name: str, leaves: dict[str, SourceDirectory], answers: list[Path]) -> Json:
    folders = [one for leaf in leaves.values() for one in (leaf.folder, *leaf.needs[0])]
    folders += [path.parent for leaf in leaves.values() for path in leaf.needs[1]]
    root = Path(os.path.commonpath([*folders, *(path.parent for path in answers)]))
    sets: dict[str, Json] = {}
    for chosen in _in_natural_order(list(leaves)):
        leaf = leaves[chosen]
        macro, values = leaf.selector or ("", [""])
        for value in values:
            entry = _entry(leaf, root)
            entry["defines"] = leaf.defines | ({macro: parse_value(value)} if value else {})
            key = "-".join(filter(None, (chosen, value)))
            entry["known_answers"] = _known_answers(leaf, key, answers, root)
            sets[key] = entry
    first = next(iter(sets.values()))
    shared = {
        key: value for key, value in first.items() if all(s[key] == value for s in sets.values())
    }
    nist = {key: value for key, value in shared.items() if value and key not in OF_A_SET}
    instructions = [flag for leaf in leaves.values() for flag in leaf.instruction_flags]
    nist["flags"] = {"O3": ["-O3"], "O2": ["-O2"]} if "-march=native" in instructions else FLAGS
    if list(sets) != [""]:
        nist["sets"] = {
            parse_value(key or "default"): {k: v for k, v in entry.items() if v and k not in shared}
            for key, entry in sets.items()
        }
    outermost = sorted({one for one in folders if not any(up in folders for up in one.parents)})
    guess = {
        "code": "reference" if _has_word(PLAIN, name) else "optimised",
        "source": root,
        "only": [str(one.relative_to(root)) for one in outermost if one != root],
        **{key: shared.get(key) for key in OF_A_SET},
        "libraries": list(dict.fromkeys(x for leaf in leaves.values() for x in leaf.libraries)),
        "flags": list(dict.fromkeys(instructions)),
        "nist": nist,
    }
    return {key: value for key, value in guess.items() if value}


def _entry(leaf: SourceDirectory, root: Path) -> Json:
    def relative(paths: list[Path]) -> list[str]:
        return list(dict.fromkeys(str(path.relative_to(root)) for path in paths))

    patterns = [path.with_name(f"*{path.suffix}") for path in leaf.compiled]
    matched = [
        p for p in leaf.excluded if p.suffix in COMPILED and p.with_name(f"*{p.suffix}") in patterns
    ]
    return {
        "files": relative([*sorted(patterns), *leaf.needs[1]]),
        "exclude": relative(matched),
        "includes": relative(leaf.needs[0]),
        "headers": leaf.headers,
        "prefix": leaf.prefix,
        "context": leaf.takes_context,
    }


def _known_answers(
    leaf: SourceDirectory, chosen: str, answers: list[Path], root: Path
) -> str | None:
    meta = leaf.folder.parent / "META.yml"
    if meta.is_file() and (found := re.search(r"nistkat-sha256:\W*([0-9a-f]{64})", text_of(meta))):
        return found[1]
    own = [path for path in answers if path.is_relative_to(leaf.folder)]
    fitting = [
        path
        for path in own or answers
        if not chosen
        or (own and not leaf.selector)
        or re.search(
            rf"(?<!\d){re.escape(chosen)}(?![0-9a-z])", as_name(str(path.relative_to(root))[:-4])
        )
    ]
    return str(fitting[0].relative_to(root)) if len(fitting) == 1 else None
