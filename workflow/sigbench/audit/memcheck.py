"""Runs valgrind's memcheck, and parses its reports."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

from ..builds.environments import ensure_environment
from ..builds.targets.audited import AUDIT_MEMCHECK
from ..config.cases import Case
from ..drivers.pool import Installed
from ..errors import MachineError
from .faults import Fault, Frame, Sources, own_frame

OPTIONS = (
    *("--quiet", "--xml=yes", "--xml-file=report.%p", "--vgdb=no", "--leak-check=no"),
    *("--error-limit=no", "--num-callers=40", "--max-stackframe=67108864"),
)
# A report is read while it is written, so its elements are parsed one at a time.
ELEMENT = re.compile(r"<(error|clientmsg|fatal_signal)>.*?</\1>", re.DOTALL)
# marks.c has this function, and writes this message.
CANARY = "sigbench_canary"
OUTPUT = re.compile(r"sigbench-output (\w+) (\d+) (\d+)")
BRANCH, ADDRESS, DIVISION, SYSTEM_CALL = "a branch", "an address", "a division", "a system call"
# By memcheck's kind of error: what depends on an undefined value.
USES = {"UninitCondition": BRANCH, "UninitValue": ADDRESS, "SyscallParam": SYSTEM_CALL}


class Memcheck:
    """With `marks_secrets`, an undefined value is a secret, and only its uses are reported."""

    name = "valgrind"
    target = AUDIT_MEMCHECK.name
    environment = "valgrind"

    def __init__(self, *, marks_secrets: bool) -> None:
        self.marks_secrets = marks_secrets
        # True once memcheck has reported the fault that the driver commits on purpose.
        self.is_proven = False
        # True once a secret has been followed all the way to an output or to crypto_declassify.
        self.followed_secrets = False

    def command(self, installed: Installed, case: Case) -> list[str]:
        command = ["valgrind", *OPTIONS, *([] if self.marks_secrets else ["--track-origins=yes"])]
        if installed.image:
            return command
        # Memcheck needs the symbols of the dynamic loader, which most distributions strip. The
        # toolchain's has them, and so has an image's.
        toolchain = ensure_environment(case.implementation.toolchain).prefix
        loader = next(toolchain.glob("*/sysroot/lib64/ld-linux*"))
        return [*command, str(loader), "--library-path", str(loader.parent)]

    def faults(self, text: str, sources: Sources, installed: Installed) -> Iterator[Fault]:
        found: list[Fault] = []
        for match in ELEMENT.finditer(text):
            element = ElementTree.fromstring(match[0])
            stack, *others = [_stack(e, sources) for e in element.iter("stack")] or [()]
            origin = own_frame(others[-1]) if others else None
            kind = element.findtext("kind", "")
            output = OUTPUT.search(element.findtext("text", ""))
            if output and self.marks_secrets:
                self.followed_secrets = True
            elif output:
                name = output[1].replace("_", " ")
                what = f"{output[2]} bytes of the {name} are uninitialised, from byte {output[3]}"
                found.append(Fault("uninitialised", what))
            elif kind == "ClientCheck" and found:
                found[-1] = replace(found[-1], origin=origin)
            elif stack and stack[0].function == CANARY:
                self.is_proven = True
            elif element.findtext("signame") == "SIGILL":
                where = f" at {frame.place}" if (frame := own_frame(stack)) else ""
                raise MachineError(f"valgrind cannot run the instruction{where}, such as AVX-512")
            elif kind in USES and "unaddressable" not in element.findtext("what", ""):
                address = int(element.findtext("stack/frame/ip", "0"), 16)
                use = DIVISION if address in installed.build.provenance["divisions"] else USES[kind]
                if self.marks_secrets:
                    found.append(Fault("constant_time", use, stack))
                else:
                    what = f"{use} depends on uninitialised memory"
                    found.append(Fault("uninitialised", what, stack, origin=origin))
            elif kind and not self.marks_secrets and not kind.startswith("Leak"):
                what = re.sub(r"\(0x.*\)", "", element.findtext("what", kind))
                found.append(Fault("memory", what[0].lower() + what[1:], stack, origin=origin))
        return iter(found)


def _stack(element: ElementTree.Element, sources: Sources) -> tuple[Frame, ...]:
    return tuple(
        sources.frame(
            frame.findtext("fn", ""),
            str(Path(frame.findtext("dir", ""), name)) if (name := frame.findtext("file")) else "",
            int(frame.findtext("line", "0")),
            frame.findtext("obj", ""),
        )
        for frame in element
    )
