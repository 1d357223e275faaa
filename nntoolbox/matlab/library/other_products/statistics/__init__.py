"""Distributions, statistical tests, regression models and clustering."""
