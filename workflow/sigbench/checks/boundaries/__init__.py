"""Boundary cases of standard signature schemes, generated from their specifications.

`check.py` runs them, and `recognition.py` decides which standard a case implements. Each family of
standards has a file of its own, and `standard.py` has what they share.
"""
