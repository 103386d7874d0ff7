import pytest

from coffret.rules import catalogue, check, load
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
