"""MATLAB's toolbox under MATLAB's names, as a thin layer over the engine.

constructors/    `newff`, `fitnet`, `newrb`, `narxnet` and all that makes a network
network/         the network object that users hold, with MATLAB's properties
model/           the state inside that object, under ordinary Python names
training/        `train` and `adapt`
trainers/        each trainer's name, defaults and help
simulation/      `sim`
functions/       transfer, weight, learning and performance functions, called by themselves
processing/      `mapminmax`, `premnmx` and other scaling
data/            dividing data, coding classes, and judging outputs
time_series/     sequences, `preparets` and `closeloop`
plots/           `plotperform` and the other plots
random_numbers/  `rand` and `rng`
before_1998/     the functions of toolbox 2
arguments/       reading and checking what users pass
releases.py      how the toolbox's releases differ
unsupported.py   the toolbox's names that nntoolbox refuses
html_table.py    the tables that a notebook shows
"""
