"""A folder that has a whole scheme on the NIST interface, and what it needs to build."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ...errors import InputError
from . import c_text
from .c_text import COMPILED, code_of, defines_function, files_below, included

KEYPAIR = r"(\w*)crypto_sign_keypair"
ASIDE = re.compile(r"(?i)tests?|bench(marks?)?|speed|kats?|nistkat|examples?|build|docs?")
GENERATORS = ("randombytes.c", "rng.c")
# sigbench has these for code that brings none.
SUPPLIED = ("crypto_sign.h", "randombytes.h")
SHARED_FOLDERS = ("common", "shared", "include", "inc")
MAX_LEVELS_UP = 4
LIBRARY_OF_HEADER = {"gmp.h": "gmp", "sodium.h": "sodium"}
# Every driver has the first three, and the others are for a submission's own tests.
NOT_TO_LINK = ("crypto", "m", "pthread", "ssl", "dl", "rt")


@dataclass(frozen=True)
class SourceDirectory:
    folder: Path
    prefix: str
    header: Path

    @cached_property
    def own(self) -> list[Path]:
        return [
            path
            for path in files_below(self.folder)
            if not any(ASIDE.fullmatch(part) for part in path.relative_to(self.folder).parent.parts)
        ]

    @cached_property
    def makefile(self) -> str:
        return c_text.make_text(self.folder)

    @cached_property
    def code(self) -> list[Path]:
        return [path for path in self.own if path.suffix in (*COMPILED, ".h")]

    @cached_property
    def excluded(self) -> list[Path]:
        parts = {Path(name).name for path in self.code for name in included(path)}
        expands = any("seedexpander" in code_of(p) for p in self.code if p.stem != "rng")
        return [
            path
            for path in self.code
            if path.suffix in COMPILED
            and not defines_function(path, r"\w*crypto_sign\w*")
            and (
                path.name in parts
                or (
                    path.name in GENERATORS
                    and defines_function(path, r"\w*randombytes")
                    and not expands
                )
                or defines_function(path, "main")
            )
        ]

    @cached_property
    def compiled(self) -> list[Path]:
        return [p for p in self.code if p.suffix in COMPILED and p not in self.excluded]

    @cached_property
    def _outside(self) -> list[Path]:
        """Files above it that it may share with others, the nearest first."""
        named = [self.folder / word for word in re.findall(r"(?:\.\./)+[\w./-]+", self.makefile)]
        usual = [up / name for up in self.folder.parents[:MAX_LEVELS_UP] for name in SHARED_FOLDERS]
        folders = dict.fromkeys(Path(os.path.normpath(one)) for one in (*named, *usual))
        return [path for one in folders if one.is_dir() for path in files_below(one, depth=2)]

    @cached_property
    def needs(self) -> tuple[list[Path], list[Path]]:
        """The folders of the headers that it reaches, and the shared files that go with those."""
        folders, shared = {self.header.parent: None}, []
        waiting, seen = [self.header, *self.compiled], set()
        while waiting:
            if (path := waiting.pop()) in seen:
                continue
            seen.add(path)
            for name in included(path):
                found, is_beside = Path(os.path.normpath(path.parent / name)), True
                if not found.is_file():
                    fitting = (
                        p for p in self.own + self._outside if p.as_posix().endswith(f"/{name}")
                    )
                    found, is_beside = next(fitting, found), False
                if not found.is_file():
                    continue
                if not is_beside or not found.is_relative_to(self.folder):
                    folders[found.parent if is_beside else found.parents[name.count("/")]] = None
                companions = [] if found.is_relative_to(self.folder) else self._companions(found)
                shared += companions
                waiting += [found, *companions]
        folders |= dict.fromkeys(path.parent for path in self.compiled if path.suffix != ".c")
        return list(folders), list(dict.fromkeys(shared + self._named_objects()))

    @staticmethod
    def _companions(header: Path) -> list[Path]:
        twin = header.with_suffix(".c")
        return [twin] if twin != header and twin.is_file() and twin.name not in GENERATORS else []

    def _named_objects(self) -> list[Path]:
        """Shared code that has no header, but that the Makefile names and the code calls."""
        stems = re.findall(r"([\w-]+)\.[co]\b", self.makefile)
        own = {path.stem for path in self.own}
        words = set(re.findall(r"\w+", " ".join(map(code_of, self.code))))
        return [
            path
            for path in self._outside
            if path.suffix in COMPILED
            and path.stem in stems
            and path.stem not in own
            and path.name not in GENERATORS
            and not defines_function(path, "main")
            and words & set(re.findall(r"(?m)^\w[\w *]*?(\w+)\s*\([^;{]*\)\s*{", code_of(path)))
        ]

    @property
    def headers(self) -> list[str]:
        declares = c_text.parameter_count(self.header, f"{self.prefix}crypto_sign_keypair")
        sizes = self.header.with_name("api.h")
        has_sizes = sizes.is_file() and re.search(r"define\s+CRYPTO_BYTES\b", code_of(sizes))
        names = ["api.h"] * bool(has_sizes) + [self.header.name if declares else SUPPLIED[0]]
        return list(dict.fromkeys(names))

    @property
    def takes_context(self) -> bool:
        return c_text.parameter_count(self.header, f"{self.prefix}crypto_sign") == 7

    @property
    def libraries(self) -> list[str]:
        named = re.findall(r"(?<!\S)-l([\w+-]+)", self.makefile)
        named += [LIBRARY_OF_HEADER.get(name, "m") for path in self.code for name in included(path)]
        made = re.findall(r"\blib([\w+-]+)\.(?:a|so)\b", self.makefile)
        return [name for name in dict.fromkeys(named) if name not in (*NOT_TO_LINK, *made)]

    @property
    def instruction_flags(self) -> list[str]:
        usual = c_text.usual_flags(self.makefile)
        named = [flag for flag in usual if re.match(r"-m(?!arch|tune|32|64)", flag)]
        vectors = any(name.endswith("intrin.h") for path in self.code for name in included(path))
        is_native = vectors and (not named or "-march=native" in usual)
        return [*named, *["-march=native"] * is_native]

    @cached_property
    def selector(self) -> tuple[str, list[str]] | None:
        """The macro that picks a parameter set, and its values."""
        given: dict[str, dict[str, None]] = {}
        for name, value in re.findall(r"(?<!\S)-D(\w+)=([\w.+-]+)", self.makefile):
            given.setdefault(name, {})[value] = None
        several = [(name, list(values)) for name, values in given.items() if len(values) > 1]
        headers = [path for path in self.code if path.suffix == ".h"]
        return next(iter(several), None) or next(c_text.selectors(headers), None)

    @property
    def defines(self) -> dict[str, str | None]:
        flags = (
            re.fullmatch(r"-D(\w+)(?:=([\w.+-]+))?", f) for f in c_text.usual_flags(self.makefile)
        )
        return {f[1]: f[2] for f in flags if f and f[1] != (self.selector or [None])[0]}


def find_leaves(tree: Path) -> Iterator[SourceDirectory]:
    everything = files_below(tree)
    seen = set()
    for path in everything:
        aside = any(ASIDE.fullmatch(part) for part in path.relative_to(tree).parent.parts)
        if path.suffix == ".c" and not aside and (found := defines_function(path, KEYPAIR)):
            header = _header_of(path, found[1], everything)
            folder = Path(os.path.commonpath([path.parent, header.parent]))
            if folder not in seen:
                seen.add(folder)
                yield SourceDirectory(folder, found[1], header)


def _header_of(source: Path, prefix: str, everything: list[Path]) -> Path:
    """The nearest that declares the functions, or else gives their sizes."""
    for folder in source.parents:
        near = [p for p in everything if p.suffix == ".h" and p.is_relative_to(folder)]
        near.sort(key=lambda path: (len(path.parts), path.name != "api.h"))
        fitting = [p for p in near if c_text.parameter_count(p, f"{prefix}crypto_sign_keypair")]
        if found := fitting or [path for path in near if path.name == "api.h"]:
            return found[0]
    raise InputError(f"{source} defines {prefix}crypto_sign_keypair, but no api.h is near it")
