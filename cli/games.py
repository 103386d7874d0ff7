"""`coffret games` and `coffret rules`."""

from collections.abc import Sequence
from typing import Annotated

import typer
from rich.table import Table

from ..agents.level_names import LEVEL_NAMES
from ..agents.levels import Level, describe_levels, rating_range
from ..rules import Game, load
from ..rules.core.messages import SOURCE_LANGUAGE, Translator, translate
from ..rules.core.options import spell
from ..rules.interface import options_of, rules_of
from ..rules.registry import Entry, entries, rules_page
from .common import GameArgument, JsonFlag, Language, console, language_for, print_json, say

_ = Translator(__file__)

OneGame = Annotated[
    str | None, typer.Argument(metavar="[GAME]", help=_("Show how this game's levels play."))
]


def games(game: OneGame = None, lang: Language = None, as_json: JsonFlag = False) -> None:
    if game is not None:
        _levels(load(game), language_for(lang, as_json), as_json)
        return
    if as_json:
        print_json([*map(_facts, entries())])
        return
    language = language_for(lang)
    other = "fr" if language == SOURCE_LANGUAGE else SOURCE_LANGUAGE
    rows: list[tuple[str, ...]] = [
        (_("Game"), _("Name"), _("En français"), _("Kind"), _("Players"))
    ]
    for entry in entries():
        seats = rules_of(load(entry.name)).seats
        span = f"{seats[0]}-{seats[-1]}" if len(seats) > 1 else str(seats[0])
        rows.append((entry.name, entry.label, translate(entry.label, other), entry.kind, span))
    console().print(_table(rows, language))
    say("", language)
    console().print(_table(_ratings(), language))
    say("\n" + _("To see how each level plays: coffret games GAME"), language)
    say(_("Try: coffret rules GAME, or coffret play GAME"), language)


def _ratings() -> list[tuple[str, ...]]:
    rows: list[tuple[str, ...]] = [(_("Ratings"), *LEVEL_NAMES.values())]
    for game in (load(entry.name) for entry in entries()):
        if rating_range(game):
            shown = {level.name: _rating(level) for level in describe_levels(game)}
            rows.append((game.name, *(shown.get(name, "") for name in LEVEL_NAMES)))
    return rows


def _rating(level: Level) -> str:
    return "" if level.rating is None else f"{level.rating}" + "+" * level.or_more


def _levels(game: Game, language: str, as_json: bool) -> None:
    if as_json:
        print_json({"id": game.name, "levels": _level_facts(game, language)})
        return
    rows: list[tuple[str, ...]] = [(_("Level"), _("Rating"), _("How it plays"))]
    rows += [(LEVEL_NAMES[each.name], _rating(each), each.manner) for each in describe_levels(game)]
    console().print(_table(rows, language))
    if describe_levels(game)[-1].or_more:
        say(_("+ means at least: the rating is that of a weaker setting."), language)
    if span := rating_range(game):
        dial = _(
            "For any strength from {low} to {high}, write level:rating=N",
            low=str(span[0]),
            high=str(span[1]),
        )
        say("\n" + dial, language)


def _level_facts(game: Game, language: str) -> list[dict[str, object]]:
    return [
        level._asdict() | {"manner": translate(level.manner, language)}
        for level in describe_levels(game)
    ]


def rules(game: GameArgument, lang: Language = None, as_json: JsonFlag = False) -> None:
    from rich.markdown import Markdown

    loaded, language = load(game), language_for(lang, as_json)
    page, typing = rules_page(loaded, language), translate(rules_of(loaded).typing_help, language)
    if as_json:
        options = _options(loaded, language)
        print_json({"id": loaded.name, "rules": page, "typing_help": typing, "options": options})
        return
    rows: list[tuple[str, ...]] = [(_("Option"), _("Default"), _("Values"), "")]
    for option in options_of(loaded):
        name = translate(option.name, SOURCE_LANGUAGE)  # as it is typed
        rows.append((name, spell(option.default), option.choices, option.help))
    out = console()
    out.print(Markdown(page), width=min(out.width, 100))
    out.print(f"\n{typing}\n")
    out.print(_table(rows, language))
    say("\n" + _("Give options as {game}:OPTION=VALUE,OPTION=VALUE", game=loaded.name), language)


def _table(rows: Sequence[Sequence[str]], language: str) -> Table:
    """The first row holds the headings."""
    headings, *body = ([translate(cell, language) for cell in row] for row in rows)
    table = Table(*headings, box=None, pad_edge=False)
    for row in body:
        table.add_row(*row)
    return table


def _facts(entry: Entry) -> dict[str, object]:
    game = load(entry.name)
    return {
        "id": entry.name,
        "title": entry.title,
        "french": entry.french,
        "kind": entry.kind,
        "players": [*rules_of(game).seats],
        "options": _options(game, SOURCE_LANGUAGE),
        "levels": _level_facts(game, SOURCE_LANGUAGE),
    }


def _options(game: Game, language: str) -> list[dict[str, object]]:
    return [
        {
            "name": option.name,
            "default": option.default,
            "values": option.choices,
            "help": translate(option.help, language),
        }
        for option in options_of(game)
    ]
