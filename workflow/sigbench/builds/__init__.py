"""Environments, builds and images, all cached by content."""
