"""What users write: configuration, implementations, cases, studies and messages."""
