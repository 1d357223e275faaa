"""Appendix 1 of the thesis. `Ir`, for `lr`, is its own misspelling, so lr stays 0.01."""

from nntoolbox import minmax, newff, sim, train

p = [[-1, -1, 2, 2], [0, 5, 0, 5]]
t = [-1, -1, 1, 1]
net = newff(minmax(p), [3, 1], ["tansig", "purelin"], "traingd")
net.trainParam.show = 50
net.trainParam.Ir = 0.05
net.trainParam.epochs = 300
net.trainParam.goal = 1e-5
[net, tr] = train(net, p, t)
a = sim(net, p)
