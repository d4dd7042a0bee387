"""The command `sigbench init`, which makes a project's files."""
