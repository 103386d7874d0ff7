"""The network gives a game's chances without the cube; the cube and the score are worked out.

Its outputs, for the side to roll: a win; a gammon or better, and a backgammon; the same two for
the rival. A seat's `aux1` and `aux2` are those two chances.
"""

from typing import Annotated

from ....agents.kit import (
    SeatValue,
    ValueEncoding,
    ValueNetwork,
    Values,
    logistic,
    network_output,
    run_network,
)
from ....models.forward import FLOAT
from ....rules import Game
from ....rules.jit import address, at, size_of
from ....rules.kit import NOBODY, Array, Record, f32, i64, kernel, scratch
from ..board import CHECKERS, HOME, OFF, Side, pips
from ..rules import (
    BACKGAMMON,
    DOUBLED,
    GAMMON,
    MAY_DOUBLE,
    OPENING,
    Board,
    cube_in_play,
    may_double,
)
from .bearoff import Bearoff, bearoff_table, number_of, race_chance
from .cube import (
    EFFICIENCY,
    MONEY,
    CubeContext,
    MatchTable,
    before_game,
    cubeful_equity,
    cubeless_equity,
    gain,
    match_table,
)
from .features import Inputs, encode
from .heuristic import in_contact

OUTPUTS = 5


class Tables(Record):
    bearoff: i64  # addresses
    match: i64


class Targets(Record):
    of: Annotated[Array[f32], OUTPUTS]


def _tables(game: Game) -> Tables:
    match = address(match_table(bool(game.options["crawford"]))) if game.options["target"] else 0
    return Tables(bearoff=address(bearoff_table()), match=match)


@kernel
def _bearing_off(side: Side) -> bool:
    return side.held <= HOME and side.on[OFF] > 0


@kernel
def _read_gammons(net: ValueNetwork, index: int, winner: Side, loser: Side, out: SeatValue) -> None:
    if not loser.on[OFF]:
        out.aux1 = min(logistic(network_output(net, index)), out.win_chance)
        if loser.held >> 19 or in_contact(winner, loser):
            out.aux2 = min(logistic(network_output(net, index + 1)), out.aux1)


@kernel
def _read_chances(net: ValueNetwork, s: Board, mine: SeatValue, theirs: SeatValue) -> float:
    """Returns the cube's efficiency."""
    me, rival = s.sides[s.turn], s.sides[1 - s.turn]
    if _bearing_off(me) and _bearing_off(rival):
        table = at(Bearoff, at(Tables, net.workspace).bearoff)
        roller, other = table.entries[number_of(me)], table.entries[number_of(rival)]
        mine.win_chance = race_chance(roller, other)
        theirs.win_chance = 1 - mine.win_chance
        return 0.6 * (1 - other.rolls[1])  # a cube is of no use after the last roll
    run_network(net, address(s), 0)
    mine.win_chance = logistic(network_output(net, 0))
    theirs.win_chance = 1 - mine.win_chance
    _read_gammons(net, 1, me, rival, mine)
    _read_gammons(net, 3, rival, me, theirs)
    if in_contact(me, rival) or not s.has_cube:
        return EFFICIENCY
    return min(max(0.55 + pips(me) / 800, 0.6), 0.7)  # a short race swings more at each roll


@kernel
def _equity(c: CubeContext, s: Board, chance: float, efficiency: float) -> float:
    """To the side whose turn it is."""
    cube = 1 << s.doubles
    if not cube_in_play(s):
        return cubeless_equity(c, chance, cube)
    access = 1 * may_double(s, s.turn) | 2 * may_double(s, 1 - s.turn)
    rolling = cubeful_equity(c, chance, cube, access, efficiency)
    if s.phase not in (MAY_DOUBLE, DOUBLED):
        return rolling
    doubling = min(cubeful_equity(c, chance, 2 * cube, 2, efficiency), gain(c, 0, cube))
    return doubling if s.phase == DOUBLED else max(rolling, doubling)


@kernel
def decode(net: ValueNetwork, s: Board, actor: int, out: Values) -> None:
    mine, theirs, c = out.of[s.turn], out.of[1 - s.turn], scratch(CubeContext)
    efficiency = 0.0 if s.phase == OPENING else _read_chances(net, s, mine, theirs)
    c.table, c.jacoby = at(Tables, net.workspace).match, s.jacoby
    for side in range(2):
        seat, own = s.turn ^ side, c.sides[side]
        seat_value, wins = out.of[seat], max(out.of[seat].win_chance, 1e-9)
        own.needs = s.target - s.score[seat] if s.target else MONEY
        own.gammons, own.backgammons = seat_value.aux1 / wins, seat_value.aux2 / wins
        seat_value.tiebreak = s.sides[seat].on[OFF] / CHECKERS
    cube = 1 << s.doubles + (s.phase == DOUBLED)
    mine.stake = theirs.stake = (gain(c, 0, cube) + gain(c, 1, cube)) / 2
    if s.phase != OPENING:
        mine.value = _equity(c, s, mine.win_chance, efficiency)
    elif s.target:
        me, rival = c.sides[0].needs, c.sides[1].needs
        played = min(me, rival) == 1 and not s.crawford
        mine.value = before_game(at(MatchTable, c.table), me, rival, played)
    theirs.value = -mine.value
    if s.target or s.phase == OPENING:
        mine.win_chance, theirs.win_chance = (1 + mine.value) / 2, (1 - mine.value) / 2


@kernel
def terminal(s: Board, out: Values) -> None:
    if s.winner != NOBODY:
        winner = out.of[s.winner]
        winner.aux1, winner.aux2 = s.ending in (GAMMON, BACKGAMMON), s.ending == BACKGAMMON
    for seat in range(2):
        out.of[seat].tiebreak = s.sides[seat].on[OFF] / CHECKERS


@kernel
def write_targets(s: Board, actor: int, values: Values, out: Targets) -> None:
    mine, theirs = values.of[s.turn], values.of[1 - s.turn]
    out.of[0], out.of[1], out.of[2] = mine.win_chance, mine.aux1, mine.aux2
    out.of[3], out.of[4] = theirs.aux1, theirs.aux2


ENCODING = ValueEncoding(
    "afterstate-backgammon-1",
    size_of(Inputs) // FLOAT,
    OUTPUTS,
    encode,
    decode,
    write_targets,
    probabilities=True,
    margin=0.16,
    terminal=terminal,
    workspace=_tables,
    training_options=[{"cube": False, "target": 0, "jacoby": False, "crawford": True}],
    free_options=["cube", "jacoby", "crawford"],
    has_cube=True,
)
