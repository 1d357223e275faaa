"""Live scripts, built here as the format is described. MATLAB did not save them."""

import zipfile
from pathlib import Path

import pytest

from nntoolbox.cli import main
from nntoolbox.matlab.scripts import Script, ScriptFailure, live_scripts

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def paragraph(style, *texts, wrapped=False):
    properties = f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>'
    if wrapped:
        properties = (
            f'<mc:AlternateContent><mc:Choice Requires="R2018b">{properties}</mc:Choice>'
            f"<mc:Fallback>{properties}</mc:Fallback></mc:AlternateContent>"
        )
    runs = "".join(f"<w:r><w:t><![CDATA[{text}]]></w:t></w:r>" for text in texts)
    return f"<w:p>{properties}{runs}</w:p>"


def write(name, *paragraphs, release="R2021a"):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        body = f"<w:document {NAMESPACES}><w:body>{''.join(paragraphs)}</w:body></w:document>"
        archive.writestr("matlab/document.xml", body)
        if release:
            properties = f'<p xmlns="urn:x"><matlabRelease>{release}</matlabRelease></p>'
            archive.writestr("metadata/mwcoreProperties.xml", properties)
    return name


def test_code_runs_and_other_paragraphs_become_comments(capsys):
    name = write(
        "lab.mlx",
        paragraph("title", "Lab ", "one", wrapped=True),
        paragraph("text", "{"),
        paragraph("text", "first line\nerror('prose')"),
        paragraph("code", "x = 1;\n", "s = '训练';"),
        "<w:p><w:pPr><w:sectPr/></w:pPr></w:p>",
        paragraph("CodeExampleLine", "x = 100;"),
        paragraph("code", "y = x < 2 & rand > 0.8;", wrapped=True),
    )
    assert Script(name).run() == {"x": 1, "s": "训练", "y": True}
    assert main(["port", name]) == 0
    assert "# Lab one" in Path("lab.py").read_text(encoding="utf-8")
    assert "R2021a" in capsys.readouterr().err


@pytest.mark.parametrize("release", ["R2019b", "R2023a Update 3", "unknown", None])
def test_a_live_script_is_modern_unless_asked_otherwise(release):
    name = write("a.mlx", paragraph("code", "x = rand;"), release=release)
    assert round(Script(name).run()["x"], 4) == 0.8147
    assert round(Script(name, "4").run()["x"], 4) == 0.9501


def test_live_and_plain_files_call_each_other(capsys):
    write("twice.mlx", paragraph("code", "function y = twice(x)\ny = 2 * x;\nend"))
    write("b.mlx", paragraph("code", "disp(y)"))
    Path("a.m").write_text("y = twice(4);")
    assert main(["run", "a.m", "b.mlx"]) == 0
    assert capsys.readouterr().out.split() == ["8"]


def test_an_error_quotes_its_line():
    name = write("a.mlx", paragraph("text", "Prose"), paragraph("code", "x = 1;\ny = x(2);"))
    with pytest.raises(ScriptFailure, match=r"a.mlx, line 3: .*\n +y = x\(2\);"):
        Script(name).run()


def test_damaged_and_oversized_files_are_refused(monkeypatch):
    Path("text.mlx").write_text("x = 1;")
    zipfile.ZipFile("empty.mlx", "w").close()
    for name in ("text.mlx", "empty.mlx", write("torn.mlx", "<w:p>")):
        with pytest.raises(ValueError, match="damaged, or is not a live script"):
            Script(name)
    monkeypatch.setattr(live_scripts, "MAX_XML_BYTES", 1000)
    with pytest.raises(ValueError, match="the limit"):
        Script(write("large.mlx", paragraph("code", " " * 1000)))


@pytest.mark.parametrize("code", ["run('lab.mlx')", "eval(['l' 'ab'])"])
def test_a_live_script_can_be_run_from_other_code(code):
    write("lab.mlx", paragraph("code", "x = 7;"))
    assert Script("main.m", text=code).run()["x"] == 7
