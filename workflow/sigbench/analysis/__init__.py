"""From raw samples to the run's tables. All statistics are computed here."""
