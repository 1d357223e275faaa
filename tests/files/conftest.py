import pytest


@pytest.fixture
def matio():
    return pytest.importorskip("matio", reason="the optional package mat-io is not installed")
