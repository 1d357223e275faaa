"""MATLAB's graphics functions, for scripts.

A plotting call only records what to draw. Matplotlib draws the figures when the script ends or
saves one. Each part below imports only the parts that follow it:

- ``charts``: the functions that plot data, such as ``plot``, ``bar`` and ``surf``.
- ``commands``: the functions that arrange, label and save plots, such as ``subplot`` and ``title``.
- ``plot_arguments``: reading the arguments that all these functions share.
- ``current_figure``: opening figures, and finding the current figure and the current axes.
- ``figure_output``: showing or saving the figures at the end of a script.
- ``render``: drawing the objects with Matplotlib.
- ``objects``: figures, axes and lines, with their properties.
"""
