"""MATLAB cells in Jupyter. ``%load_ext nntoolbox`` adds the magic ``%%matlab``."""
