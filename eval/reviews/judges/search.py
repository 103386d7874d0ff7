"""Judges by alpha-beta search, with the game itself as a line to be backed up.

Only the moves that were *not* played are searched. A position is then worth the better of its best
alternative and the position that followed. So a sound sacrifice that is too deep for the search is
vindicated by the game, and each fall of the graph is exactly the loss of one move. After a quick
look at every position, the rest of the budget goes to the moves that stand accused.
"""

from collections.abc import Sequence

from ....agents.minimax import Minimax
from ....rules import OVER, Game, State
from ....rules.interface import last_action
from ..data import Turn
from ..decisions import Decision, completed, follows
from ..turns import goes_on
from ..work import Work
from .base import Findings, Judge, Verdict, fixed_rng, turn_of
from .scores import USUAL_ODDS, Score, final_score, movers_score

NODES = 100_000  # for the first look at a position
GROWTH = 4  # of the nodes, at each closer look
# For each closer look, the losses that call for it, as multiples of the least that is named.
DOUBTFUL = ((0.45, 100.0), (0.75, 2.8))
USUAL_LENGTH = 90  # positions; a longer game gets no more nodes in all
BUDGET = 3.5  # for a game, as a multiple of what the first look takes
LEAST_POSITIONS = 12  # that a budget allows for, however short the game
ADVICE = 16  # times `NODES`, for the best turns of one position
LINE = 8  # actions that are shown; later ones were hardly searched


class SearchJudge(Judge):
    def __init__(self, game: Game, work: Work) -> None:
        super().__init__(game, work)
        self._agent = Minimax(game, tablebase=False)
        self.odds = self.plugin.odds_per_man or USUAL_ODDS
        self.nodes = max(int(NODES * work.effort), 1000)

    def assess(
        self, states: Sequence[State], decisions: Sequence[Decision], moments: Sequence[int]
    ) -> Findings:
        tree = _Tree(self, states, starts_level=bool(moments) and states[0] == self.game.start())
        self._agent.new_game()
        tree.search(decisions)
        shown = moments if self.plugin.odds_per_man else []
        return Findings(
            [self._verdict(tree, decision) for decision in decisions],
            {i: [tree.scores[i].chance(seat, self.odds) for seat in (0, 1)] for i in shown},
            {i: tree.scores[i].evaluation() for i in moments if states[i].mover != OVER},
        )

    def best_turns(self, state: State, count: int) -> list[Turn]:
        lines = self._agent.best_lines(
            self.work.view(state), fixed_rng(), count, nodes=ADVICE * self.nodes
        )
        self.work.check()
        turns = []
        for found in lines:
            score = movers_score(state, found.value / 100, found.line)
            turn, line = self._split(state, score.line)
            value = score.chance(state.mover, self.odds)
            turns.append(turn_of(turn, value, line, score.evaluation()))
        return turns

    def score(self, state: State, nodes: int, among: Sequence[int] | None = None) -> Score:
        """Searches among some moves belong to one game, and share what they find."""
        lines = self._agent.best_lines(
            self.work.view(state), fixed_rng(), 1, nodes=nodes, among=among, remembers=bool(among)
        )
        self.work.check()
        return movers_score(state, lines[0].value / 100, lines[0].line)

    def _verdict(self, tree: "_Tree", decision: Decision) -> Verdict:
        if (loss := tree.loss(decision)) <= 0 or tree.source(decision.start) >= decision.end:
            return Verdict()
        turn, line = self._split(decision.before, tree.scores[decision.start].line)
        return Verdict(loss, turn.actions, line)

    def _split(self, state: State, line: tuple[int, ...]) -> tuple[Decision, tuple[int, ...]]:
        """The mover's whole turn, and what follows it."""
        length, after = 1, state.play(line[0])
        while length < len(line) and goes_on(after, state.mover):
            length, after = length + 1, after.play(line[length])
        turn = completed(state, line[:length], lambda later: self.score(later, self.nodes).line[0])
        return turn, line[length : length + LINE]


class _Tree:
    """The game's line, and at each of its states the best move that leaves it."""

    def __init__(self, judge: SearchJudge, states: Sequence[State], starts_level: bool) -> None:
        self._judge, self._states, self._starts_level = judge, states, starts_level
        self._played = [
            last_action(after) if after is not None and follows(state, after) else None
            for state, after in zip(states, [*states[1:], None], strict=True)
        ]
        self._alternatives: list[Score | None] = [None] * len(states)
        self._looks = [0] * len(states)
        self._nodes = int(judge.nodes * min(max(USUAL_LENGTH / len(states), 0.2), 1))
        self._budget = BUDGET * self._nodes * max(len(states), LEAST_POSITIONS)
        self._spent = 0
        self.scores = [Score(0.0)] * len(states)

    def search(self, decisions: Sequence[Decision]) -> None:
        for index in reversed(range(len(self._states))):  # later positions explain earlier ones
            self._look(index, 1)
        self._back_up()
        while self._spent < self._budget and (doubt := self._next_doubt(decisions)):
            self._look(*doubt)
            self._back_up()

    def loss(self, decision: Decision) -> float:
        before, after = (
            self.scores[index].chance(decision.seat, self._judge.odds)
            for index in (decision.start, decision.end)
        )
        return before - after

    def source(self, index: int) -> int:
        """The state whose search gives this one its score."""
        while self._played[index] is not None and self.scores[index].line[0] == self._played[index]:
            index += 1
        return index

    def _next_doubt(self, decisions: Sequence[Decision]) -> tuple[int, int] | None:
        """A state that an accusation rests on, and the look that it has yet to be given."""
        least = self._judge.thresholds.inaccuracy
        losses = sorted(
            ((self.loss(each), each.start, each.end) for each in decisions), reverse=True
        )
        for look, (low, high) in enumerate(DOUBTFUL, 2):
            for loss, start, end in losses:
                if low * least <= loss <= high * least:
                    for index in (self.source(end), end, self.source(start)):
                        if self._looks[index] < look:
                            return index, look
        return None

    def _look(self, index: int, look: int) -> None:
        state, nodes = self._states[index], self._nodes * GROWTH ** (look - 1)
        self._judge.work.reach(0.99 * min(self._spent / self._budget, 1))
        self._looks[index] = look
        others = [action for action in state.legal_actions() if action != self._played[index]]
        if state.mover == OVER:
            self._alternatives[index] = final_score(state)
        elif others:
            self._alternatives[index] = self._judge.score(state, nodes, others)
            self._spent += nodes

    def _back_up(self) -> None:
        for index in reversed(range(len(self._states))):
            options, seat = [], self._states[index].mover
            if (action := self._played[index]) is not None:
                men, line = self.scores[index + 1].preceded_by(action)
                options.append(Score(men, line[: 2 * LINE]))
            if (alternative := self._alternatives[index]) is not None:
                options.append(alternative)
            self.scores[index] = max(options, key=lambda score: score.to(seat))
        if self._starts_level:
            self.scores[0] = self.scores[0]._replace(men=0.0)
