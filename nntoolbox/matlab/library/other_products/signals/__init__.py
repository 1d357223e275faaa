"""Filters, transforms and spectra."""
