"""Builds an implementation's firmware, and the driver that runs it in simavr."""

import itertools
import os
import re
import shutil
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from ...config.implementations import Implementation
from ...config.languages import AVR_SIMULATOR_LIBRARIES
from ...files import Json, write_json
from ..compiling import Compilation
from ..environments import Environment
from .avr_tools import ensure_avr_tools
from .target import Target

FIRMWARE_FLAGS = (
    *("-mmcu=atmega2560", "-std=gnu11", "-Wall", "-mrelax"),
    *("-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections"),
)


def _programs(implementation: Implementation) -> Iterator[Json]:
    """Yield a firmware program for each scheme and each choice of its compiled parameters.

    They are separate programs so that each has its own code size.
    """
    for name, scheme in implementation.schemes.items():
        compiled = {key: scheme.parameters[key].choices for key in scheme.compiled}
        for values in itertools.product(*compiled.values()):
            yield {"scheme": name, "parameters": dict(zip(compiled, values, strict=True))}


def _defines(program: Json) -> Iterator[str]:
    """Yield the -D flags that select a program's scheme and parameters."""
    for name, value in {"scheme": program["scheme"], **program["parameters"]}.items():
        word = re.sub(r"\W", "_", str(value))
        yield from (f"-D{name.upper()}={word}", f"-D{name.upper()}_{word}")


def _build(compilation: Compilation, environment: Environment) -> Json:
    tools, roots = ensure_avr_tools(), compilation.roots
    implementation, folder = compilation.implementation, compilation.folder
    host = [f"lib/{name}" for name in AVR_SIMULATOR_LIBRARIES]
    own, *shared = (root for root in roots if root not in host)
    flags = [*FIRMWARE_FLAGS, *implementation.flags]
    compiler = [str(tools.prefix / "bin/avr-gcc"), *flags]
    compiler += [f"-Iimpls/{root}" for root in (own, *shared)]
    compiler += compilation.source_includes()

    def avr_gcc(*arguments: str) -> str:
        return compilation.run([*compiler, *arguments], tools.variables)

    (folder / "firmware").mkdir()
    objects = {source: f"{source}.o" for source in compilation.sources(shared)}
    sources, programs = (
        compilation.sources([own]) + compilation.source_files(),
        list(_programs(implementation)),
    )
    libraries = [*objects.values(), *(f"-l{name}" for name in implementation.libraries)]
    steps: list[list[tuple[str, ...]]] = [
        [("-c", source, "-o", target) for source, target in objects.items()],
        [
            (*_defines(program), *sources, *libraries, "-o", f"firmware/{number}.elf")
            for number, program in enumerate(programs)
        ],
    ]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as threads:
        for step in steps:
            list(threads.map(lambda arguments: avr_gcc(*arguments), step))
    write_json(folder / "firmware/index.json", {"programs": programs})

    # Copy simavr's headers to a folder of their own, or the system's other headers would come
    # before the toolchain's.
    shutil.copytree(tools.prefix / "include/simavr", folder / "include/simavr")
    offered = "".join(f'DEVICE_SCHEME("{name}"),' for name in implementation.schemes)
    host_flags = [
        "-O2",
        "-isystem",
        "include",
        "-Iimpls/lib/device",
        f"-DFIRMWARE_SCHEMES={offered}",
    ]
    compilation.link_driver(host, environment, host_flags, str(tools.simavr), "-lcrypto")
    return {"flags": flags}


ATMEGA2560 = Target(
    "atmega2560",
    unsupported=lambda built: None if built.language == "avr" else "it is not AVR firmware",
    environments=lambda built: [built.environment, built.toolchain],
    build=_build,
    recipe=lambda built: (FIRMWARE_FLAGS, list(_programs(built))),
    tool_versions=lambda: ensure_avr_tools().versions(),
    is_chip=True,
)
