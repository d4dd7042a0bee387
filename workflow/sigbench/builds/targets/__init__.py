"""The targets that a driver can be built for."""
