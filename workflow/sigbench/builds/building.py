"""Builds an implementation into a cached folder whose `driver` speaks the protocol."""

import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from ..config.implementations import SOURCE, Implementation
from ..files import Json, file_digest, fingerprint, locked, read_cached, write_json
from ..paths import cache_folder
from .compiling import C_FLAGS, Compilation
from .environments import Environment, ensure_environment, read_definition
from .submissions import build_submission, submission_recipe
from .targets.avr import build_firmware, firmware_recipe
from .targets.avr_tools import ensure_avr_tools

LAUNCHER_SCRIPT = Path(__file__).with_name("launcher.sh")


@dataclass(frozen=True)
class Build:
    folder: Path
    environment: Environment
    provenance: Json
    dockerfile: Path | None = None

    @property
    def driver(self) -> Path:
        return self.folder / "driver"


def environments_for(implementation: Implementation) -> list[str]:
    compiled = implementation.language in ("c", "avr") or implementation.build
    return [implementation.environment, *([implementation.toolchain] if compiled else [])]


def build_id(implementation: Implementation) -> str:
    """Changes with whatever can change the driver, and with nothing else."""
    recipe = (
        implementation.source_hash,
        [read_definition(name).id for name in environments_for(implementation)],
        implementation.language,
        (*C_FLAGS, *implementation.flags),
        implementation.libraries,
        implementation.module,
        implementation.command,
        (implementation.build, implementation.files, implementation.exclude),
        (implementation.includes, implementation.link),
        (implementation.dockerfile, list(implementation.schemes), _unencoded(implementation)),
        submission_recipe(implementation),
        file_digest(LAUNCHER_SCRIPT),
        firmware_recipe(implementation) if implementation.is_firmware else None,
    )
    readable = "".join(c if c.isascii() and c.isalnum() else "-" for c in implementation.id)
    return f"{readable.lower().strip('-')[:40] or 'driver'}-{fingerprint(recipe)}"


def ensure_build(implementation: Implementation) -> Build:
    environment = ensure_environment(implementation.environment)
    folder = cache_folder("builds") / build_id(implementation)
    stamp = folder / "build.json"
    with locked(folder.with_name(f"{folder.name}.lock")):
        provenance = read_cached(stamp)
        if provenance is None:
            print(f"Building {implementation.id}", file=sys.stderr)
            shutil.rmtree(folder, ignore_errors=True)
            provenance = _build(implementation, folder, environment)
            write_json(stamp, provenance)
    own = implementation.dockerfile
    dockerfile = folder / "impls" / implementation.id / own if own else None
    return Build(folder, environment, provenance, dockerfile)


def _build(implementation: Implementation, folder: Path, environment: Environment) -> Json:
    sources = folder / "impls"
    (sources / implementation.id).mkdir(parents=True)
    for name, path in implementation.sources.items():
        (sources / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, sources / name)
    shutil.copy(LAUNCHER_SCRIPT, folder)
    roots = [implementation.id, *(f"lib/{lib.name}" for lib in implementation.library_folders)]
    provenance: Json = {
        "source_hash": implementation.source_hash,
        "language": implementation.language,
    }
    compilation = Compilation(implementation, folder)
    if implementation.build:
        provenance |= compilation.run_own_build(environment)
    if implementation.is_firmware:
        return provenance | build_firmware(compilation, roots, environment, ensure_avr_tools())
    if implementation.submission:
        return provenance | build_submission(compilation, implementation.submission, environment)
    if implementation.language == "c":
        libraries = (f"-l{library}" for library in implementation.libraries)
        flags = [*implementation.flags, *compilation.outside_includes()]
        outside = [*compilation.outside_files(), *compilation.built_files()]
        version = compilation.link_driver(roots, environment, flags, *outside, *libraries)
        return provenance | {"compiler": version, "flags": [*C_FLAGS, *implementation.flags]}
    modules = (
        [compilation.outside / name for name in implementation.includes or (".",)]
        if implementation.source
        else []
    )
    _write_starter(implementation, folder, [*(sources / root for root in roots), *modules])
    if implementation.module:
        # Or every launch would compile them. A syntax error shows when the driver starts.
        compile_all = ["-s", "-m", "compileall", "-qq", "--invalidation-mode=unchecked-hash"]
        subprocess.run([environment.prefix / "bin/python", *compile_all, sources], env={})
    return provenance


def _unencoded(implementation: Implementation) -> str:
    return ",".join(name for name, one in implementation.schemes.items() if not one.is_encoded)


def _write_starter(implementation: Implementation, folder: Path, roots: list[Path]) -> None:
    if implementation.module:
        setup = f"export PYTHONPATH={shlex.quote(':'.join(map(str, roots)))}"
        setup += f" SIGBENCH_SCHEMES={','.join(implementation.schemes)}"
        setup += f" SIGBENCH_UNENCODED={_unencoded(implementation)}"
        command: tuple[str, ...] = ("python3", "-P", "-s", "-m", "sigbench_driver")
        command += (implementation.module,)
    else:
        setup = f"export SOURCE={shlex.quote(str(folder / 'impls' / SOURCE))}\n"
        setup += f"cd {shlex.quote(str(roots[0]))}"
        command = implementation.command
    if implementation.dockerfile:
        setup += "\nexport PATH=$IMAGE_PATH"
    starter = folder / "driver"
    starter.write_text(f'#!/bin/sh\n{setup}\nexec {shlex.join(command)} "$@"\n')
    starter.chmod(0o755)
