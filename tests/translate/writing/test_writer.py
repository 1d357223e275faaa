import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nntoolbox.matlab.core.registry import entries
from nntoolbox.translate import Source, translate


def translated(text, name="a.m"):
    return translate(Source(name, text), entries())


def last_line(text):
    return translated(text).lines[-1].text.strip()


def test_appendix_script_reads_like_a_port_by_hand():
    script = """\
p = [-1 -1 2 2; 0 5 0 5];
t = [-1 -1 1 1];

net = newff(minmax(p), [3,1], {'tansig','purelin'}, 'traingd');
net.trainParam.epochs = 300;  % enough
[net,tr] = train(net, p, t);
a = sim(net, p);
w = net.LW{2,1};
"""
    python = '''\
"""Ported from a.m by nntoolbox."""

from nntoolbox.matlab import array, minmax, newff, sim, start_script, train

if __name__ == "__main__":
    start_script(globals(), release="4")

    p = array([[-1, -1, 2, 2], [0, 5, 0, 5]])
    t = array([-1, -1, 1, 1])

    net = newff(minmax(p), [3, 1], ["tansig", "purelin"], "traingd")
    net.trainParam.epochs = 300  # enough
    [net, tr] = train(net, p, t)
    a = sim(net, p)
    w = net.LW[2, 1]
'''
    assert translated(script).text == python


@pytest.mark.parametrize(
    ("matlab", "python"),
    [
        ("A = eye(2); y = 2*A*A';", "y = 2 * A @ A.T"),
        ("v = 1:3; y = (v - min(v)) / (max(v) - min(v));", "y = (v - min(v)) / (max(v) - min(v))"),
        ("A = eye(2); y = A / A;", "y = mrdivide(A, A)"),
        ("n = 0; y = 1 / n;", "y = mrdivide(1, n)"),
        ("A = eye(2); y = A(2:end, end-1);", "y = A[2:end, end - 1]"),
        ("v = 1:5; y = v(end:-1:1);", "y = v[end:1:-1]"),
        ("v = 1:5; v(2) = [];", "del v[2]"),
        (
            "goal = 1e-3; net = fitnet(2); net.trainParam.goal = goal/2;",
            "net.trainParam.goal = goal / 2",
        ),
        ("x = rand(3); y = sum(x(:)) / numel(x);", "y = sum(x[:]) / numel(x)"),
        ("n = 0; while n < 5, n = n + 1; end", "n = n + 1"),
        ("n = 1; while n < 5, n = 2*n; end", "n = 2.0 * n"),
        ("class = 1; y = class;", "y = class_"),
        ("sum = sum([1 2]);", "sum = matlab.sum([1, 2])"),
    ],
)
def test_operators_are_used_where_they_are_safe(matlab, python):
    assert last_line(matlab) == python


@given(st.text(st.characters(exclude_characters="\n\r")))
def test_text_comments_and_file_names_never_become_code(text):
    quoted = text.replace("'", "''")
    python = translated(f"% a{text}\nx = '{quoted}'; % {text}\n", f"{text}.m").text
    title, _, main = ast.parse(python).body
    _, assignment = main.body
    assert isinstance(title.value, ast.Constant)
    assert assignment.value.value == text


@pytest.mark.parametrize(
    ("text", "release"),
    [
        ("net = newff(minmax(p), [3 1], {'tansig' 'purelin'});", "4"),
        ("f = {'tansig'}; net = newff(r, s, f);", "4"),
        ("rng = 3; y = rng + 1; % mapminmax", "4"),
        ("net = newff(p, t, 5);", "modern"),
        ("for h = 1:3, net = newff(p, t, h); end", "modern"),
        ("rng(1)", "modern"),
        ("net.trainParam.showWindow = 0;", "modern"),
        ("n = tr.num_epochs;", "modern"),
        ("[~, k] = max(x);", "modern"),
        ('disp("a")', "modern"),
    ],
)
def test_release_is_detected(text, release):
    translation = translated(text)
    assert translation.release == release
    assert f'release="{release}"' in translation.text


def test_the_total_of_a_confusion_matrix_is_proved_to_be_a_scalar():
    text = "C = confusionmat([1 2], [1 1]);\na = sum(diag(C)) / sum(C(:));"
    assert last_line(text) == "a = sum(diag(C)) / sum(C[:])"
