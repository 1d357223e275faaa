import pytest

from nntoolbox.matlab.core.session import session


@pytest.fixture(autouse=True)
def script_folder(tmp_path, monkeypatch):
    """Each test works in an empty folder, which is also its script's."""
    monkeypatch.chdir(tmp_path)
    session.restart(script_folder=tmp_path)
    yield tmp_path
    session.restart()
