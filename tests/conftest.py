import os
import random
import signal
from pathlib import Path
from types import SimpleNamespace

import pytest

from coffret.rules import load
from coffret.rules.core.machine import Machine

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture
def pig():
    return load(f"py:{EXAMPLES / 'pig.py'}:Pig", target=30)


@pytest.fixture(autouse=True)
def saves_of_its_own(tmp_path_factory, monkeypatch):
    """No test may find or spoil a person's saved games."""
    monkeypatch.setenv("COFFRET_SAVES", str(tmp_path_factory.mktemp("saves")))


@pytest.fixture(autouse=True)
def repeatable_secret_seeds(monkeypatch):
    """A contest with an agent of a test's own draws its seed, which must not make the test vary."""
    drawn = SimpleNamespace(randbits=random.Random(0).getrandbits)
    monkeypatch.setattr("coffret.eval.contests.settings.secrets", drawn)


@pytest.fixture(scope="session", autouse=True)
def tables_compile_in_place():
    """Each of hundreds of tables would start a compiler. `test_first_run.py` covers that."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("coffret.play.warming.Warmer.request", lambda *_: None)
        patch.setattr(Machine, "start_early", lambda machine: bool(machine.vtable))
        yield


def pytest_configure():
    """A shell's background jobs ignore Ctrl-C, and so would the programs that tests interrupt."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # under nohup, children would ignore it too
    # Commands speak the locale's language, and the tests expect English unless they ask.
    os.environ["LANG"] = "C.UTF-8"
    for name in ("LC_ALL", "LC_MESSAGES"):
        os.environ.pop(name, None)
