"""What a run leaves in its folder: its tables, their columns, and how to read them back."""
