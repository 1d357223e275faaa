"""Sums, descriptive statistics, and preparing data: scaling, smoothing and missing values."""
