"""Time a training in a real notebook, with and without its live error curve."""

import json

from benchmarks.timing import print_table

# Each shape's inputs, hidden neurons, samples and trainer.
SHAPES = [(1, 5, 20, "traingd"), (8, 20, 3000, "trainrp"), (8, 30, 3000, "trainlm")]

_CELL = """
import json, numpy as np, nntoolbox as nn

inputs, hidden, samples, trainer = {shape}
p = np.random.default_rng(0).random((inputs, samples))
t = np.sin(5 * p).sum(axis=0)
net = nn.configure(nn.fitnet(hidden, trainer), p, t)
net.divideFcn = ""
net.trainParam.epochs, net.trainParam.min_grad, net.trainParam.time = np.inf, 0, 3
rates = {{False: [], True: []}}
for shown in [False, True] * 3:
    net.trainParam.showWindow = shown
    _, tr = nn.train(net, p, t)
    rates[shown].append(tr.num_epochs / tr.time[-1])
print(json.dumps([max(rates[False]), max(rates[True])]))
"""


def main() -> None:
    import nbclient
    import nbformat

    cells = [nbformat.v4.new_code_cell(_CELL.format(shape=shape)) for shape in SHAPES]
    notebook = nbclient.execute(nbformat.v4.new_notebook(cells=cells))
    rows = []
    for (inputs, hidden, samples, trainer), cell in zip(SHAPES, notebook.cells, strict=True):
        without, shown = json.loads(cell.outputs[-1].text)
        label = f"{trainer}, {inputs}-{hidden}-1, {samples} samples"
        rows.append([label, without, shown, f"{without / shown - 1:.1%}"])
    headings = ["training", "without the curve", "with it", "slower by"]
    print_table("Epochs a second in a notebook, the best of three runs", headings, rows)
