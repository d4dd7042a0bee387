"""The commands that work with keys: keygen, sign, verify and update."""
