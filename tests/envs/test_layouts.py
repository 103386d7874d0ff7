from pathlib import Path

import pytest

from coffret.envs import layouts
from coffret.rules import catalogue, load


def test_the_page_is_current():
    page = Path(__file__).parents[2] / "docs" / "layouts.md"
    assert page.read_text("utf-8") == layouts.page(), (
        "run python -m coffret.envs.layouts > docs/layouts.md"
    )


@pytest.mark.parametrize("game", catalogue())
def test_each_game_says_how_its_actions_are_numbered(game):
    assert "action" in "".join(layouts._action_notes(load(game))).casefold()


def test_a_game_of_ones_own_gets_its_section(pig):
    section = layouts.section(pig)
    assert "0 `roll`, 1 `hold`" in section and "| 2 | `at_risk` |" in section
