"""A network's state under ordinary Python names. `toolbox.network` gives it MATLAB's.

core.py              the class `Model`
parts.py             the settings of a layer, a bias and a weight matrix
ports.py             inputs and outputs, with their processing
wiring.py            how the connections become the engine's graph and weight vector
choices.py           the training, performance, division and adaptation functions
parameters.py        their parameter structures
initialisers.py      initial weights
nguyen_widrow.py     the usual method for them
feedback.py          opening and closing feedback loops
neuron_positions.py  the layout of a self-organizing map
labels.py            the names of inputs, outputs and classes
checks.py            checks that constructors and properties share
caching.py           results that are kept between calls
"""
