"""What translated statements are written with, besides MATLAB's own functions.

startup                     the first statement of a ported script
variables, editing, loops   making values, assigning deep inside them, and ``for`` ranges
user_functions              MATLAB's rules for calling a script's own functions, and handles
exported_functions          calling a ported function from ordinary Python
workspace, open_workspace   reaching variables by name, for ``load``, ``eval`` and ``global``
exceptions                  what ``catch`` receives
"""
