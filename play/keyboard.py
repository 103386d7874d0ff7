"""Reading what a person types, or what a pipe holds."""

import contextlib
import sys

from rich.console import Console

from ..rules import CoffretError, Game, load
from ..rules.registry import ENTRIES

QUIT = ("quit", "q", "exit", "quitter")


def ask(console: Console, prompt: str) -> str:
    """One line, stripped. Raises EOFError at the end of input."""
    if sys.stdin is None:
        raise EOFError
    if sys.stdin.isatty():
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401 - once loaded, it gives `input` line editing
        return input(prompt).strip()
    console.print(prompt, end="", soft_wrap=True)
    line = input().strip()
    # A pipe has no echo, and without one the transcript would not read as a dialogue.
    console.print("".join(filter(str.isprintable, line[:200])), soft_wrap=True)
    return line


def pick_game(console: Console, language: str) -> Game | None:
    """Ask for a game by number or name; None if the person would rather leave."""
    console.print("Coffret: the games box", style="bold")
    numbered = {str(number): entry for number, entry in enumerate(ENTRIES, 1)}
    for number, entry in numbered.items():
        title = entry.french if language == "fr" else entry.title
        console.print(f"{number:>4}  {entry.name:<16}{title}")
    while True:
        answer = ask(console, f"Which game? (number or name; Enter for {ENTRIES[0].name}) > ")
        if answer.casefold() in QUIT:
            return None
        answer = answer or ENTRIES[0].name
        try:
            return load(numbered[answer].name if answer in numbered else answer)
        except CoffretError as error:
            console.print(str(error))
