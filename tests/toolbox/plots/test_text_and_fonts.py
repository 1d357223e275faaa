import io

import pytest
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont, get_font

from nntoolbox import ploterrhist, plotregression
from nntoolbox.toolbox.plots import text_and_fonts

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("name", [r"from $5 to $\frac{", "_hidden", "Обучение", "a\\$b"])
def test_names_stay_text(name):
    figure = Figure()
    left, right = figure.subplots(1, 2)
    plotregression([1, 2], [1, 2], name, ax=left)
    ploterrhist([1, 2], name, ax=right)
    figure.savefig(io.BytesIO(), dpi=20)
    assert left.get_title() == f"{name}: R=1"
    assert right.get_legend().get_texts()[0].get_text() == name


def test_a_character_that_the_default_font_lacks_gets_another_font():
    # Matplotlib's own STIX fonts have this one, so no font need be installed.
    (family,) = text_and_fonts.extra_fonts("x ⌓")
    assert ord("⌓") in text_and_fonts._characters(dict(text_and_fonts._installed_fonts())[family])
    assert ord("⌓") not in get_font(findfont("DejaVu Sans")).get_charmap()
    assert text_and_fonts.extra_fonts("Привет") == ()


def test_chinese_is_drawn_without_missing_glyphs():
    if not text_and_fonts.extra_fonts("训练"):
        pytest.skip("no Chinese font is installed")
    plotregression([1, 2], [1, 2], "训练", ax=Figure().subplots()).savefig(io.BytesIO(), dpi=20)


def test_a_missing_font_is_reported_once(capsys):
    assert (
        text_and_fonts.extra_fonts("\U0003134a") == text_and_fonts.extra_fonts("a\U0003134a") == ()
    )
    assert capsys.readouterr().err.count("no installed font") == 1
