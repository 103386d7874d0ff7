"""The baseline of the EAAI-21 gin rummy challenge, from its published description."""

from coffret.games.common.cards.melds import completing
from coffret.games.common.cards.pack import CARDS
from coffret.games.gin_rummy.rules import DISCARD, DRAW, KNOCK, PASS, TAKE, count, top_discard
from coffret.rules.core.machine import invoke
from coffret.rules.interface import known_state, record_of
from coffret.rules.jit import entry_of


class Baseline:
    """It takes the upcard only if it melds, leaves the least deadwood, and knocks at once."""

    def __init__(self, game):
        self._count = entry_of(count)

    def choose(self, view, rng):
        s, actions = record_of(known_state(view)), view.legal_actions()
        hand = s.hand[view.seat]
        if TAKE in actions and top_discard(s) & completing(hand):
            return TAKE
        if declining := {DRAW, PASS} & set(actions):
            return declining.pop()
        left = {a: invoke(self._count, hand ^ 1 << (a - DISCARD) % CARDS) for a in actions}
        least = min(left.values())
        best = [action for action in actions if left[action] == least]
        return int(rng.choice([action for action in best if action >= KNOCK] or best))
