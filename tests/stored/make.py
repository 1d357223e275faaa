"""Store what users can save or pickle, with the nntoolbox that is installed.

Run it once for each format, in a new folder, as ``python make.py . SCRIPT``, and never again:
the files in that folder stand for what users already have on their disks. SCRIPT is the example
``appendix4_trainrp.m``.
"""

import dataclasses
import pickle
import sys
from pathlib import Path

import numpy as np

import nntoolbox as nn
from nntoolbox import study
from nntoolbox.matlab.scripts import Script
from nntoolbox.streams import Stream

P = np.array([np.linspace(-1, 2, 20), np.cos(np.arange(20.0)), np.full(20, 3.0)])
T = np.sin(P[:1]) + P[1:2]
CLASSES = np.vstack([T > 0.5, T <= 0.5]).astype(float)


def trained(net, t):
    net.trainParam.epochs, net.trainParam.show = 4, float("nan")
    return tuple(nn.train(net, P, t))


def networks():
    old, old_record = trained(
        nn.newff([[-1, 2], [-1, 1], [0, 4]], [3, 1], ["tansig", "purelin"]), T
    )
    nn.use_release("modern")
    fit, fit_record = trained(nn.fitnet([4, 2], "trainbr"), T)
    pattern, _ = trained(nn.patternnet(3), CLASSES)
    cascade = nn.newcf(P, T, [3, 2])
    cascade.biasConnect = [1, 0, 1]
    cascade.inputWeights[2, 1].learn = False
    cascade.layers[1].name, cascade.userdata = "Erste Schicht", nn.Struct(note="预测")
    cascade.layers[2].userdata = cascade.biases[1].userdata = cascade.input.userdata = "kept"
    cascade.layerWeights[2, 1].learnParam.lr = 0.25
    cascade.output.processFcns = ["mapstd"]
    cascade.divideFcn = "divideind"
    cascade.divideParam.trainInd = range(1, 15)
    cascade, _ = trained(cascade, T)
    nets = {"old": old, "fit": fit, "pattern": pattern, "cascade": cascade}
    outputs = {name: net(P) for name, net in nets.items()}
    return nets | {
        "p": P,
        "t": T,
        "outputs": nn.Struct(outputs),
        "start": nn.getwb(nn.revert(fit)),
        "unsized": nn.feedforwardnet([5, 3], "trainscg"),
        "old_record": old_record,
        "fit_record": fit_record,
        "settings": nn.mapminmax(P)[1],
        "values": nn.Struct(
            cell=nn.Cell([1.5, "two", nn.Cell([np.eye(2)])]),
            indices=nn.IndexList([3, 1, 2]),
            text="训练误差",
            nothing=None,
            sizes=[1, 2, 3],
            pair=(1, 2.5),
            table={"a": 1, "b": [True, False]},
        ),
    }


def kinds():
    """A network of each other kind, with the inputs that it takes and the outputs that it gives."""
    series, targets = nn.con2seq(P[:2]), nn.con2seq(T)
    narx = nn.narxnet([1, 2], [1, 3], 3)
    xs, xi, ai, ts = nn.preparets(narx, series, nn.Cell(), targets)
    narx = nn.train(narx, xs, ts, xi, ai)
    custom = nn.network(2, 2, [1, 0], [[1, 0], [0, 1]], [[0, 0], [1, 1]], [1, 1])
    custom.layers[1].size, custom.layers[2].size = 2, 2
    custom.inputs[1].size, custom.inputs[2].size = 2, 1
    custom.layerWeights[2, 2].delays, custom.layers[2].netInputFcn = [1, 2], "netsum"
    custom = nn.setwb(custom, np.cos(np.arange(custom.numWeightElements)) / 2)
    examples = {
        "open_loop": (narx, xs),
        "closed_loop": (nn.closeloop(narx), series),
        "recurrent": (nn.configure(nn.layrecnet([1, 2], 3), series, targets), series),
        "custom": (custom, nn.con2seq(P)),
        "perceptron": (trained(nn.perceptron(), CLASSES)[0], P),
        "filter": (nn.adapt(nn.linearlayer([0, 1], 0.1), series, targets, nargout=1), series),
        "map": (nn.train(nn.selforgmap([3, 2]), P), P),
        "lvq": (trained(nn.lvqnet(4), CLASSES)[0], P),
        "radial": (nn.newrb(P, T, 0.01, 1, 5), P),
        "pnn": (nn.newpnn(P, CLASSES), P),
        "grnn": (nn.newgrnn(P, T), P),
    }
    return {name: nn.Struct(net=net, p=p, y=net(p)) for name, (net, p) in examples.items()}


def others(folder, fit):
    stream = Stream.twister(7)
    stream.skip(5)
    streams = [stream, Stream.startup(False)]
    script = folder / "script.m"
    script.write_text("a = [1 2; 3 4]; c = {a, 'x'}; s.k = 2; r(2).v = 5; m = a > 1; w = \"two\";")
    variables = Script(script).run()
    script.write_text(
        "x = 1; net = fitnet(2); net = configure(net, 1:4, 2:5); c = {1, 'a'};\n"
        "y = net(1:4); s.net = net; save('script.mat');"
    )
    Script(script).run()
    script.unlink()
    reproduction = study.reproduce(Path(sys.argv[2]), perf="9.85186e-006", offsets=60)
    # The stored file should name no folder of the computer that made it.
    program = dataclasses.replace(reproduction._program, working_folder=".")
    object.__setattr__(reproduction, "_program", program)
    return {
        "streams": pickle.loads(pickle.dumps(streams)),
        "next": [one.uniform(3) for one in streams],
        "train_result": nn.train(fit, P, T),
        "variables": variables,
        "comparison": study.compare(P, T, hidden=2, trainers=["trainlm", "trainrp"], starts=2),
        "reproduction": reproduction,
        "growth": study.grow(P, T, starts=2, train_param={"goal": 0.05}),
    }


if __name__ == "__main__":
    target = Path(sys.argv[1])
    stored = networks()
    nn.save(target / "networks.mat", **stored)
    (target / "networks.pickle").write_bytes(pickle.dumps(stored))
    examples = kinds()
    nn.save(target / "kinds.mat", **examples)
    (target / "kinds.pickle").write_bytes(pickle.dumps(examples))
    (target / "others.pickle").write_bytes(pickle.dumps(others(target, stored["fit"])))
