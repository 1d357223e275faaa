"""Running a network.

sim.py      `sim` and its call forms
running.py  the inputs and delay states of one run, which `train` and `adapt` use too
"""
