"""Errors that a user's input can cause. Each message names the cause and a way out."""

import difflib
from collections.abc import Iterable


class CoffretError(ValueError):
    """A mistake in what the caller gave: a name, an option, a move, a position or a file."""


class IllegalMove(CoffretError):
    """A move that cannot be played here."""


class BadPosition(CoffretError):
    """A position that cannot be read, or that the rules cannot produce."""


class BrokenGame(CoffretError):
    """A user's own game breaks the contract. No agent is to blame."""


def quoted(value: object) -> str:
    """A user's input, made short and printable for a one-line message."""
    if isinstance(value, int) and value.bit_length() > 128:  # repr() refuses huge numbers
        return "a huge number"
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def listing(items: Iterable[str], most: int = 12) -> str:
    shown = list(items)
    return ", ".join(shown[:most]) + (f" and {len(shown) - most} more" if shown[most:] else "")


def unknown(what: str, name: object, known: Iterable[str], also: Iterable[str] = ()) -> str:
    """Say that `name` is unknown and suggest the nearest; `also` are suggested but not listed."""
    known = list(known)
    near = difflib.get_close_matches(quoted(name).strip("'").casefold(), [*known, *also], n=1)
    hint = f"did you mean {near[0]!r}? " if near else ""
    choices = f"Choose from {listing(known, 40)}" if known else "There are none to choose from"
    return f"unknown {what} {quoted(name)}{': ' if near else '. '}{hint}{choices}"
