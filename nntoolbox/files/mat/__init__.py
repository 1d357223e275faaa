"""The layers of a MAT-file: its elements, its values, and what Python adds to them."""
