"""What backgammon players lose at each decision, according to Open Sage's 3-ply search.

The positions come from money games of GNU Backgammon against itself, one in every few, so that
neither we nor the judge chose them. The judge's answers are kept in a temporary folder.
"""

import json
import tempfile
from contextlib import closing
from itertools import islice
from pathlib import Path

import numpy as np

from coffret.agents import make_agent
from coffret.games.backgammon.board import BAR
from coffret.games.backgammon.rules import CENTRED, DOUBLE, DOUBLED, MOVING, TAKE
from coffret.games.backgammon.turns import turn_ends
from coffret.rules import OVER
from coffret.rules.interface import record_of

LABELS = Path(tempfile.gettempdir(), "coffret-labels", "sage-3-ply.jsonl")
STRIDE = 3  # decisions, since neighbours are much alike
CLOSE_CUBE = 0.25  # a double that would lose more than this is no decision


def decisions(game, seed):
    """Unforced plays, answers to a double, and turns at which a double is worth a thought."""
    rng, met = np.random.default_rng(seed), 0
    with closing(make_agent("gnubg:plies=0", game)) as player:
        while True:
            state = game.start().resolve(rng)
            while state.mover != OVER:
                view = state.view(state.mover)
                if not state.mid_turn or record_of(state).phase == DOUBLED or _just_rolled(state):
                    met += (is_decision := _is_decision(state, player, rng))
                    if is_decision and met % STRIDE == 0:
                        yield game.start(state.position)
                state = state.play(player.choose(view, rng)).resolve(rng)


def _just_rolled(state):
    s = record_of(state)
    return s.phase == MOVING and (s.low or s.left == 4)


def _is_decision(state, player, rng):
    if record_of(state).phase == MOVING:
        ends = {str(_board(end, state.mover)) for end in islice(turn_ends(state), 50)}
        return len(ends) > 1
    values = dict(player.analyse(state.view(state.mover), rng))
    return max(values.values()) - values.get(DOUBLE, np.inf) < CLOSE_CUBE


def _board(state, seat):
    """Sage's: the rival's bar, the seat's points 1 to 24 with the rival's negative, and its bar."""
    own, rival = (record_of(state).sides[each].on for each in (seat, 1 - seat))
    return [rival[BAR], *(own[n] - rival[BAR - n] for n in range(1, BAR)), own[BAR]]


class Judge:
    def __init__(self, game):
        from bgsage import BgBotAnalyzer

        self._cubeful = game.options["cube"]
        self._sage = BgBotAnalyzer(eval_level="3ply", cubeful=self._cubeful, parallel_threads=1)
        LABELS.parent.mkdir(exist_ok=True)
        LABELS.touch()
        self._known = dict(map(json.loads, LABELS.read_text().splitlines()))

    def losses(self, state, agents):
        """Each agent's, in points for each unit of the cube."""
        choices = [_choice(state, agent) for agent in agents]
        keys = [f"{state.game.spec} {state.position} {choice}" for choice in choices]
        if not all(key in self._known for key in keys):
            found = dict(zip(keys, self._ask(state, choices), strict=True))
            self._known |= found
            with LABELS.open("a") as file:
                file.writelines(json.dumps(item) + "\n" for item in found.items())
        return [self._known[key] for key in keys]

    def _ask(self, state, choices):
        s = record_of(state)
        owner = "centered" if s.owner == CENTRED else "player" if s.owner == s.turn else "opponent"
        board, cube = _board(state, s.turn), (1 << s.doubles, owner)
        rules = {"jacoby": False, "beaver": False}
        if s.phase == MOVING:
            dice = s.high, s.low or s.high
            plays = self._sage.checker_play(
                board, *dice, *cube, force_boards=choices, **rules
            ).moves
            equities = {
                str(play.board): play.equity for play in plays if play.eval_level == "3-ply"
            }
            return [max(equities.values()) - equities[str(choice)] for choice in choices]
        found = self._sage.cube_action(board, *cube, **rules)
        doubled = min(found.equity_dt, found.equity_dp)
        if s.phase == DOUBLED:
            return [
                (found.equity_dt if each == TAKE else found.equity_dp) - doubled for each in choices
            ]
        best = max(doubled, found.equity_nd)
        return [best - (doubled if each == DOUBLE else found.equity_nd) for each in choices]


def _choice(state, agent):
    """The board after a play, or else the action."""
    seat, rng = state.mover, np.random.default_rng(0)
    action = agent.choose(state.view(seat), rng)
    if record_of(state).phase != MOVING:
        return action
    state = state.play(action)
    while state.mid_turn:
        state = state.play(agent.choose(state.view(seat), rng))
    return _board(state, seat)
