"""``simplefit_dataset`` and its kin, which look for their files as a script's ``load`` does."""

from collections.abc import Callable

from nntoolbox.files.dataset_names import SAMPLE_FUNCTIONS
from nntoolbox.files.datasets import sample_data_function
from nntoolbox.matlab.core import Value
from nntoolbox.matlab.library.io.paths import find_file


def __getattr__(name: str) -> Callable[..., Value]:
    if name not in SAMPLE_FUNCTIONS:
        raise AttributeError(name)
    return sample_data_function(name, find_file)
