"""Backgammon matches in JellyFish's `.mat`, which GNU Backgammon and most others exchange.

A match is one record. A session, whose length is 0, has a record for each game.
"""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from ...rules import CHANCE, OVER, CoffretError, Game, IllegalMove, State, load
from ...rules.core.errors import quoted
from ...rules.games.backgammon import moves
from ...rules.games.backgammon.turns import play_turn
from ..records import RESIGNATION
from .format import Format, Found, Loaded, Wishes
from .liberties import Line, match_at
from .mat_text import RIGHT_COLUMN, Deed, Match, Sheet, matches
from .mat_writing import GAME, OWN_TAGS, write
from .text import Lines

_CUBE_WORDS = {
    "dou": "double", "tak": "take", "acc": "take", "dro": "drop", "pas": "drop", "rej": "drop",
}  # fmt: skip
_NO_PLAY = re.compile(r"\?*|(?:cannot|can't|no) move\.?|-+")
_RESULT = re.compile(r"wins? ([0-9]{1,10}) points?( and the match)?\.?")


def _read(lines: Lines, wishes: Wishes) -> Iterator[Found]:
    for match in matches(lines):
        yield Found(match.sheets[0].line, partial(_load, match))


def _load(match: Match) -> Loaded:
    game, first = _game(match), match.sheets[0]
    if match.problem or not all(sheet.names for sheet in match.sheets):
        raise CoffretError(match.problem or "a game lacks the line with its players and score")
    line, ending = Line(_start(game, first)), dict[str, Any]()
    for sheet, following in zip(match.sheets, [*match.sheets[1:], None], strict=True):
        if ending or line.last.mover == OVER:
            raise CoffretError(f"the game on line {sheet.line} comes after the end of the match")
        if match.length and line.last.scores() != [*_by_seat(sheet, sheet.score)]:
            score = "{:.0f}-{:.0f}".format(*line.last.scores())
            raise CoffretError(f"the score before the game on line {sheet.line} should be {score}")
        ending = _play_game(line, sheet, following)
    names = [match.tags.get(f"Player {side + 1}") or first.names[side] for side in range(2)]
    tags = {name: value for name, value in match.tags.items() if name not in OWN_TAGS}
    return line.loaded(_by_seat(first, tuple(names)), tags=tags, **ending)


def _game(match: Match) -> Game:
    if (variation := match.tags.get("Variation", GAME)).casefold() not in (GAME, ""):
        raise CoffretError(f"Coffret does not play the variant {quoted(variation)}")
    if match.length:
        return load(GAME, target=match.length)
    return load(GAME, cube=match.tags.get("CubeLimit") != "1")


def _by_seat(sheet: Sheet, pair: tuple[Any, ...]) -> tuple[Any, ...]:
    return pair[::-1] if sheet.swapped else pair


def _start(game: Game, sheet: Sheet) -> State:
    if not (target := int(game.options["target"])):
        return game.start()
    doubled = any(deed.text.startswith("double") for deed in sheet.deeds)
    crawford = sheet.score.count(target - 1) == 1 and not doubled
    white, black = _by_seat(sheet, sheet.score)
    return match_at(game, white, black, crawford)


def _play_game(line: Line, sheet: Sheet, following: Sheet | None) -> dict[str, Any]:
    """Play one game. Return what the file adds to the end of the record."""
    start = line.last
    plays = [deed for deed in sheet.deeds if not deed.text.startswith(("win", "loss", "resign"))]
    for turn, deed in enumerate(plays):  # the columns alternate strictly
        try:
            if _has_ended(start, line.last):
                raise IllegalMove("the game is over")
            _play(line, deed.text, _opener(sheet, plays) ^ turn % 2, deed is plays[-1])
        except IllegalMove as error:
            raise IllegalMove(f"line {deed.line}, {quoted(deed.text)}: {error}") from None
    wins = [deed for deed in sheet.deeds if deed.text.startswith("win")]
    if _has_ended(start, line.last):
        return _without_gammons(line.last, wins)
    if not (wins or following):
        return {}
    if following:
        line.play("resigned, {}-{}".format(*_by_seat(sheet, following.score)))
        return {}
    return _resigned(line, sheet, wins[-1])


def _without_gammons(last: State, wins: list[Deed]) -> dict[str, Any]:
    """In a session under the Jacoby rule, a gammon with the cube unturned is worth one point."""
    if last.game.options["target"] or not (wins and wins[-1].text.startswith("wins 1 ")):
        return {}
    scores = [min(score, 1.0) for score in last.scores()]
    return {"scores": (*scores,), "returns": (scores[0] - scores[1], scores[1] - scores[0])}


def _opener(sheet: Sheet, plays: list[Deed]) -> int:
    """The seat that moves first: the left column's if the first line is full."""
    if plays[1:]:
        return (plays[0].line != plays[1].line) ^ sheet.swapped
    return (plays[0].column >= RIGHT_COLUMN) ^ sheet.swapped


def _has_ended(start: State, state: State) -> bool:
    return state.mover == OVER or state.scores() != start.scores()


def _play(line: Line, text: str, seat: int, last: bool) -> None:
    if not text[0].isdigit():
        if text[:3] not in _CUBE_WORDS:
            raise IllegalMove("Coffret does not play beavers and raccoons")
        line.play(_CUBE_WORDS[text[:3]])
        return
    if line.last._record.phase == moves.MAY_DOUBLE:
        line.play("roll")
    if line.last.mover != CHANCE:
        raise IllegalMove("a double must first be taken or dropped")
    # The opening roll gives White's die first, and the higher one begins.
    line.play("-".join(sorted(text[:2], reverse=seat == 0)))
    play = text.partition(":")[2].strip()
    if not _NO_PLAY.fullmatch(play):
        line.reach(play_turn(line.last, play))
    elif not last or line.last.legal_actions() == [moves.PASS]:  # else it resigned after rolling
        line.play("pass")


def _resigned(line: Line, sheet: Sheet, deed: Deed) -> dict[str, Any]:
    if not (result := _RESULT.fullmatch(deed.text)) or deed.column < 2:
        raise CoffretError(f"line {deed.line}: write `Wins 2 points` in the winner's column")
    winner, points = (deed.column >= RIGHT_COLUMN) ^ sheet.swapped, int(result[1])
    scores, target = line.last.scores(), int(line.last.game.options["target"])
    scores[winner] += points
    if scores[winner] < target and not result[2]:
        line.play("resigned, {:.0f}-{:.0f}".format(*scores))
        return {}
    lead = (1.0 if target else float(points)) * (-1 if winner else 1)
    places = (2, 1) if winner else (1, 2)
    return {"reason": RESIGNATION, "places": places, "scores": (*scores,), "returns": (lead, -lead)}


MAT = Format(".mat", (GAME,), _read, write)
