"""The entry point of the `sigbench` command."""

from ..commands.main import main, sigbench

__all__ = ["main", "sigbench"]
