"""Which figures end up in files and on the screen."""

import subprocess
import sys

import pytest
from matplotlib import pyplot
from PIL import Image

from nntoolbox.cli import main
from nntoolbox.matlab.graphics.render import save_and_show
from nntoolbox.matlab.scripts import Script, ScriptFailure, run_text


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def python(folder, program):
    (folder / "ported.py").write_text(program)
    command = [sys.executable, "ported.py"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)


def test_only_open_figures_with_a_picture_are_saved(tmp_path, capsys):
    text = (
        "plot(1:3); figure; plot(1:3); close; figure(5); plot(1:3); clf; figure(6); hold on\n"
        "figure('Visible', 'off'); plot(1:3); for k = 1:3, view(newff([0 1], 1)); end"
    )
    Script("main.m", text=text).run(figures=tmp_path / "out")
    assert names(tmp_path / "out") == ["main_figure1.png", "main_network1.png"]
    printed = capsys.readouterr()
    assert str(tmp_path / "out" / "main_figure1.png") in printed.err
    assert not printed.out


def test_a_failing_script_still_leaves_its_figures(tmp_path):
    with pytest.raises(ScriptFailure, match="late"):
        Script("main.m", text="plot(1:3); error('late')").run(figures=tmp_path)
    assert names(tmp_path) == ["main_figure1.png"]


def test_one_object_that_cannot_be_drawn_costs_nothing_else(tmp_path, capsys):
    Script("main.m", text="h = plot(eye(3)); set(h(1), 'YData', 1:5)").run(figures=tmp_path)
    assert "a line could not be drawn" in capsys.readouterr().err
    assert names(tmp_path) == ["main_figure1.png"]


def test_with_a_display_figures_are_shown_once_at_the_end(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shown = []
    pyplot.close("all")
    monkeypatch.setattr(save_and_show, "_has_display", lambda: True)
    monkeypatch.setattr(pyplot, "show", lambda: shown.append(pyplot.get_fignums()))
    run_text("plot(1:3); drawnow; figure; bar(1:3); shg")
    pyplot.close("all")
    assert (shown, names(tmp_path)) == ([[1, 2]], [])


def test_an_error_is_told_before_the_windows_block(monkeypatch, capsys):
    told = []
    monkeypatch.setattr(save_and_show, "_has_display", lambda: True)
    monkeypatch.setattr(
        save_and_show, "_show", lambda figures: told.append(capsys.readouterr().err)
    )
    with pytest.raises(ScriptFailure):
        run_text("plot(1:3); error('late')")
    assert "line 1: late" in told[0] and "close the figure windows" in told[0]


def test_too_many_figures_for_the_screen_are_all_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shown = []
    monkeypatch.setattr(save_and_show, "_MOST_WINDOWS", 2)
    monkeypatch.setattr(save_and_show, "_has_display", lambda: True)
    monkeypatch.setattr(save_and_show, "_show", shown.extend)
    run_text("for k = 1:3, figure; plot(1:k); end")
    assert (shown, len(names(tmp_path))) == (["figure1", "figure2"], 3)


def test_plain_python_saves_at_exit(tmp_path):
    finished = python(tmp_path, "from nntoolbox.matlab import plot\nplot([1, 4, 9])")
    assert names(tmp_path) == ["ported.py", "ported_figure1.png"]
    assert "ported_figure1.png" in finished.stderr


def test_without_drawing_matplotlib_is_never_imported(tmp_path):
    text = (
        "h = plot(1:3); yl = ylim; legend('a'); saveas(gcf, 'a.png'); print -dpng b; getframe;"
        "surf(eye(3)); colormap(jet); postreg(1:3, 1:3); plotroc([0 1], [0 1]);"
        "view(newff([0 1], 1)); top = yl(2);"
    )
    finished = python(
        tmp_path,
        "import sys\n"
        "from nntoolbox.matlab.scripts import Script\n"
        f"print(Script('a.m', text={text!r}).run(silent=True)['top'])\n"
        "print('matplotlib' in sys.modules)",
    )
    assert (finished.stdout.split(), names(tmp_path)) == (["3.0", "False"], ["ported.py"])


@pytest.mark.parametrize(
    ("text", "name", "kind"),
    [
        ("saveas(gcf, 'a.jpg')", "a.jpg", "JPEG"),
        ("saveas(gca, 'lr0.5', 'bmp')", "lr0.5.bmp", "BMP"),
        ("saveas(1, 'a.fig')", "a.fig.png", "PNG"),
        ("print -dtiff -r30 a", "a.tif", "TIFF"),
        ("print(gcf, 'a', '-depsc2')", "a.eps", "EPS"),
        ("exportgraphics(gca, 'a.png', 'Resolution', 30)", "a.png", "PNG"),
    ],
)
def test_saving_by_name(script, tmp_path, text, name, kind):
    script("plot(1:3);" + text)
    assert names(tmp_path) == [name]
    with Image.open(name) as saved:
        assert saved.format == kind


def test_resolution_and_size(script):
    script("figure('Units', 'inches', 'Position', [0 0 4 3]); plot(1:3); print -dpng -r20 a")
    with Image.open("a.png") as saved:
        assert saved.size == (80, 60)
    assert script("plot(1:3); f = getframe(gcf); c = f.cdata;")["c"].shape == (480, 640, 3)


@pytest.mark.parametrize(("ending", "said"), [("", "1 of 2 figures"), ("error('late')", "late")])
def test_a_figure_that_cannot_be_saved_fails_the_run(ending, said, tmp_path, capsys):
    (tmp_path / "main.m").write_text(f"plot(1:3); figure; plot(1:3); {ending}")
    (tmp_path / "main_figure1.png").mkdir()
    assert main(["run", str(tmp_path / "main.m"), "--figures", str(tmp_path)]) == 1
    assert said in capsys.readouterr().err
    assert (tmp_path / "main_figure2.png").is_file()
