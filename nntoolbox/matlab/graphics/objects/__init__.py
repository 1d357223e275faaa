"""Figures, axes and lines, with their properties. They record what to draw."""
