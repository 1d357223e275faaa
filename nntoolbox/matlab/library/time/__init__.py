"""The clock, and the date values that tables, files and plots hold."""
