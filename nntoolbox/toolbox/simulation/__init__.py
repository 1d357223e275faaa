"""Running a network: `sim`, and what it shares with `train` and `adapt`."""
