"""Ranks schemes by what they cost under a workload."""
