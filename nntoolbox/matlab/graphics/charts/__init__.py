"""The functions with which a script plots data."""
