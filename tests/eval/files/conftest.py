from pathlib import Path

import pytest

from coffret.eval import read_games


@pytest.fixture
def samples():
    return Path(__file__).with_name("samples")


@pytest.fixture
def read(tmp_path):
    """The games in some text or bytes, saved under a suffix."""

    def read_text(suffix, content, **settings):
        path = tmp_path / f"games{suffix}"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_games(path, **settings))

    return read_text
