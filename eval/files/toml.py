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
        raise CoffretError(f"{path}: {error}; {_way_out(lines)}") from None
    except ValueError as error:  # a number of thousands of digits
        raise CoffretError(f"{path}: {error}") from None


def _way_out(lines: list[str]) -> str:
    """What comes along with text that is pasted from a page is hard to see."""
    for number, line in enumerate(lines, 1):
        if line.startswith("```"):
            return f"delete the ``` on line {number}"
        if {"\xa0", "\u202f"} & {*line.partition("#")[0]}:
            return f"line {number} has a no-break space: retype its spaces"
    return "write key = value, with text in straight quotes, or '...' round a backslash"
