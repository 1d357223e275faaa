"""The calculating functions whose results nothing independent has confirmed.

They follow MATLAB's documentation. ``tests/matlab/library/test_uncompared.py`` keeps the list true.
"""

_NAMES = """autocorr blkproc crosscorr crossval graycomatrix graycoprops hanning heaviside histeq
    iirnotch im2gray imbinarize imgaussfilt intlinprog ksdensity lbqtest lhsdesign lpc makima
    normfit ode113 parcorr partialcorr poly2str rgb2ind signrank spectrogram ssim vpa"""
UNCOMPARED = frozenset(_NAMES.split())
