"""Timings of nntoolbox beside its peers. `python -m benchmarks` runs them all."""
