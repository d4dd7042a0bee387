"""Prints a benchmark's figures against their targets."""

import sys
from typing import NoReturn


class Targets:
    def __init__(self) -> None:
        self.missed = 0

    def report(self, figure: str, *, met: bool) -> None:
        print(f"{'met   ' if met else 'MISSED'}  {figure}", flush=True)
        self.missed += not met

    def exit(self) -> NoReturn:
        sys.exit(int(self.missed > 0))
