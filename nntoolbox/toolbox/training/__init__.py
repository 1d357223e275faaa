"""Batch training: `train`, and what it prints and records."""

from nntoolbox.toolbox.training.call import train

__all__ = ["train"]
