"""The variables of a script, as version 0.1.0 gave them to Python and pickled them.

The script was::

    c = cvpartition(6, 'KFold', 2); d = datetime(2020, 1, 2); u = hours(2); mo = calmonths(1);
    lm = fitlm([1; 2; 4], [2; 4; 7]); cp = classperf([1 2], [1 2]); s = strel('disk', 1);
    r = RandStream('mt19937ar', 'Seed', 1); q = vpa(pi, 3); T = table([1; 2], [d; d]);
    k = categorical({'a'});
"""

import pickle
from pathlib import Path

import numpy as np

from nntoolbox.matlab.scripts import Script


def test_they_open_and_a_script_can_use_them(tmp_path):
    variables = pickle.loads(Path(__file__).with_name("script_variables.pickle").read_bytes())
    script = tmp_path / "use.m"
    script.write_text(
        "a = [sum(test(c, 1)), month(d + mo), minutes(u), 7 * predict(lm, 1), cp.CorrectRate, "
        "nnz(s.Neighborhood), double(q), day(T.Var2(2)), double(k)];"
    )
    found = Script(script).run(variables)["a"]
    np.testing.assert_allclose(found, [[3, 2, 120, 15, 1, 5, np.pi, 2, 1]])
