"""TOML as people save it: a tournament's settings, or a recipe."""

import tomllib
from pathlib import Path
from typing import Any

from ...rules import CoffretError
from .text import lines_of

MAX_TOML = 100_000  # characters


def read_toml(path: Path) -> dict[str, Any]:
    lines, size = [], 0
    for _, line in lines_of(path):
        lines.append(f"{line}\n")
        if (size := size + len(lines[-1])) > MAX_TOML:
            raise CoffretError(f"{path} is longer than {MAX_TOML:,} characters")
    try:
        return tomllib.loads("".join(lines))
    except RecursionError:
        raise CoffretError(f"{path}: its lists are nested too deeply") from None
    except tomllib.TOMLDecodeError as error:
        way = "write key = value, with text in straight quotes, or '...' round a backslash"
        raise CoffretError(f"{path}: {error}; {way}") from None
    except ValueError as error:  # a number of thousands of digits
        raise CoffretError(f"{path}: {error}") from None
