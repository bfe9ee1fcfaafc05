import os

import pytest
from hypothesis import settings

from janken.cli import main
from janken.cli.environment import configure_libraries
from janken.paths import PLAYABLE_WEIGHTS

configure_libraries()
os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("JANKEN_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def detector():
    from janken.cli.weights import load_detector

    return load_detector(PLAYABLE_WEIGHTS)


@pytest.fixture
def janken(capfd):
    """Runs the command line, and gives its exit status and its two streams as lines."""

    def run(*words):
        capfd.readouterr()
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        out, err = capfd.readouterr()
        return status, out.splitlines(), err.splitlines()

    return run


@pytest.fixture
def refuses(janken):
    """Checks that a command fails with one line that holds all the given words."""

    def run(words, *named):
        status, out, err = janken(*words)
        assert status != 0
        assert out == []
        assert len(err) == 1, err
        assert all(str(name) in err[0] for name in named), err

    return run
