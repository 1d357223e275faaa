"""`train` and `adapt`, and what they print and record."""
