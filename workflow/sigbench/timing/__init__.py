"""Interleaved timing, alone on the machine."""
