import os

import pytest

from support import Repo


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch):
    """The tests must not notice a git hook or a CI service around them."""
    for name in list(os.environ):
        if name.startswith(("GIT_", "GITHUB_", "CI_", "PRE_COMMIT", "NO_COLOR")) or name == "CI":
            monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.org")


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path / "repo")


def pytest_addoption(parser):
    parser.addoption("--seeds", help="seeds for the property tests, such as 0:5000")
    parser.addoption("--all-lines", action="store_true", help="edit every line of every case")


def pytest_generate_tests(metafunc):
    """A test with a `seed` argument runs for its module's SEEDS, or for --seeds."""
    if "seed" in metafunc.fixturenames:
        given = metafunc.config.getoption("seeds")
        seeds = range(*map(int, given.split(":"))) if given else metafunc.module.SEEDS
        metafunc.parametrize("seed", seeds)
