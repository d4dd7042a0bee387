"""Kept for `sigbench.cli.main:main`, the entry point that installed scripts name."""
