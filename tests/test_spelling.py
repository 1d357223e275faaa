"""The toolbox's messages reach a script in MATLAB's spelling."""

import pytest

from nntoolbox import newff, sim
from nntoolbox.matlab.scripts import run_text


@pytest.mark.filterwarnings("always")
@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("net.biases{2}.initFcn = 'rands'; init(net)", "Set net.layers{2}.initFcn"),
        ("net.IW{1,1} = 1:7", "net.IW{1,1}"),
        ("sim(net, ones(5, 2))", "did you mean p'?"),
        ("newff([0 1], [2 1], {'tansig'})", "as in {'tansig', 'purelin'}."),
        ("net.trainFcn = [1 2; 3 4.5]", "not [1 2; 3 4.5]."),
        ("sim(net, [1i; 2])", "Use real(p)"),
        ("net.trainFcn = {'a', 'b'}", "not {'a', 'b'}."),
        ("eval('fitnet(3);')", "run with --release modern."),
        ("net.biases{1}.learn = [1 2; 3 4]", "not [1 2; 3 4]."),
        ("init({1})", "not a cell."),
        ("x = [1 2]; y = x.size2", "'size2' was asked of a matrix"),
        ("error('did you mean p.T? net.b[1]')", "did you mean p.T? net.b[1]"),
    ],
)
def test_messages(code, said, capsys):
    run_text(f"net = newff([0 1; 0 1], [3 1]); try, {code}; catch, disp(lasterr), end")
    assert said in "".join(capsys.readouterr())


def test_python_keeps_its_own_spelling_after_a_script_has_run():
    run_text("x = 1;")
    net = newff([[0, 1], [0, 1]], [3, 1])
    with pytest.raises(ValueError, match=r"did you mean p\.T\?"):
        sim(net, [[1, 1]] * 5)
    with pytest.raises(ValueError, match=r"net\.IW\[1, 1\]"):
        net.IW[1, 1] = [[1] * 7]
