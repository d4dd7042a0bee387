"""What a case must pass before it is timed, and the inputs that it is timed on."""
