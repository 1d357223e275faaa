"""Functions on plain data: dividing it, coding classes, arithmetic, and judging outputs."""
