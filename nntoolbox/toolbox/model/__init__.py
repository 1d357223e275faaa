"""A network's state under ordinary Python names. `toolbox.network` gives it MATLAB's."""
