"""Replays a game from a file, which may hold more than our rules allow.

People play on after a draw that they could have claimed, and a format may have a pseudo-move.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from ...rules import OVER, Game, IllegalMove, State
from ...rules.core.messages import Translator
from ...rules.interface import last_action, make_state, parent_of, record_of, rules_of
from ..records import UNFINISHED, GameRecord, is_users_own, pack, spelled_at_once, start_of
from .format import LoadedGame, PseudoMove, format_modules, load_format

_ = Translator(__file__)


class Replay:
    def __init__(self, start: State) -> None:
        self.states = [start]
        self._pseudo_moves: dict[int, str] = {}  # by the index of the state that follows
        self._regular = True

    @property
    def last(self) -> State:
        return self.states[-1]

    def play(self, move: str | int, language: str = "en") -> None:
        state = self.last
        if state.mover == OVER and record_of(state).drawn:
            state = self.states[-1] = _undrawn(state)
            self._regular = False
        pseudo = _pseudo_move(state.game.name)
        if pseudo and state.mover != OVER and (found := pseudo.pattern.fullmatch(str(move))):
            self._pseudo_moves[len(self.states)], self._regular = found[0], False
            self.states.append(pseudo.play(state, *found.groups()))
        else:
            self.reach(state.play(move, language))

    def reach(self, state: State) -> None:
        """Go on to a state that was played from the last."""
        steps = []
        while state is not self.last and (parent := parent_of(state)) is not None:
            steps.append(state)
            state = parent
        self.states += reversed(steps)

    def loaded(self, agents: Sequence[str], **ending: Any) -> LoadedGame:
        """`ending` holds the record's other fields, over any that the rules settle."""
        start = self.states[0]
        moves: Any = pack([last_action(state) for state in self.states[1:]])
        if not self._regular or is_users_own(start.game.spec):  # else they are spelled on demand
            moves = (not self._pseudo_moves and spelled_at_once(start, moves)) or [
                self._pseudo_moves.get(i)
                or self.states[i - 1].notation(last_action(self.states[i]))
                for i in range(1, len(self.states))
            ]
        kind = GameRecord if self._regular else IrregularRecord
        record = _record(kind, start, moves, self.last, agents, ending)
        return LoadedGame(record, start.game, self.states)


class Replayed(NamedTuple):
    """A regular game that compiled code has played through, in place of a `Replay`."""

    start: State
    actions: bytes
    last: State

    def loaded(self, agents: Sequence[str], **ending: Any) -> LoadedGame:
        return LoadedGame(_record(GameRecord, *self, agents, ending), self.start.game)


def _record(
    kind: type[GameRecord],
    start: State,
    moves: Any,
    last: State,
    agents: Sequence[str],
    ending: dict[str, Any],
) -> GameRecord:
    settled: dict[str, Any] = {"reason": UNFINISHED}
    if outcome := last.outcome:
        settled = vars(outcome) | {"scores": (*last.scores(),), "returns": (*last.returns(),)}
    game, fields = start.game, settled | ending
    return kind(game.spec, game.version, _position(start), tuple(agents), moves, **fields)


@lru_cache(maxsize=1)
def _position(start: State) -> str:
    """The games of a file seldom differ in it."""
    return start.position


class IrregularRecord(GameRecord):
    """Its moves are complete, but only `states` and `replay` can follow them."""

    def states(self, game: Game | None = None) -> list[State]:
        replay = Replay(start_of(self, game))
        for move in self.moves:
            replay.play(move)
        return replay.states


@cache
def _pseudo_move(game: str) -> PseudoMove | None:
    """That of the game's own formats. A record keeps it in any format."""
    formats = map(load_format, format_modules(game).values())
    return next((each.pseudo_move for each in formats if each.pseudo_move), None)


def _undrawn(state: State) -> State:
    """The same position before the draw rules judged it, with no memory of repetitions."""
    game, before = state.game, parent_of(state)
    if before is None:
        record = rules_of(game).read_position(state.position)
    else:
        record = rules_of(game).machine.after(record_of(before), last_action(state))
    if record.mover == OVER:
        raise IllegalMove(_("the game is over"))
    return make_state(game, record, bytes(8), before, last_action(state))
