"""Unpacks avr-gcc and simavr from Debian's packages into the cache, without root rights."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from ...errors import Unavailable
from ...files import Json, file_digest, locked, read_cached, write_json
from ...paths import cache_folder

PACKAGES = ("gcc-avr", "binutils-avr", "avr-libc", "libsimavr-dev")
# Libraries that the compiler needs, and that a small system may lack.
LIBRARIES = ("libgmp10", "libmpc3", "libmpfr6")
ADVICE = f"install Debian's {', '.join(PACKAGES)}, or your system's equivalents"


@dataclass(frozen=True)
class AvrTools:
    # The /usr that holds them.
    prefix: Path
    packages: list[str]

    @property
    def simavr(self) -> Path | None:
        """Find simavr's static library. Linking it statically spares a container the package."""
        places = ("lib*/libsimavr.a", "lib/*/libsimavr.a")
        return next((path for place in places for path in self.prefix.glob(place)), None)

    @property
    def variables(self) -> dict[str, str]:
        libraries = ":".join(str(path) for path in self.prefix.glob("lib/*-linux-gnu"))
        return {"PATH": f"{self.prefix}/bin:/usr/bin:/bin", "LD_LIBRARY_PATH": libraries}

    def versions(self) -> Json:
        """Say which compiler, packages and simulator these are."""
        command = [str(self.prefix / "bin/avr-gcc"), "--version"]
        variables = {"LC_ALL": "C", **self.variables}
        done = subprocess.run(command, env=variables, capture_output=True, text=True)
        return {
            "compiler": done.stdout.partition("\n")[0],
            "firmware_tools": self.packages,
            "simulator_hash": file_digest(self.simavr)[:16] if self.simavr else None,
        }


def ensure_avr_tools() -> AvrTools:
    """Return the AVR tools, and download them first if need be.

    SIGBENCH_AVR_PREFIX names an installation to use instead. If the download fails, the system's
    own tools are used.
    """
    if named := os.environ.get("SIGBENCH_AVR_PREFIX"):
        return _installed(Path(named), f"SIGBENCH_AVR_PREFIX={named} lacks them")
    folder = cache_folder("envs") / "avr"
    with locked(folder.with_suffix(".lock")):
        if not read_cached(folder / "sigbench.json"):
            try:
                write_json(folder / "sigbench.json", {"packages": _unpack(folder)})
            except (OSError, subprocess.CalledProcessError) as error:
                shutil.rmtree(folder, ignore_errors=True)
                last_line = str(getattr(error, "stderr", "") or error).strip().splitlines()[-1]
                compiler = Path(shutil.which("avr-gcc") or "/usr/bin/avr-gcc")
                return _installed(compiler.parents[1], f"they cannot be downloaded ({last_line})")
    return AvrTools(folder / "usr", (read_cached(folder / "sigbench.json") or {})["packages"])


def _installed(prefix: Path, reason: str) -> AvrTools:
    """Return the tools at this prefix. Raise Unavailable, with `reason`, if they are missing."""
    tools = AvrTools(prefix, ["as installed on the machine"])
    if not ((prefix / "bin/avr-gcc").exists() and tools.simavr):
        raise Unavailable(f"firmware needs avr-gcc and simavr, but {reason}; {ADVICE}")
    return tools


def _unpack(folder: Path) -> list[str]:
    """Download and extract the packages, and return them as name=version."""
    shutil.rmtree(folder, ignore_errors=True)
    work = folder / "download"
    (work / "lists/partial").mkdir(parents=True)

    def run(*command: str) -> str:
        return subprocess.run(command, cwd=work, check=True, capture_output=True, text=True).stdout

    # apt gets package lists of its own: the system's may be absent or old, and only root can update
    # those.
    apt = (
        "apt-get",
        "--quiet=2",
        "-o",
        f"Dir::State::Lists={work}/lists",
        "-o",
        f"Dir::Cache={work}",
    )
    print("Unpacking avr-gcc and simavr from Debian's packages (once)", file=sys.stderr)
    run(*apt, "-o", "Acquire::Languages=none", "update")
    run(*apt, "download", *PACKAGES, *LIBRARIES)
    packages = []
    for archive in sorted(work.glob("*.deb")):
        run("dpkg-deb", "--extract", archive.name, str(folder))
        packages.append(
            run("dpkg-deb", "--show", "--showformat=${Package}=${Version}", archive.name)
        )
    shutil.rmtree(work)
    return packages
