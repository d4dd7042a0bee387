"""Builds code on the NIST interface into one object file, which exports a single symbol."""

from collections.abc import Sequence
from dataclasses import astuple

from ..config.implementations import DEFAULT_FLAGS, NIST_GLUE, Implementation
from ..config.submissions import Submission
from ..files import Json
from .compiling import Compilation
from .environments import Environment

GLUE = f"impls/lib/{NIST_GLUE}"
# It has crypto_declassify.h.
SCHEME_LIBRARY = "impls/lib/c-scheme"
ENTRY = "sigbench_nist"
# Submissions were written for older compilers, which were less strict.
TOLERANT_FLAGS = ("-std=gnu17", "-fcommon", "-fpermissive")
# These let the linker keep only what the three functions use, so that only that counts as code.
SECTION_FLAGS = ("-ffunction-sections", "-fdata-sections")
FUNCTIONS = {"KEYPAIR": "crypto_sign_keypair", "SIGN": "crypto_sign", "OPEN": "crypto_sign_open"}
SIZES = ("CRYPTO_PUBLICKEYBYTES", "CRYPTO_SECRETKEYBYTES", "CRYPTO_BYTES")


def submission_recipe(implementation: Implementation) -> object:
    """Return what a submission adds to a build's hash. Its known answers are left out."""
    if submission := implementation.submission:
        return astuple(submission)[:-1], TOLERANT_FLAGS, SECTION_FLAGS
    return None


def _names_header(submission: Submission) -> str:
    """Return a C header that maps the glue code's names to the submission's own."""
    prefix = submission.prefix
    lines = [f'#include "{header}"' for header in submission.headers]
    lines += [f"#define SIGBENCH_{key} {prefix}{name}" for key, name in FUNCTIONS.items()]
    for size in SIZES:
        lines += [f"#ifndef {size}", f"#define {size} {prefix}{size}", "#endif"]
    context_arguments = "0, 0," if submission.context else ""
    lines.append(f"#define SIGBENCH_CONTEXT {context_arguments}")
    return "\n".join(lines) + "\n"


def build_submission(
    compilation: Compilation,
    submission: Submission,
    environment: Environment,
    driver_flags: Sequence[str] = (),
) -> Json:
    """Compile a submission, link it into a driver, and return the provenance.

    The driver is compiled with `driver_flags`, and not with the submission's own.
    """
    implementation = compilation.implementation
    (compilation.folder / "sigbench_names.h").write_text(_names_header(submission))
    flags = [*TOLERANT_FLAGS, *SECTION_FLAGS, *implementation.flags, *submission.defines]
    uses_lto = any(flag.startswith("-flto") for flag in flags)
    compilation.run_tool(
        "gcc", "-O2", *SECTION_FLAGS, "-c", "-o", "random.o", f"{GLUE}/randombytes.c"
    )
    compilation.run_tool(
        *("gcc", *flags, *compilation.source_includes(), "-I.", "-idirafter", GLUE),
        *("-idirafter", SCHEME_LIBRARY),
        *("-isystem", f"{environment.prefix}/include", "-include", f"{GLUE}/weak_randombytes.h"),
        *("-r", "-nostdlib", f"-Wl,-d,--gc-sections,-u,{ENTRY}"),
        *(["-flinker-output=nolto-rel", "-Wno-complain-wrong-lang"] if uses_lto else []),
        *("-o", "scheme.o", "random.o", f"{GLUE}/glue.c", *compilation.source_files()),
        *(path for path in compilation.built_files() if path.endswith((".a", ".o"))),
    )
    compilation.run_tool("objcopy", f"--keep-global-symbol={ENTRY}", "scheme.o")
    text, data = compilation.run_tool("size", "scheme.o").splitlines()[1].split()[:2]
    (name,) = implementation.schemes
    defines = [f"-DCODE_BYTES={int(text) + int(data)}", f'-DSCHEME_NAME="{name}"']
    version = compilation.link_driver(
        [
            f"lib/{library.name}"
            for library in implementation.library_folders
            if library.name != NIST_GLUE
        ],
        environment,
        # Assembly is not always position-independent.
        [*DEFAULT_FLAGS, "-no-pie", "-idirafter", GLUE, *defines, *driver_flags],
        *("scheme.o", *(p for p in compilation.built_files() if not p.endswith((".a", ".o")))),
        *(f"-l{library}" for library in (*implementation.libraries, "crypto", "m")),
    )
    return {"compiler": version, "flags": flags}
