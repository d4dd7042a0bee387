"""The sigbench command."""
