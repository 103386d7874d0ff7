"""Gathers the commands, and turns a user's mistake into one line and exit status 2."""

import importlib
import io
import logging
import sys
from typing import Annotated

import typer

from ..rules import CoffretError
from ..rules.core.messages import Translator, translate
from .common import Locale
from .stdout import checked_stdout
from .usage import TranslatedCommand, TranslatedGroup, usage_message

_ = Translator(__file__)

# Each command's module and help. Only the one asked for is imported, which keeps start-up short.
COMMANDS = {
    "games": ("games", _("List the games, or the levels of one.")),
    "rules": ("games", _("Show a game's rules, its options, and how to type its moves.")),
    "play": ("play", _("Play a game in the terminal, against the computer or other people.")),
    "serve": ("serve", _("Play in the browser.")),
    "analyse": (
        "analyse",
        _(
            "Rank the moves of a position, or review a game: each side's worst moves and its luck."
            "\n\nPending dice or cards are drawn from the seed."
        ),
    ),
    "perft": ("perft", _("Count the lines of play to a depth, ignoring draw rules.")),
    "match": ("match", _("Play agents against each other at one table, with seats rotated.")),
    "tournament": ("tournament", _("Play a tournament between agents, and rate them.")),
    "report": (
        "report",
        _("Write a match's or a tournament's results as a page, FILE.html, or export its games."),
    ),
    "train": ("train", _("Train a model and leave DIR/model.safetensors. Run it again to resume.")),
    "compare": ("compare", _("Compare the learning curves of runs, with means over their seeds.")),
    "ladder": ("ladder", _("Rate a run's snapshots and the levels in one tournament.")),
    "exploit": ("exploit", _("Measure how much a best response wins against an agent.")),
    "warm": ("warm", _("Compile games now, so that nothing waits for it later.")),
    "tablebase": ("tablebase", _("Build the large endgame tables of checkers or mill.")),
    "uci": ("uci", _("Be a chess engine for a GUI or lichess-bot, on standard input and output.")),
    "hub": ("hub", _("Be a draughts engine for a GUI, on standard input and output.")),
}
COMPILE_LOG = "coffret.compile"
TRANSLATED = ("games", "rules", "play", "serve", "analyse")  # down to each option's help


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print("coffret", version("coffret"))
        raise typer.Exit


_VERSION = typer.Option("--version", callback=_print_version, help=_("Show the version and exit."))


def _before_any_command(version: Annotated[bool, _VERSION] = False) -> None:
    pass


def application(first: str) -> typer.Typer:
    app = typer.Typer(
        help=_("Opponents, matches and training for a French family games box."),
        cls=TranslatedGroup,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_before_any_command)
    for name in [first] if first in COMMANDS else COMMANDS:
        module, purpose = COMMANDS[name]
        function = getattr(importlib.import_module(f".{module}", __package__), name)
        app.command(help=purpose, cls=TranslatedCommand if name in TRANSLATED else None)(function)
    return app


class Notices(logging.Handler):
    """Prints warnings in the user's language, and explains the first run's wait."""

    def __init__(self, locale: Locale) -> None:
        super().__init__()
        self._locale, self._compiling = locale, False

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno >= logging.WARNING:
            self._say(record.getMessage())
        elif record.name == COMPILE_LOG and not self._compiling:
            self._compiling = True
            self._say(_("Compiling for this machine (some seconds, the first time)..."))

    def _say(self, text: str) -> None:
        print(translate(text, self._locale.language), file=sys.stderr)


def run(arguments: list[str]) -> int:
    for stream in sys.stdin, sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # a stray byte or an old code page is no crash
            stream.reconfigure(errors="replace")
    locale = Locale()
    log, notices = logging.getLogger("coffret"), Notices(locale)
    logging.getLogger(COMPILE_LOG).setLevel(logging.INFO)
    log.addHandler(notices)
    try:
        arguments = arguments or ["--help"]
        app = application(arguments[0])
        with checked_stdout():
            return int(app(arguments, prog_name="coffret", standalone_mode=False, obj=locale) or 0)
    except typer.Abort:
        return 130
    except CoffretError as error:
        problem = str(error)
    except typer.TyperException as error:
        command = f"{arguments[0]} " if arguments[0] in COMMANDS else ""
        fault = usage_message(error)
        problem = _("{fault} (see coffret {command}--help)", fault=fault, command=command)
    finally:
        log.removeHandler(notices)
    print("coffret:", *translate(problem, locale.language).split(), file=sys.stderr)
    return 2
