"""Functions that convert dates and calculate with them."""
