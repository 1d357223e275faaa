"""Writing Python from the syntax tree. The files go from the whole to its parts.

python_file                                       the whole file, with its imports
routines                                          one script or function
control_flow                                      branches, loops and ``try``
assignments, simple_statements, conditions        one statement
function_handles, calls, expressions, operators   one expression
scope, python_names, python_text, lint_waivers    the writer's state and its helpers
"""
