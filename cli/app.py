"""Gathers the commands, and turns a user's mistake into one line and exit status 2."""

import io
import logging
import sys

import typer

from ..rules import CoffretError
from .analyse import analyse, perft
from .games import games, rules
from .match import match
from .play import play
from .tournament import tournament
from .train import train

app = typer.Typer(
    help="Opponents, matches and training for a French family games box.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in games, rules, play, analyse, perft, match, tournament, train:
    app.command()(command)


class CompileNotice(logging.Handler):
    """Explains the first run's wait, once."""

    said = False

    def emit(self, record: logging.LogRecord) -> None:
        if not self.said:
            self.said = True
            print("Compiling for this machine (some seconds, the first time)...", file=sys.stderr)


def run(arguments: list[str]) -> int:
    for stream in sys.stdin, sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # a stray byte or an old code page is no crash
            stream.reconfigure(errors="replace")
    log, notice = logging.getLogger("coffret.compile"), CompileNotice()
    log.setLevel(logging.INFO)
    log.addHandler(notice)
    try:
        return int(app(arguments or ["--help"], prog_name="coffret", standalone_mode=False) or 0)
    except typer.Abort:
        return 130
    except CoffretError as error:
        problem = str(error)
    except typer.TyperException as error:
        problem = f"{error.format_message()} (see coffret --help)"
    finally:
        log.removeHandler(notice)
    print("coffret:", *problem.split(), file=sys.stderr)
    return 2
