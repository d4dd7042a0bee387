"""A reproducible benchmarking pipeline for digital signatures."""

from .paths import ROOT

# What the Snakefile of a study's folder includes.
SNAKEFILE = ROOT / "Snakefile"
