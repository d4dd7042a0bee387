"""One archive for artifact evaluation: making it, and reproducing it."""
