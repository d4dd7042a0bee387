"""What has changed between two runs, or two revisions, and the history of that."""
