"""Looks for what an author must know before submitting: memory errors, leaks and malleability."""
