"""The cards that the tests share. Each is made by scripts/card, as a user makes it."""

import contextlib
import functools

import pytest

from cards import Card
from rig import Machine


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: left out of `scripts/test all`")


@pytest.fixture(scope="session")
def card_for(tmp_path_factory):
    """card_for(machine, option...) is a Card."""
    @functools.cache
    def make(machine, *options):
        return Card(tmp_path_factory.mktemp(machine), machine, *options)

    return make


@pytest.fixture(autouse=True)
def explain_failures(monkeypatch, tmp_path):
    """A machine that a failure closes leaves its log in the report, and its screen in a file."""
    def leave(machine, failure, *_):
        if failure:
            print(machine.serial[-8000:], tmp_path / "screen.png", sep="\n")
            with contextlib.suppress(Exception):
                machine.screendump(tmp_path / "screen.png")
        machine.close()

    monkeypatch.setattr(Machine, "__exit__", leave)
