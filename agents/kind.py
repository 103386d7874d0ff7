"""A kind of agent, such as `minimax`: its maker, and how its spec's settings are read."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from ..rules import CoffretError
from ..rules.core.errors import quoted
from ..rules.core.options import Option
from .base import Agent

MAX_SECONDS = 86_400
Reader = Callable[[str], object]


@dataclass(frozen=True)
class Kind:
    make: Callable[..., Agent]
    """Called with the game, then each setting by name."""
    settings: Mapping[str, Reader] = field(default_factory=dict)
    open_ended: bool = False
    """Whether other settings are passed on as text, as an outside engine's options are."""


def count(name: str, most: int, least: int = 1) -> Reader:
    return Option(name, least, "", range(least, most + 1)).read


def one_of(name: str, *choices: str) -> Reader:
    return Option(name, choices[0], "", choices).read


def seconds(text: str) -> float:
    try:
        if 0 < (value := float(text)) <= MAX_SECONDS:
            return value
    except ValueError:
        pass
    raise CoffretError(
        f"seconds cannot be {quoted(text)}: give a number above 0 and up to {MAX_SECONDS}"
    )


def amount(name: str, most: float = 1e6) -> Reader:
    def read(text: str) -> float:
        try:
            if 0 <= (value := float(text)) <= most:
                return value
        except ValueError:
            pass
        raise CoffretError(f"{name} cannot be {quoted(text)}: give a number from 0 to {most:g}")

    return read
