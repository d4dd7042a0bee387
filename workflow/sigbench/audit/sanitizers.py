"""Runs AddressSanitizer and UBSan, and parses their reports."""

import re
from collections.abc import Iterator

from ..builds.targets.audited import AUDIT_SANITIZERS
from ..config.cases import Case
from ..drivers.channel import MAX_OUTPUT_BYTES
from ..drivers.pool import Installed
from .faults import Fault, Frame, Sources, own_frame

OPTIONS = (
    *("halt_on_error=0", "print_stacktrace=1", "print_legend=0"),
    *("handle_abort=1", "handle_sigill=1", "allocator_may_return_null=1"),
    # A library without frame pointers would hide which of the user's lines allocated a leak.
    *("detect_stack_use_after_return=1", "fast_unwind_on_malloc=0", "malloc_context_size=24"),
    'stack_trace_format="#%n|%f|%s|%l"',
)
# The first line of a report: AddressSanitizer's, a leak's, or UBSan's.
HEADING = re.compile(
    r"^(?:==\d+==ERROR: AddressSanitizer: (?P<memory>.*)"
    r"|Direct leak of (?P<leaked>\d+) byte.*"
    r"|.*?: runtime error: (?P<undefined>.*))$",
    re.MULTILINE,
)
FRAME = re.compile(r"#\d+\|(.*?)\|(.*)\|(\d+)\n")
STACK = re.compile(r"(?:^#\d+\|.*\n)+", re.MULTILINE)
ACCESS = re.compile(r"^(READ|WRITE) of size (\d+)", re.MULTILINE)
REGION = re.compile(r"located \d+ bytes (after|before|inside of) (\d+)-byte region")
VARIABLE = re.compile(r"'(\w+)'.* <== Memory access|global variable '(\w+)'")
# UBSan's words for an access out of bounds. AddressSanitizer misses one within a structure.
OUT_OF_BOUNDS = re.compile(r"out of bounds for type|with insufficient space")
# LeakSanitizer needs ptrace, which some containers forbid.
NO_LEAK_CHECK = "LeakSanitizer has encountered a fatal error"
SIGNALS = {"SEGV": "segmentation fault", "ABRT": "abort", "FPE": "arithmetic exception"}


class Sanitizers:
    name = "AddressSanitizer"
    target = AUDIT_SANITIZERS.name
    environment = ""

    def __init__(self) -> None:
        self.checks_leaks = True

    def command(self, installed: Installed, case: Case) -> list[str]:
        options = ":".join(OPTIONS)
        # The option log_path will not do, since UBSan's first report would empty the file.
        script = 'ASAN_OPTIONS=$0 UBSAN_OPTIONS=$0 exec "$1" 2>>report.$$'
        return ["/bin/bash", "-c", f"ulimit -f {MAX_OUTPUT_BYTES >> 10}; {script}", options]

    def faults(self, text: str, sources: Sources, installed: Installed) -> Iterator[Fault]:
        self.checks_leaks &= NO_LEAK_CHECK not in text
        headings = list(HEADING.finditer(text))
        ends = [heading.start() for heading in headings[1:]] + [len(text)]
        for heading, end in zip(headings, ends, strict=False):
            body = text[heading.end() : end]
            stack, *others = [_stack(lines, sources) for lines in STACK.findall(body)] or [()]
            if undefined := heading["undefined"]:
                check = "memory" if OUT_OF_BOUNDS.search(undefined) else "undefined"
                yield Fault(check, re.sub(r" 0x[0-9a-f]{8,}", "", undefined), stack)
            elif heading["leaked"]:
                yield Fault("memory", "memory that is allocated here is never freed", stack)
            else:
                origin = own_frame(others[-1]) if "allocated by" in body and others else None
                yield Fault("memory", _describe(heading["memory"], body), stack, origin=origin)


def _stack(lines: str, sources: Sources) -> tuple[Frame, ...]:
    frames = []
    for function, path, number in FRAME.findall(lines):
        name = "" if function == "<null>" else re.sub(r"^_+interceptor_", "", function)
        frames.append(sources.frame(name, path, int(number)))
    return tuple(frames)


def _describe(heading: str, body: str) -> str:
    """Put one of AddressSanitizer's reports into a few words, without addresses."""
    kind = re.split(r":| on | \(", heading)[0]
    # exact_buffers.c poisons the one byte that the sanitizer gives to an empty buffer.
    is_empty = kind == "use-after-poison" and "of 1-byte region" in body
    kind = "heap-buffer-overflow" if is_empty else kind
    text = SIGNALS.get(kind, kind)
    if size := re.search(r"size=(-\d+)", heading):
        text += f": a length of {size[1]}"
    if access := ACCESS.search(body):
        text += f": a {access[2]}-byte {access[1].lower()}"
        if is_empty:
            text += " past the end of an empty buffer"
        elif region := REGION.search(body):
            where = {"after": "past the end of", "before": "before"}.get(region[1], "in")
            text += f" {where} a buffer of {region[2]} bytes"
        elif variable := VARIABLE.search(body):
            text += f" beside '{variable[1] or variable[2]}'"
    return text
