"""Optimisers, integrals and differential equations."""
