"""MATLAB cells in Jupyter. ``%load_ext nntoolbox`` adds the magic ``%%matlab``.

magics.py          the magics and their options
cell_workspace.py  the workspace that the cells share
"""
