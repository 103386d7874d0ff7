"""A contest's results as one HTML page, which needs no script and nothing from elsewhere."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from ...rules.registry import ENTRIES
from ..files.tables import write_rows
from ..files.text import replacing
from ..results import Result
from . import sections
from .markup import Html, tag

__all__ = ["write_report"]

_HEAD = (
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    '<meta http-equiv="Content-Security-Policy" content="default-src \'none\';'
    " style-src 'unsafe-inline'\">"
)
_COLUMNS = (
    "place", "label", "spec", "rating", "low", "high", "points", "games", "wins", "draws",
    "losses", "mean_return", "return_margin", "mean_score", "score_margin", "seconds_per_move",
)  # fmt: skip


def write_report(path: str | PathLike[str], result: Result) -> None:
    """Ratings, crosstable, seat advantage, time per move, endings and forfeits."""
    name = result.game.partition(":")[0]
    title = next((entry.title for entry in ENTRIES if entry.name == name), result.game)
    title += f" {result.kind}" if result.seats else " scores"
    style = Html(Path(__file__).with_name("page.css").read_text("utf-8"))
    facts = (tag("div", tag("dt", fact), tag("dd", value)) for fact, value in _facts(result))
    body = tag(
        "main",
        tag("header", tag("p.brand", "Coffret"), tag("h1", title), tag("dl", *facts)),
        sections.standings(result),
        sections.crosstable(result),
        sections.seats(result),
        tag("div.halves", sections.times(result), sections.endings(result)),
        sections.forfeits(result),
    )
    head = tag("head", Html(_HEAD), tag("title", title), tag("style", style))
    with replacing(Path(path)) as out:
        out.write(f"<!doctype html>\n{tag('html', head, tag('body', body), lang='en')}\n")


def write_standings(path: Path, result: Result) -> None:
    """As CSV, a row for each agent."""
    rows = [
        [
            getattr(agent, name) if agent.rated or name not in ("rating", "low", "high") else None
            for name in _COLUMNS
        ]
        + [sum(agent.forfeits.values())]
        for agent in sorted(result.agents, key=lambda agent: agent.place)
    ]
    with replacing(path) as out:
        write_rows(out, [(*_COLUMNS, "forfeits"), *rows])


def _facts(result: Result) -> Iterator[tuple[str, str]]:
    settings = result.settings
    yield "Game", result.game
    yield "Agents", str(len(result.agents))
    yield "Games", f"{result.games:,}" + " so far" * (not result.finished)
    if result.games != result.games_per_pairing:
        yield "Per pairing", f"{result.games_per_pairing:,}"
    if clock := settings.get("clock"):
        yield "Clock", "{:g} s + {:g} s".format(*clock)
    if seconds := settings.get("move_time"):
        yield "Per move", f"{seconds:g} s"
    if settings.get("book"):
        yield "Openings", "from a book"
    if turns := settings.get("opening_turns"):
        yield "Random turns", str(turns)
    for fact, name in ("Rounds", "rounds"), ("Turn limit", "max_turns"), ("Judge", "judge"):
        if settings.get(name):
            yield fact, str(settings[name])
    yield "Seed", str(result.seed)
