import random

import numpy as np
import pytest

from coffret.rules import OVER, BadPosition, IllegalMove, catalogue, check, load
from coffret.rules.registry import entry_of_game, rules_page

from ..option_sets import option_sets


@pytest.mark.parametrize("name", catalogue())
def test_every_option_set_keeps_the_contract(name):
    for options in option_sets(name):
        # Random play takes hundreds of deals to reach a usual target.
        brief = options and "hands" in load(name).options and "target" not in options
        game = load(name, **{"hands": 3, **options} if brief else options)
        check(game, games=1 if options else 4)
        assert game.observation_shape == load(name).observation_shape
        assert game.num_actions == load(name).num_actions
        assert load(game.spec) == game


@pytest.mark.parametrize("name", catalogue())
def test_catalogue_line_and_rules_pages(name):
    game = load(name)
    assert entry_of_game(game).version == game.version
    assert load(entry_of_game(game).french) == game
    assert rules_page(game, "en").startswith("# ")
    assert rules_page(game, "fr") != rules_page(game, "en")


def random_line(state, rng, limit):
    line = [state]
    while line[-1].mover != OVER and len(line) < limit:
        line.append(line[-1].play(rng.choice(line[-1].legal_actions())))
    return line


def mangled(text, rng):
    alphabet = text + "0123456789 -,/=:x*()²é\0"
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(text) + 1)
        extra = rng.choice(["", rng.choice(alphabet), rng.choice(alphabet), text[at : at + 6]])
        text = (
            text[:at]
            + (extra if rng.random() < 0.97 else "9" * 30)
            + text[at + rng.randint(0, 2) :]
        )
    return text


@pytest.mark.parametrize("name", catalogue())
def test_a_mangled_position_is_refused_or_playable(name):
    game, rng = load(name), random.Random(1)
    line, refused = random_line(game.start(), rng, 3000), 0
    for _ in range(1500):
        try:
            state = game.start(position=mangled(rng.choice(line).position, rng))
        except BadPosition:
            refused += 1
            continue
        assert game.start(position=state.position).position == state.position
        last = random_line(state, rng, 30)[-1]
        assert game.start(position=last.position).position == last.position
        assert np.abs(state.view(0).observation()).max() <= 1
        assert str(state.view(0))
    assert refused > 100


@pytest.mark.parametrize("name", catalogue())
def test_a_mangled_move_is_refused_in_one_line_or_played(name):
    rng = random.Random(2)
    line, refused = random_line(load(name).start(), rng, 3000)[:-1], 0
    for _ in range(1000):
        state = rng.choice(line)
        text = mangled(state.notation(rng.choice(state.legal_actions())), rng)
        try:
            assert state.play(text, rng.choice(["en", "fr"])) != state
        except IllegalMove as error:
            assert "\n" not in str(error)
            refused += 1
    assert refused > 100
