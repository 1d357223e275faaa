"""The toolbox's names that nntoolbox lacks, so that each can be refused by name."""

from nntoolbox.messages import NotSupportedError

_FAMILIES = {
    "rarer functions for time series": "noloop extendts",
    "rarer parts of custom networks": """netinv convwf scalprod dnetsum dnetprod ddotprod prune
        prunedata""",
    "deep learning": """trainNetwork trainnet trainingOptions dlnetwork dlarray layerGraph
        analyzeNetwork imageInputLayer featureInputLayer sequenceInputLayer fullyConnectedLayer
        convolution2dLayer maxPooling2dLayer batchNormalizationLayer reluLayer dropoutLayer
        lstmLayer bilstmLayer gruLayer softmaxLayer classificationLayer regressionLayer
        trainAutoencoder trainSoftmaxLayer alexnet googlenet resnet18 resnet50 vgg16""",
    "an internal trainer": "trainbuwb",
    "line searches other than srchbac and srchcha": "srchgol srchbre srchhyb",
    "other performance functions": "mseregec msne msnereg msesparse dmse dmae dsse dmsereg",
    "other data utilities": "nncell2mat numfinite numnan",
    "other ways to initialise weights": "nwtan nwlog",
    "the toolbox's internal functions": """calca calca1 calce calce1 calcgx calcjejj calcjx calcpd
        calcperf num2deriv num5deriv""",
    "the rarer functions from before 1998": """adaptwh trainpn initc simuc trainsm initsm simusm
        initelm simuelm trainelm solvehop simuhop deltalin deltalog deltatan learnbp learnbpm
        learnlm nnt2p nnt2lin nnt2elm nnt2hop nnt2rb nnt2som nnt2c nnt2lvq""",
    "windows and Simulink": """nntool nnstart nftool nprtool nctool ntstool nntraintool gensim
        getsiminit setsiminit""",
    "other plots": "plotwb plotbr",
    "computing on a GPU": "nndata2gpu gpu2nndata",
    "MathWorks' sample data": "prprob",
}

UNSUPPORTED = {name: family for family, names in _FAMILIES.items() for name in names.split()}
"""Each name that we lack, and the part of the toolbox to which it belongs."""

# These work as a network's settings, but not as functions to call.
_SETTINGS = {
    "initlay": "initFcn",
    "initnw": "layers[i].initFcn",
    "initwb": "layers[i].initFcn",
    "initsompc": "inputWeights[1, 1].initFcn",
    "initlvq": "layerWeights[2, 1].initFcn",
    "lvqoutputs": "outputs[2].processFcns",
    **dict.fromkeys(("defaultderiv", "staticderiv", "bttderiv", "fpderiv"), "derivFcn"),
    "adaptwb": "adaptFcn",
    "srchbac": "trainParam.searchFcn",
    "srchcha": "trainParam.searchFcn",
}


def refuse_if_unsupported(name: str) -> None:
    """Raise `NotSupportedError` if `name` is one of the toolbox's that nntoolbox lacks."""
    if name in _SETTINGS:
        raise NotSupportedError(
            f"Calling {name} is not supported. Name it instead: net.{_SETTINGS[name]} = {name!r}."
        )
    if name in UNSUPPORTED:
        raise NotSupportedError(
            f"{name} ({UNSUPPORTED[name]}) is not supported. nntoolbox covers the classic "
            "shallow networks: dir(nntoolbox) lists its functions."
        )
