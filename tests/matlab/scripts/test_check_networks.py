"""`check` on the functions and properties that a script names for a network."""

from pathlib import Path

import pytest

from nntoolbox.matlab.scripts import Script
from nntoolbox.matlab.scripts.check import findings

TOOLBOX_SCRIPTS = sorted(
    (Path(__file__).parents[2] / "recordings/scripts/toolbox").glob("*/main.m")
)


def unsupported(script):
    return [each for each in findings(script) if each.level == "unsupported"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("net.trainFcn = 'trainbuwb';", "trainbuwb"),
        ("net.trainFcn = 'trainlmm';", "Did you mean 'trainlm'?"),
        ("net.trainParam.searchFcn = 'srchgol';", "srchgol"),
        ("net.layers{2}.transferFcn = @sin;", "net.layers{2}.transferFcn cannot be 'sin'"),
        ("net.inputWeights{1,1}.weightFcn = 'convwf';", "convwf"),
        ("net.inputs{1}.processFcns = {'mapstd', 'mapmax'};", "mapmax"),
        ("net.trainParams.epochs = 5;", "Did you mean 'trainParam'?"),
        ("net.layers{1}.sizes = 5;", "no property 'sizes'"),
        ("net = newff([0 1], [2 1], {'netinv', 'purelin'});", "netinv"),
        ("performFcn = 'msereg'; performFcn = 'mseregec';", "mseregec"),
    ],
)
def test_an_unsupported_setting_is_reported_on_its_line(line, words):
    (finding,) = unsupported(Script("a.m", text=f"net = fitnet(3);\n{line}"))
    assert finding.line == 2
    assert words in finding.message


def test_supported_settings_and_other_structures_are_not_reported():
    text = """
        net = network; net.numInputs = 2; net.numLayers = 3; net.biasConnect(1) = 1;
        net.trainFcn = 'trainb'; net.derivFcn = 'staticderiv'; net.layers{3}.initFcn = 'initnw';
        net.layerWeights{2,1}.delays = 1:2; net.inputWeights{1,2}.learnParam.lr = 0.1;
        net.iw{1,1}(2) = 3; net.userdata.myFcn = 'anything'; net.divideMode = 'time';
        net.plotFcns = {'plotperform', 'plotwb'}; net.outputs{3}.processFcns = {};
        net.outputs{3}.feedbackMode = 'open'; net.inputWeights{1}.initFcn = 'initsompc';
        model = fitnet(2); model = struct(); model.anything = 1; name = 'prune';
    """
    assert unsupported(Script("a.m", text=text)) == []


@pytest.mark.parametrize("path", TOOLBOX_SCRIPTS, ids=lambda path: path.parent.name)
def test_scripts_that_run_are_not_reported(path):
    assert unsupported(Script(path)) == []
