"""The functions that make networks.

feedforward.py         `newff`, `fitnet`, `patternnet` and their relatives
feedforward_models.py  how their arguments become a model
dynamic.py             `narxnet`, `timedelaynet` and the other modern networks with delays
older_dynamic.py       `newelm`, `newfftd` and the other older ones
delays.py              the edits that add delays to a feed-forward model
radial.py              radial basis networks, such as `newrb`
designed.py            `newlind` and `newhop`
linear.py              perceptrons and linear layers
competitive.py         competitive layers and LVQ networks
self_organizing.py     self-organizing maps
single_layer.py        what the last three files share
custom.py              `network`, for any other shape
"""
