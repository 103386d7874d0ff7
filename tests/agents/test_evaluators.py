"""The shipped networks must stay better than what they replace."""

import pytest

from coffret.agents import make_agent
from coffret.eval import match
from coffret.models import catalogue
from coffret.rules import CoffretError


@pytest.mark.parametrize("name", ["chess", "draughts", "checkers", "mill"])
def test_the_network_beats_the_evaluation_written_by_hand(name):
    agents = ["minimax:nodes=400", "minimax:nodes=400,evaluator=hand"]
    assert match(name, agents, games=20, seed=0).agents[0].mean_return > 0.15


def test_a_damaged_network_is_an_error_and_not_a_weaker_player(monkeypatch):
    monkeypatch.setitem(catalogue.digests(), "draughts", "0" * 64)
    with pytest.raises(CoffretError, match="damaged"):
        make_agent("minimax", "draughts")
