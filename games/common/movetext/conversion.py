"""Between a game's text and its record. PGN and PDN have the same players, results and endings."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ....eval.files.format import Heading, LoadedGame
from ....eval.files.replay import Replay, Replayed
from ....eval.records import FORFEIT, RESIGNATION, UNFINISHED, Forfeit, GameRecord
from ....rules import CoffretError, State
from ....rules.core.error_messages import quoted
from ....rules.core.messages import Translator
from ....rules.interface import rules_of
from .paragraph import paragraph
from .result_tags import (
    AGREEMENT,
    DOUBLE_FORFEIT,
    TERMINATIONS,
    is_double_forfeit,
    places_of,
    reason_of,
)
from .syntax import GameText, tag_lines

_ = Translator(__file__)

_BOTH_FORFEIT = "double forfeit"
_ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?"}
# Tags that a record's own fields replace.
_DERIVED = {"white", "black", "result", "fen", "setup", "gametype", "variant", "plycount"}


def play_moves(moves: Sequence[str], play: Callable[[str], None], first_ply: int) -> None:
    for ply, move in enumerate(moves, first_ply):
        try:
            play(move)
        except CoffretError as error:
            where = f"{ply // 2 + 1}{'...' if ply % 2 else '.'} {quoted(move)[1:-1]}"
            raise type(error)(_("move {move}: {why}", move=where, why=error)) from None


def heading(text: GameText) -> Heading:
    white, black, event, date, result = (
        value if (value := text.tag(name)).strip("?.*") else ""
        for name in ("White", "Black", "Event", "Date", "Result")
    )
    return Heading((white, black), event, date.rstrip("?."), result or text.result or "")


def loaded(text: GameText, replay: Replay | Replayed) -> LoadedGame:
    promised = text.tag("PlyCount")
    if not text.result and re.fullmatch("[0-9]{1,6}", promised) and int(promised) > len(text.moves):
        raise CoffretError(
            _(
                "it is cut short, after {found} of its {promised} plies",
                found=len(text.moves),
                promised=promised,
            )
        )
    stated, closing = places_of(text.tag("Result")), places_of(text.result or "")
    if stated and closing and stated != closing:
        raise CoffretError(
            _(
                "its Result tag is {tag} but it ends with {result}: correct one",
                tag=quoted(text.tag("Result")),
                result=text.result,
            )
        )
    sides = map(rules_of(replay.last.game).seat_name, range(2))
    agents = [text.tag(side) or text.tag(f"P{i}") or "?" for i, side in enumerate(sides, 1)]
    tags = {
        name: value
        for name, value in text.tags.items()
        if name.casefold() not in _DERIVED and value.strip("?.") and not _is_ours(name, value)
    }
    result = text.tag("Result") if stated else text.result or ""
    return replay.loaded(agents, tags=tags, **_ending(replay.last, result, text.tag("Termination")))


def _is_ours(name: str, value: str) -> bool:
    return name == "Termination" and value in TERMINATIONS.values()


def _ending(last: State, result: str, termination: str) -> dict[str, Any]:
    """What the file adds to the board. A win on the board stands, whatever the file says."""
    outcome, places = last.outcome, places_of(result)
    if is_double_forfeit(result) and not outcome:
        forfeits = tuple(Forfeit(seat, _BOTH_FORFEIT) for seat in range(2))
        nothing = {"scores": (0.0, 0.0), "returns": (-1.0, -1.0)}
        return {"reason": FORFEIT, "places": places, "forfeits": forfeits, **nothing}
    if not places or (outcome and outcome.places in (places, (1, 2), (2, 1))):
        return {}
    lead = places[1] - places[0]
    return {
        "reason": reason_of(termination, places),
        "places": places,
        "scores": ((1 + lead) / 2, (1 - lead) / 2),
        "returns": (float(lead), float(-lead)),
    }


def written(
    record: GameRecord,
    start: State,
    first_ply: int,
    result: str,
    own_tags: Mapping[str, str],
    ending: str | None = None,
) -> str:
    """The moves close with the `ending`, or by default with the result."""
    game = start.game
    sides = dict(zip(map(rules_of(game).seat_name, range(2)), record.agents, strict=True))
    tags = {name: record.tags.get(name, unknown) for name, unknown in _ROSTER.items()}
    tags |= {"White": sides["White"], "Black": sides["Black"], "Result": result, **own_tags}
    if record.start != game.start().position:
        tags |= {"SetUp": "1", "FEN": record.start}
    if len(record.forfeits) == 2 and record.places == (1, 1):
        tags["Result"], result = DOUBLE_FORFEIT, "*"  # among the moves, it would be castling
    if record.reason in TERMINATIONS:
        tags["Termination"] = record.tags.get("Termination", TERMINATIONS[record.reason])
    for name, value in record.tags.items():
        name = re.sub("^[^A-Za-z]+|[^A-Za-z0-9_]", "", name)  # PDN's begin with a capital
        if name and name.casefold() not in _DERIVED:
            tags.setdefault(name[0].upper() + name[1:], value)
    comment = "; ".join(f"{record.agents[each.seat]}: {each.reason}" for each in record.forfeits)
    if not comment and record.reason not in (UNFINISHED, RESIGNATION, AGREEMENT):
        comment = record.reason
    moves = paragraph(record, first_ply, comment, ending or result)
    return f"{tag_lines(tags)}\n{moves}\n"
