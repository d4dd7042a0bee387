"""Finds the folders that hold a scheme on the NIST interface, and what each needs to build."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ...errors import InputError
from . import c_text
from .c_text import COMPILED, code_of, defines_function, files_below, included

KEYPAIR = r"(\w*)crypto_sign_keypair"
SKIPPED_FOLDER = re.compile(r"(?i)tests?|bench(marks?)?|speed|kats?|nistkat|examples?|build|docs?")
RANDOM_GENERATORS = ("randombytes.c", "rng.c")
# sigbench supplies these headers to code that has none of its own.
SUPPLIED_HEADERS = ("crypto_sign.h", "randombytes.h")
SHARED_FOLDERS = ("common", "shared", "include", "inc")
MAX_LEVELS_UP = 4
LIBRARY_OF_HEADER = {"gmp.h": "gmp", "sodium.h": "sodium"}
# Every driver links the first three anyway, and the others serve a submission's own tests.
NOT_TO_LINK = ("crypto", "m", "pthread", "ssl", "dl", "rt")


class Needs(NamedTuple):
    include_folders: list[Path]
    # C and assembly files outside the directory, which are compiled with its own.
    shared_files: list[Path]


@dataclass(frozen=True)
class SourceDirectory:
    """A folder with a whole scheme, the prefix of its functions' names, and its API header."""

    folder: Path
    prefix: str
    header: Path

    @cached_property
    def own(self) -> list[Path]:
        """List its files, except those in folders of tests, benchmarks and the like."""
        return [
            path
            for path in files_below(self.folder)
            if not any(
                SKIPPED_FOLDER.fullmatch(part)
                for part in path.relative_to(self.folder).parent.parts
            )
        ]

    @cached_property
    def makefile(self) -> str:
        return c_text.make_text(self.folder)

    @cached_property
    def code(self) -> list[Path]:
        return [path for path in self.own if path.suffix in (*COMPILED, ".h")]

    @cached_property
    def excluded(self) -> list[Path]:
        """List the C and assembly files that must not be compiled.

        Those are files that another file includes, programs with a `main`, and the random
        generator, which sigbench replaces unless the scheme uses its seed expander.
        """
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
                    path.name in RANDOM_GENERATORS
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
        """List the files outside it that it may share with other directories, nearest first."""
        named = [self.folder / word for word in re.findall(r"(?:\.\./)+[\w./-]+", self.makefile)]
        usual = [up / name for up in self.folder.parents[:MAX_LEVELS_UP] for name in SHARED_FOLDERS]
        folders = dict.fromkeys(Path(os.path.normpath(folder)) for folder in (*named, *usual))
        return [
            path for folder in folders if folder.is_dir() for path in files_below(folder, depth=2)
        ]

    @cached_property
    def needs(self) -> Needs:
        """Follow its #includes to find the folders of its headers, and the shared code it uses."""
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
        return Needs(list(folders), list(dict.fromkeys(shared + self._named_objects())))

    @staticmethod
    def _companions(header: Path) -> list[Path]:
        """Return the C file with a header's name, unless it is missing or a random generator."""
        source = header.with_suffix(".c")
        return (
            [source]
            if source != header and source.is_file() and source.name not in RANDOM_GENERATORS
            else []
        )

    def _named_objects(self) -> list[Path]:
        """List shared code that has no header, but that the Makefile names and the code calls."""
        stems = re.findall(r"([\w-]+)\.[co]\b", self.makefile)
        own = {path.stem for path in self.own}
        words = set(re.findall(r"\w+", " ".join(map(code_of, self.code))))
        return [
            path
            for path in self._outside
            if path.suffix in COMPILED
            and path.stem in stems
            and path.stem not in own
            and path.name not in RANDOM_GENERATORS
            and not defines_function(path, "main")
            and words & set(re.findall(r"(?m)^\w[\w *]*?(\w+)\s*\([^;{]*\)\s*{", code_of(path)))
        ]

    @property
    def headers(self) -> list[str]:
        """List the headers that give the scheme's sizes and declare its functions."""
        declares = c_text.parameter_count(self.header, f"{self.prefix}crypto_sign_keypair")
        sizes = self.header.with_name("api.h")
        has_sizes = sizes.is_file() and re.search(r"define\s+CRYPTO_BYTES\b", code_of(sizes))
        names = ["api.h"] if has_sizes else []
        names.append(self.header.name if declares else SUPPLIED_HEADERS[0])
        return list(dict.fromkeys(names))

    @property
    def takes_context(self) -> bool:
        """True if crypto_sign takes a context string and its length, as ML-DSA's does."""
        return c_text.parameter_count(self.header, f"{self.prefix}crypto_sign") == 7

    @property
    def libraries(self) -> list[str]:
        """List the libraries to link, from the Makefile's -l flags and the included headers."""
        named = re.findall(r"(?<!\S)-l([\w+-]+)", self.makefile)
        named += [LIBRARY_OF_HEADER.get(name, "m") for path in self.code for name in included(path)]
        made = re.findall(r"\blib([\w+-]+)\.(?:a|so)\b", self.makefile)
        return [name for name in dict.fromkeys(named) if name not in (*NOT_TO_LINK, *made)]

    @property
    def instruction_flags(self) -> list[str]:
        """List the -m flags that enable the instructions which the code needs."""
        usual = c_text.common_flags(self.makefile)
        named = [flag for flag in usual if re.match(r"-m(?!arch|tune|32|64)", flag)]
        vectors = any(name.endswith("intrin.h") for path in self.code for name in included(path))
        is_native = vectors and (not named or "-march=native" in usual)
        return [*named, "-march=native"] if is_native else named

    @cached_property
    def selector(self) -> tuple[str, list[str]] | None:
        """Find the macro that selects a parameter set, and its values."""
        given: dict[str, dict[str, None]] = {}
        for name, value in re.findall(r"(?<!\S)-D(\w+)=([\w.+-]+)", self.makefile):
            given.setdefault(name, {})[value] = None
        several = [(name, list(values)) for name, values in given.items() if len(values) > 1]
        headers = [path for path in self.code if path.suffix == ".h"]
        return next(iter(several), None) or next(c_text.selectors(headers), None)

    @property
    def defines(self) -> dict[str, str | None]:
        """Return the macros that the Makefile always defines, except the selector."""
        flags = (
            re.fullmatch(r"-D(\w+)(?:=([\w.+-]+))?", f) for f in c_text.common_flags(self.makefile)
        )
        return {f[1]: f[2] for f in flags if f and f[1] != (self.selector or [None])[0]}


