"""The learning rules, a file for each.

`state` holds what a rule reads and changes. `dispatch` leads from a rule's number in `constants`
to its code, and says how to add a rule. `changes` and `competition` are steps that rules share.
"""
