"""What the Snakemake rules plan and call."""