def find_source_directories(tree: Path) -> Iterator[SourceDirectory]:
    """Yield each directory in a tree whose code defines crypto_sign_keypair."""
    everything = files_below(tree)
    seen = set()
    for path in everything:
        is_skipped = any(
            SKIPPED_FOLDER.fullmatch(part) for part in path.relative_to(tree).parent.parts
        )
        if path.suffix == ".c" and not is_skipped and (found := defines_function(path, KEYPAIR)):
            header = _header_of(path, found[1], everything)
            folder = Path(os.path.commonpath([path.parent, header.parent]))
            if folder not in seen:
                seen.add(folder)
                yield SourceDirectory(folder, found[1], header)


def _header_of(source: Path, prefix: str, everything: list[Path]) -> Path:
    """Find the nearest header that declares the functions, or else an api.h with their sizes."""
    for folder in source.parents:
        near = [p for p in everything if p.suffix == ".h" and p.is_relative_to(folder)]
        near.sort(key=lambda path: (len(path.parts), path.name != "api.h"))
        fitting = [p for p in near if c_text.parameter_count(p, f"{prefix}crypto_sign_keypair")]
        if found := fitting or [path for path in near if path.name == "api.h"]:
            return found[0]
    raise InputError(f"{source} defines {prefix}crypto_sign_keypair, but no api.h is near it")
