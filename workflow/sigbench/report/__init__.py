"""What the report says. R, in reports/, draws it."""
