from pathlib import Path

import pytest

from coffret.rules import load

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture
def pig():
    return load(f"py:{EXAMPLES / 'pig.py'}:Pig", target=30)
