from pathlib import Path

import pytest


@pytest.fixture
def guest():
    """The py: spec of a game or agent in guests.py."""

    def spec(name, /, **settings):
        head = f"py:{Path(__file__).with_name('guests.py')}:{name}"
        pairs = ",".join(f'{key}="{value}"' for key, value in settings.items())
        return f"{head}:{pairs}" if pairs else head

    return spec
