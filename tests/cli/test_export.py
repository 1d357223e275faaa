import runpy

import numpy as np
import onnxruntime
import pytest

from nntoolbox import load, mapminmax, newff, postmnmx, premnmx, save, sim
from nntoolbox.cli import main

P = np.array([[0, 1, 2, 3.0]])


@pytest.fixture
def net(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    made = newff(P, P**2, 3)
    save("one.mat", net=made, x=1.0)
    return made


def refusal(capsys, *words):
    assert main(["export", *words]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    return line


def test_both_formats_and_exporting_again(net):
    for name in ["model.py", "model.onnx"] * 2:
        assert main(["export", "one.mat", name]) == 0
    np.testing.assert_allclose(runpy.run_path("model.py")["model"](P), sim(net, P))
    (y,) = onnxruntime.InferenceSession("model.onnx").run(None, {"input": P.T})
    np.testing.assert_allclose(y.T, sim(net, P))


def test_another_file_is_not_replaced_unasked(net, tmp_path, capsys):
    script = tmp_path / "main.py"
    script.write_text("from nntoolbox import sim")
    assert "--force" in refusal(capsys, "one.mat", "main.py")
    assert script.read_text() == "from nntoolbox import sim"
    assert main(["export", "one.mat", "main.py", "--force"]) == 0
    assert "def main(p)" in script.read_text()


def test_choosing_among_networks(net, capsys):
    save("two.mat", first=newff([[0, 1]], [1]), results={"best": net})
    assert "(first, results.best)" in refusal(capsys, "two.mat", "model.py")
    assert "Did you mean 'first'" in refusal(capsys, "two.mat", "model.py", "--name", "frist")
    assert main(["export", "two.mat", "model.py", "--name", "results.best"]) == 0
    np.testing.assert_allclose(runpy.run_path("model.py")["model"](P), sim(net, P))


def test_errors_take_one_line(net, capsys):
    save("data.mat", x=1.0)
    assert "holds no network" in refusal(capsys, "data.mat", "model.py")
    assert "absent.mat" in refusal(capsys, "absent.mat", "model.py")
    assert "must end in one of" in refusal(capsys, "one.mat", "model.h5")
    assert "is for ONNX" in refusal(capsys, "one.mat", "model.py", "--float32")


def test_networks_that_matlab_saved(shared, tmp_path, capsys):
    file = shared("matfiles/v8_patternnet.mat")
    assert main(["export", str(file), str(tmp_path / "model.py")]) == 0
    net = load(file)[capsys.readouterr().out.split()[1]]
    p = net.inputs[1].range
    np.testing.assert_allclose(runpy.run_path(tmp_path / "model.py")["model"](p), sim(net, p))
    elman = shared("matfiles/v7_elman.mat")
    assert "with delays" in refusal(capsys, str(elman), str(tmp_path / "model.onnx"))


def test_scaling_beside_the_network_stops_the_export_until_the_user_chooses(net, capsys):
    scaled, minp, maxp, _, mint, maxt = premnmx(P, P**2)
    save("work.mat", net=net, mint=mint, maxt=maxt, minp=minp, maxp=maxp)
    assert main(["export", "work.mat", "model.py"]) == 1
    lines = capsys.readouterr().err.splitlines()
    including, alone = (line.split()[1:] for line in lines if line.startswith("    "))
    assert main(including) == 0
    expected = postmnmx(sim(net, scaled), mint, maxt)
    np.testing.assert_allclose(runpy.run_path("model.py")["model"](P), expected)
    assert main(alone) == 0
    np.testing.assert_allclose(runpy.run_path("model.py")["model"](P), sim(net, P))
    assert "no 'inputps'" in refusal(capsys, "work.mat", "model.c", "--scaling", "inputps", "none")


@pytest.mark.parametrize(
    ("scaling", "words"),
    [
        ("[pn,a,b,tn,c,d] = premnmx(p,t);", "premnmx:a,b premnmx:c,d"),
        ("[pn,mp,sp,tn,mt,st] = prestd(p,t);", "prestd:mp,sp prestd:mt,st"),
        (
            "[pn,meanp,stdp] = prestd(p); [pn,transMat] = prepca(pn,0.3);",
            "meanp,stdp+transMat none",
        ),
        ("[pn,s1] = mapstd(p); [pn,s2] = processpca(pn,1e-9); [tn,ts] = mapstd(t);", "s1+s2 ts"),
    ],
)
def test_scaling_is_found_under_any_name_and_in_several_steps(net, capsys, scaling, words):
    code = f"p = [1:9; (1:9).^2]; t = sin(1:9); {scaling} net = newff(minmax(pn), [2 1]);"
    assert main(["run", "-e", f"{code} y = sim(net, pn); save work"]) == 0
    assert main(["export", "work.mat", "model.py"]) == 1
    assert f"--scaling {words}\n" in capsys.readouterr().err
    assert main(["export", "work.mat", "model.py", "--scaling", words.split()[0], "none"]) == 0
    saved = load("work.mat")
    np.testing.assert_allclose(runpy.run_path("model.py")["model"](saved.p), saved.y)


def test_scaling_that_fits_neither_side_still_stops_the_export(net, capsys):
    save("work.mat", net=net, ps=mapminmax(np.vstack([P, P**2]))[1])
    assert main(["export", "work.mat", "model.py"]) == 1
    assert "fits neither" in capsys.readouterr().err


def test_the_limits_of_errors_and_of_searches_are_no_scaling(net):
    limits = ["Vmin", "Vmax", "popmin", "popmax", "min_err", "max_err", "meanE", "stdE"]
    save("work.mat", dict.fromkeys(limits, 1.0), net=newff([[0, 1]] * 2, [1]), xmin=0.0, xmax=4.0)
    assert main(["export", "work.mat", "model.py"]) == 0


def test_a_textbooks_network_with_its_scaling(shared, tmp_path, capsys):
    words = ["export", str(shared("matfiles/v6_newff.mat")), str(tmp_path / "model.py")]
    assert main(words) == 1
    assert "--scaling inputps outputps" in capsys.readouterr().err
    assert main([*words, "--scaling", "inputps", "outputps"]) == 0
    assert runpy.run_path(tmp_path / "model.py")["model"]([1, 2]).round(2) == 4.98


def test_show_prints_weights_and_scaling(net, capsys):
    assert main(["show", "one.mat", "--weights"]) == 0
    printed = capsys.readouterr().out
    assert "x1_gain" in printed and f"{net.b[2].item():.9g}" in printed
