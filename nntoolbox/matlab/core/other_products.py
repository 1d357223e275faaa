"""Functions that scripts take from MATLAB's other products, so that an error can say whose."""

_PRODUCTS = {
    "MATLAB's Wavelet Toolbox": """wavedec waverec wrcoef appcoef detcoef dwt idwt dwt2 wavedec2
        wden wdenoise wdencmp ddencmp thselect wthresh wpdec wpcoef wprcoef wenergy cwt modwt""",
    "MATLAB's Control System Toolbox": "tf ss zpk c2d d2c tfdata lsim step impulse bode feedback",
    "MATLAB's Symbolic Math Toolbox": "sym syms digits subs solve dsolve simplify pretty",
    "MATLAB's Fuzzy Logic Toolbox": "newfis readfis evalfis genfis genfis1 genfis2 anfis fcm",
    "MATLAB's Econometrics Toolbox": "arima estimate forecast adftest kpsstest",
    "MATLAB's Curve Fitting Toolbox": "fit fittype fitoptions cftool",
    "MATLAB's Signal Processing Toolbox": """emd vmd designfilt fir2 firls firpm lowpass
        highpass bandpass bandstop bandpower meanfreq medfreq envelope pburg pyulear mscohere""",
    "MATLAB's Statistics Toolbox": """fitcsvm fitrsvm fitcecoc fitcknn fitctree fitrtree fitcnb
        fitcdiscr fitcensemble fitrensemble fitrgp fitcnet fitrnet TreeBagger classify lasso ridge
        stepwise stepwisefit factoran tsne bayesopt lillietest jbtest""",
    "LIBSVM": "svmtrain svmpredict libsvmread",
    "the Sheffield genetic algorithm toolbox": "crtbp crtrp bs2rv ranking recombin mut reins",
    "the GAOT genetic algorithm toolbox": "initializega",
}
_OWNERS = {name: product for product, names in _PRODUCTS.items() for name in names.split()}
_SAMPLE_FILES = """carbig carsmall hald ionosphere ovariancancer sunspot mgdata choles_all
    cameraman peppers coins rice pout"""


def origin_hint(name: str) -> str:
    """A sentence on where a missing function comes from, or nothing."""
    if name not in _OWNERS:
        return ""
    hint = f" A function of this name is in {_OWNERS[name]}, and nntoolbox lacks it."
    is_free = _OWNERS[name].startswith("the ")
    return hint + " Put that toolbox's .m files beside the script." * is_free


def sample_file_hint(stem: str) -> str:
    """A sentence for a missing file that MATLAB would have found among its own, or nothing."""
    hint = " MATLAB comes with a sample file of this name, and nntoolbox does not."
    return hint if stem in _SAMPLE_FILES.split() else ""
