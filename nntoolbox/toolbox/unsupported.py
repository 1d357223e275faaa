"""The toolbox's names that nntoolbox lacks, so that each can be refused by name."""

import nntoolbox
from nntoolbox.messages import NotSupportedError

_FAMILIES = {
    "radial basis networks": "newrb newrbe newpnn newgrnn radbasn solverb solverbe simurb",
    "perceptrons and linear filters": """newp perceptron newlin newlind linearlayer maxlinlr
        learnp learnpn learnwh plotpv plotpc plotes plotep errsurf""",
    "networks with delays or feedback": """newelm elmannet newhop newfftd newdtdnn newlrn newnarx
        newnarxsp narxnet narnet layrecnet timedelaynet distdelaynet preparets closeloop openloop
        adddelay removedelay noloop sp2narx tapdelay extendts tonndata fromnndata plotresponse
        ploterrcorr plotinerrcorr nncorr bttderiv fpderiv""",
    "competitive networks and self-organising maps": """newc newsom newlvq competlayer selforgmap
        lvqnet lvqoutputs learnk learnis learnos learncon learnsom learnsomb learnlv1 learnlv2
        learnh learnhd initcon initsompc initlvq gridtop hextop randtop tritop linkdist boxdist
        mandist negdist plotsom plotsomhits plotsomnc plotsomnd plotsomplanes plotsompos plotsomtop
        plotvec""",
    "custom networks": """network netsum netprod netinv dotprod normprod convwf scalprod dist
        dnetsum dnetprod ddotprod concur prune prunedata isconfigured unconfigure""",
    "deep learning": """trainNetwork trainnet trainingOptions dlnetwork dlarray layerGraph
        analyzeNetwork imageInputLayer featureInputLayer sequenceInputLayer fullyConnectedLayer
        convolution2dLayer maxPooling2dLayer batchNormalizationLayer reluLayer dropoutLayer
        lstmLayer bilstmLayer gruLayer softmaxLayer classificationLayer regressionLayer
        trainAutoencoder trainSoftmaxLayer alexnet googlenet resnet18 resnet50 vgg16""",
    "trainers built on learning functions": "trainb trainbu trainbuwb trainc trainr trainru trains",
    "line searches other than srchbac and srchcha": "srchgol srchbre srchhyb",
    "other transfer functions": "elliotsig elliot2sig",
    "other performance functions": "mseregec msne msnereg msesparse dmse dmae dsse dmsereg",
    "other processing functions": "processpca removerows",
    "other data utilities": """combvec quant pnormc nndata nnsize nncell2mat numelements numsamples
        numsignals numtimesteps numfinite numnan getelements getsamples getsignals gettimesteps
        setelements setsamples setsignals settimesteps catelements catsamples catsignals
        cattimesteps""",
    "other ways to initialise weights": "randsmall nwtan nwlog",
    "the toolbox's internal functions": """calca calca1 calce calce1 calcgx calcjejj calcjx calcpd
        calcperf defaultderiv staticderiv num2deriv num5deriv""",
    "toolbox 2, which had no network object": """initff simuff trainbp trainbpx trainbpm trainbpa
        initp simup trainp initlin simulin solvelin trainwh adaptwh initc trainsm initsm simusm
        initelm simuelm trainelm solvehop simuhop deltalin deltalog deltatan learnbp learnbpm
        learnlm nnt2ff nnt2p nnt2lin nnt2elm nnt2hop nnt2rb nnt2som nnt2c nnt2lvq ploterr barerr""",
    "windows and Simulink": """nntool nnstart nftool nprtool nctool ntstool nntraintool gensim
        getsiminit setsiminit""",
    "other plots": "plotwb plotbr hintonw hintonwb plotchar plotv",
    "computing on a GPU": "nndata2gpu gpu2nndata",
    "MathWorks' sample data": "prprob",
}

UNSUPPORTED = {
    name: family
    for family, names in _FAMILIES.items()
    for name in names.split()
    if name not in nntoolbox.__all__
}
"""Each name that we lack, and the part of the toolbox to which it belongs."""

# These work as a network's settings, but not as functions to call.
_SETTINGS = {
    "initlay": "initFcn",
    "initnw": "layers[i].initFcn",
    "initwb": "layers[i].initFcn",
    "initzero": "biases[i].initFcn",
    **dict.fromkeys(("randnr", "randnc", "midpoint"), "inputWeights[i, 1].initFcn"),
    "adaptwb": "adaptFcn",
    "srchbac": "trainParam.searchFcn",
    "srchcha": "trainParam.searchFcn",
}


def refuse_if_unsupported(name: str) -> None:
    """Raise `NotSupportedError` if `name` is one of the toolbox's that nntoolbox lacks."""
    if name in _SETTINGS and name not in nntoolbox.__all__:
        raise NotSupportedError(
            f"Calling {name} is not supported. Name it instead: net.{_SETTINGS[name]} = {name!r}."
        )
    if name in UNSUPPORTED:
        raise NotSupportedError(
            f"{name} ({UNSUPPORTED[name]}) is not supported. nntoolbox covers the classic "
            "shallow networks: dir(nntoolbox) lists its functions."
        )
