"""Poker dice's shortlist. A hand is worth its chance of taking the round."""

from ...rules.games.poker_dice.moves import Match
from ...rules.kit import Moves, kernel, scratch
from ...rules.parts.dice import DICE, FULL, HANDS, SIDES
from ...rules.parts.poker import RANK
from ...rules.parts.rounds.turns import extremes
from ..games.poker_dice import winning
from .round_family import Prospects, Sheet, describe_keeps


@kernel
def describe(s: Match, moves: Moves, out: Sheet) -> None:
    prospects, best = scratch(Prospects), extremes(s)[0]
    prospects.standing = winning(s, s.dice, s.throws, best)
    for hand in range(FULL, HANDS):
        prospects.second.of[hand] = winning(s, hand, s.throws + 1, best)
        prospects.third.of[hand] = winning(s, hand, s.throws + 2, best)
        prospects.strength.of[hand] = int(RANK[s.low_straight, hand]) / SIDES**DICE
    describe_keeps(s, prospects, moves, out)
    for place in range(2):
        out.situation.stakes[place] = s.points[(s.turn + place) % s.players] / s.target
