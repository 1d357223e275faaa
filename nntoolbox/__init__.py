"""MATLAB's classic Neural Network Toolbox for Python, under MATLAB's names.

>>> from nntoolbox import minmax, newff, sim, train
>>> p, t = [[-1, -1, 2, 2], [0, 5, 0, 5]], [-1, -1, 1, 1]
>>> net = newff(minmax(p), [3, 1], ["tansig", "purelin"], "trainrp")
>>> net.trainParam.show = float("nan")
>>> net, tr = train(net, p, t)
>>> sim(net, p).round(2)
array([[-1., -1.,  1.,  1.]])
"""

import lazy_loader as _lazy_loader

__version__ = "0.1.0"

# The public names are listed in __init__.pyi. Each loads on first use, so scripts start quickly.
_load, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)


def load_ipython_extension(shell: object) -> None:
    """What ``%load_ext nntoolbox`` calls. It adds the magic ``%%matlab`` to a notebook."""
    import importlib

    # By name, so that no part of the package depends on the notebook's code.
    importlib.import_module("nntoolbox.notebook.magics").register(shell)


def __getattr__(name: str) -> object:
    if name in __all__:
        value = globals()[name] = _load(name)
        return value
    import importlib.util

    from nntoolbox.files.dataset_names import MATHWORKS_SETS
    from nntoolbox.messages import did_you_mean
    from nntoolbox.toolbox.unsupported import refuse_if_unsupported

    if name in MATHWORKS_SETS:
        from nntoolbox.files.datasets import sample_data_function

        return sample_data_function(name)
    hint = ""
    if name.isidentifier() and not name.startswith("_"):
        if importlib.util.find_spec(f"{__name__}.{name}"):
            return importlib.import_module(f"{__name__}.{name}")
        refuse_if_unsupported(name)
        hint = did_you_mean(name, __all__)
    # With `name` set and no `obj`, Python does not add a second suggestion.
    raise AttributeError(f"nntoolbox has no {name!r}.{hint}", name=name)
