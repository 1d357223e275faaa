"""Reading WAV files."""

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, as_double, as_text, builtin, is_text
from nntoolbox.matlab.library.io.paths import file_to_read
from nntoolbox.matlab.library.options import one_of
from nntoolbox.messages import NotSupportedError


@builtin
def audioread(name: Value, *more: Value) -> tuple[np.ndarray, float]:
    """The samples from -1 to 1, a column for each channel, and how many there are a second."""
    from scipy.io import wavfile

    path = file_to_read(as_text(name), (".wav",))
    if path.suffix.lower() != ".wav":
        raise NotSupportedError(f"Reading {path.suffix} sound is not supported. Convert it to WAV.")
    rate, stored = wavfile.read(path)
    samples = stored.reshape(len(stored), -1).astype(float)
    if stored.dtype.kind in "iu":
        samples = samples / 2 ** (8 * stored.itemsize - 1) - (stored.dtype.kind == "u")
    for option in more:
        if is_text(option):
            one_of("audioread", option, "double")
            continue
        first, last = [1, *as_double(option).ravel()][-2:]
        if not 1 <= first <= last or len(samples) < last < np.inf:
            raise MatlabError(f"{path.name} has the samples 1 to {len(samples)} only.")
        samples = samples[int(first) - 1 : int(min(last, len(samples)))]
    return samples, float(rate)


wavread = builtin(audioread)
