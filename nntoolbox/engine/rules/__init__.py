"""Learning rules, such as the perceptron's and Kohonen's, and the one driver that applies them.

Read the package in this order:

- `task` says what a caller asks for: a network, a rule for each weight matrix, and an order.
- `training` runs a task for `train`, and `adaptation` runs one for `adapt`.
- `formulas` has a file for each rule.
- `driver` shows the samples to the rules, measures each epoch and stops the run.
- `layout` allocates the driver's arrays, and fills them with the data and the weights.

The rest changes no result:

- `shortcuts` has faster code for the common networks.
- `reuse` keeps the layouts of small runs for later ones.
- `random_numbers` continues the caller's random stream inside compiled code.
- `trial` has the small jobs on which compiled code is compared with NumPy before it is used.

Matrices hold a sample in each row and a neuron in each column, as in `engine.functions.weights`,
so a weight matrix is the transpose of MATLAB's.
"""
