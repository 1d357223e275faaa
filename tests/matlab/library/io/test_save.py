"""A script's save stores each variable whole, or fails and leaves the file alone."""

import sys
from pathlib import Path

import numpy as np
import pytest

from nntoolbox import load, save
from nntoolbox.matlab.scripts import ScriptFailure, run_text

TABLE = """table([1; 2], ["x"; "y"], [1 2; 3 4], categorical({'a'; 'b'}), 'RowNames', {'r', 's'})"""


@pytest.mark.parametrize(
    ("make", "check"),
    [
        ("v = categorical({'a', 'b', 'a'})", "isequal(size(w), [1 3]) && w(3) == 'a'"),
        ("v = categorical([1 2; NaN 1])", "isundefined(w(2)) && isequal(size(w), [2 2])"),
        (f"v = {TABLE}", "isstring(w.Var2) && sum(w{'s', 3}) == 7 && iscategorical(w.Var4)"),
        ("v = table(7); v.Properties.Description = 'd'", "w.Properties.Description == 'd'"),
        ("v = datetime(2020, 1, 1:2, 'Format', 'yyyy/dd')", "strcmp(char(w(2)), '2020/02')"),
        ("v = hours(1.5)", "minutes(w) == 90"),
        ("v = calmonths(2)", "month(datetime(2020, 1, 1) + w) == 3"),
        ("v = containers.Map({'a b', 'c'}, {1, \"s\"})", "w('a b') == 1 && isstring(w('c'))"),
        ("v = containers.Map([3 4], [5 6])", "w(4) == 6 && w.Count == 2"),
        ("v = containers.Map()", "w.Count == 0"),
        ('v = ["a", missing]', "ismissing(w(2))"),
        ("v = cvpartition(9, 'KFold', 3)", "isequal(test(w, 2), test(v, 2))"),
        ("v = fitlm([1; 2; 4; 5], [1; 3; 4; 7])", "predict(w, 3) == predict(v, 3) && w.DFE == 2"),
        ("v = classperf([1 2 2], [1 2 1])", "w.CorrectRate == v.CorrectRate"),
        ("v = RandStream('mt19937ar', 'Seed', 3)", "true"),
        ("v = strel('disk', 1)", "isequal(w.Neighborhood, v.Neighborhood)"),
        ("try, error('a:b', 'no'); catch v, end", "strcmp(w.identifier, 'a:b')"),
        ("v = @sqrt", "w(9) == 3"),
        ("v = int8(3)", "w == 3"),
        ("v = ['温度'; '湿度']", "isequal(v, w)"),
    ],
)
def test_what_is_loaded_is_what_was_saved(make, check):
    run_text(
        f"{make}; s.inner = {{v}}; save kept s; k = load('kept'); w = k.s.inner{{1}};"
        f"assert(strcmp(class(v), class(w))); assert({check});"
    )


def test_a_function_keeps_its_variables():
    run_text("gamma = 2; g = @(x) x + gamma; f = @(x) g(x) * gamma; save kept f")
    assert run_text("load kept; save again f; clear; load again; y = f(1);")["y"] == 6


def test_loading_a_function_does_not_run_it():
    run_text("f = @() mkdir('made'); save kept f")
    run_text("load kept")
    assert load("kept").f.kind == "function_handle" and not Path("made").exists()


def test_what_cannot_be_stored_leaves_the_file_alone():
    run_text("s.a = 1; save kept s")
    before = Path("kept.mat").read_bytes()
    with pytest.raises(ScriptFailure, match=r"s cannot be saved.* inputParser"):
        run_text("s.a = 2; s.p = inputParser; save kept s")
    assert Path("kept.mat").read_bytes() == before


def test_python_gets_a_scripts_tables_and_dates():
    run_text(
        "T = table([1; 2], [\"x\"; \"y\"], categorical({'a'; 'b'}), {'c'; 'd'}, 'RowNames', "
        "{'r', 's'}); d = datetime(2020, 1, 2, 3, 0, 0); save kept T d"
    )
    saved = load("kept")
    assert saved.T.loc["s"].tolist() == [2, "y", "b", "d"]
    assert saved.d == np.datetime64("2020-01-02T03")


def test_a_script_gets_a_saved_data_frame_without_pandas(monkeypatch):
    import pandas as pd

    days = np.array(["2020-01-02", "2020-03-04"], "M8[s]")
    table = pd.DataFrame({"x": [1, 2], "k": pd.Categorical(["a", "b"]), "d": days}, ["r", "s"])
    save("kept", T=table)
    monkeypatch.setitem(sys.modules, "pandas", None)
    run_text("load kept; assert(T{'s', 'x'} == 2 && T.k(2) == 'b' && month(T.d(2)) == 3)")
    assert "pip install pandas" in load("kept").T.reason


def test_objects_in_a_record_or_a_network_are_kept_too():
    run_text(
        "net = newff([0 1], 1); net.trainParam.epochs = 0; [net, tr] = train(net, 1, 1);"
        'tr.day = datetime(2020, 3, 1); net.userdata.tags = ["a" "b"]; f = @(x) sim(net, x);'
        "y = f(1); save kept; clear; load kept;"
        "assert(month(tr.day) == 3 && isdatetime(tr.day) && isstring(net.userdata.tags));"
        "assert(f(1) == y);"
    )


def test_python_does_not_save_the_mere_numbers_of_a_scripts_object():
    with pytest.raises(TypeError, match="d is a script's datetime"):
        save("kept", d=run_text("d = datetime(2020, 1, 1);")["d"])


def test_wide_integers_keep_their_class():
    found = run_text(
        "a = int64(5); s.b = uint64([1 2]); save f; load f; c = [class(a) class(s.b)];"
    )
    assert found["c"] == "int64uint64"


def test_a_pattern_that_matches_nothing_leaves_the_file_alone():
    found = run_text("x = 1; save f x; try, save f z*; end; s = load('f'); y = s.x;")
    assert found["y"] == 1
