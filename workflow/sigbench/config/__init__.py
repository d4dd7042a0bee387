"""Reads what users write: configuration, implementations, cases, studies and messages."""
