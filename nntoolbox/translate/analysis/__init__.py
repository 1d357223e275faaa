"""What can be known about a script before it runs.

program             the script, and the files that it calls
name_usage          which names each script or function assigns, reads and changes
workspace_effects   what ``load``, ``eval`` and called scripts may do to the variables
kinds               what is proved about a value, such as that it is a real scalar
result_kinds        the same for the results of MATLAB's functions
known_functions     the functions that the translator treats specially
"""
