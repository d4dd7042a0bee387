"""Builds code on the NIST interface into one object, which shows the driver a single name."""

from dataclasses import astuple

from ..config.implementations import DEFAULT_FLAGS, NIST_GLUE, Implementation
from ..config.submissions import Submission
from ..files import Json
from .compiling import Compilation
from .environments import Environment

GLUE = f"impls/lib/{NIST_GLUE}"
ENTRY = "sigbench_nist"
# Submissions were written for compilers that let more pass.
TOLERANT = ("-std=gnu17", "-fcommon", "-fpermissive")
# So that only what the three functions reach is kept, and counted as code.
SEPARATE = ("-ffunction-sections", "-fdata-sections")
FUNCTIONS = {"KEYPAIR": "crypto_sign_keypair", "SIGN": "crypto_sign", "OPEN": "crypto_sign_open"}
SIZES = ("CRYPTO_PUBLICKEYBYTES", "CRYPTO_SECRETKEYBYTES", "CRYPTO_BYTES")


def submission_recipe(implementation: Implementation) -> object:
    if one := implementation.submission:
        return astuple(one)[:-1], TOLERANT, SEPARATE
    return None


def _names(submission: Submission) -> str:
    prefix = submission.prefix
    lines = [f'#include "{header}"' for header in submission.headers]
    lines += [f"#define SIGBENCH_{key} {prefix}{name}" for key, name in FUNCTIONS.items()]
    for size in SIZES:
        lines += [f"#ifndef {size}", f"#define {size} {prefix}{size}", "#endif"]
    lines.append(f"#define SIGBENCH_CONTEXT {'0, 0,' * submission.context}")
    return "\n".join(lines) + "\n"


def build_submission(
    compilation: Compilation, submission: Submission, environment: Environment
) -> Json:
    implementation = compilation.implementation
    (compilation.folder / "sigbench_names.h").write_text(_names(submission))
    flags = [*TOLERANT, *SEPARATE, *implementation.flags, *submission.defines]
    compilation.run_tool("gcc", "-O2", *SEPARATE, "-c", "-o", "random.o", f"{GLUE}/randombytes.c")
    compilation.run_tool(
        *("gcc", *flags, *compilation.outside_includes(), "-I.", "-idirafter", GLUE),
        *("-isystem", f"{environment.prefix}/include", "-include", f"{GLUE}/weak_randombytes.h"),
        *("-r", "-nostdlib", f"-Wl,-d,--gc-sections,-u,{ENTRY}"),
        *(["-flinker-output=nolto-rel"] * any(flag.startswith("-flto") for flag in flags)),
        *("-o", "scheme.o", "random.o", f"{GLUE}/glue.c", *compilation.outside_files()),
        *(path for path in compilation.built_files() if path.endswith((".a", ".o"))),
    )
    compilation.run_tool("objcopy", f"--keep-global-symbol={ENTRY}", "scheme.o")
    text, data = compilation.run_tool("size", "scheme.o").splitlines()[1].split()[:2]
    (name,) = implementation.schemes
    told = [f"-DCODE_BYTES={int(text) + int(data)}", f'-DSCHEME_NAME="{name}"']
    version = compilation.link_driver(
        [f"lib/{one.name}" for one in implementation.library_folders if one.name != NIST_GLUE],
        environment,
        # Assembly is not always position-independent.
        [*DEFAULT_FLAGS, "-no-pie", "-idirafter", GLUE, *told],
        *("scheme.o", *(p for p in compilation.built_files() if not p.endswith((".a", ".o")))),
        *(f"-l{library}" for library in (*implementation.libraries, "crypto", "m")),
    )
    return {"compiler": version, "flags": flags}
