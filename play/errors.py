"""What can go wrong at the table. The server gives each its own code, so the page can word it."""

from ..rules import CoffretError


class Missing(CoffretError):
    """There is no such thing."""


class BadOptions(CoffretError):
    """A game's options are out of range, or do not go together."""


class Conflict(CoffretError):
    """The game has moved on in another tab or program."""

    def __init__(self) -> None:
        super().__init__("this game has moved on elsewhere, so that move was not played")


class Damaged(CoffretError):
    """A save that no version of Coffret wrote as it stands."""


class TooNew(CoffretError):
    """A save from a later version."""


class NotOffered(CoffretError):
    """A save needs a game or an agent that the command line did not name."""


class CannotSave(CoffretError):
    """The folder of saves cannot be written."""


class Full(CoffretError):
    """There are too many unfinished games."""


class Busy(CoffretError):
    """A limit is reached for now."""

    def __init__(self, why: str = "the computer is busy with other games") -> None:
        super().__init__(f"{why}; try again in a moment")


class Overdue(CoffretError):
    """The computer has used up its time."""
