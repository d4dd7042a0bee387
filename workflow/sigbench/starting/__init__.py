"""What `sigbench init` writes."""
