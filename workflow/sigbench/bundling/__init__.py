"""Kept for `python -m sigbench.bundling.redraw`, which one release calls in another's wheel."""
