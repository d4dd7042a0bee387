"""The host's side of the driver protocol."""
