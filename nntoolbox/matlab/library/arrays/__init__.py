"""Making, rearranging, searching and sorting arrays."""
