"""A recipe's keys are public: none may be renamed or removed, and the manual states each."""

import json
from dataclasses import fields
from pathlib import Path
from typing import Literal, get_args, get_origin

import pytest

from coffret.train.evaluation import EvaluationSettings
from coffret.train.learner import ALGORITHMS, learner_named
from coffret.train.recipe import BUDGET, Heading

DOCS = Path(__file__).parents[2] / "docs"
KEYS = {
    "ppo": """channels blocks
        hidden net start shortlist structured mixed opponents fixed_share league_share league_size
        league_every games horizon jobs int8 epochs minibatches margin_weight discount trace
        entropy_bonus
        final_entropy_bonus magnet magnet_lag magnet_noise optimiser learning_rate clip
        value_weight max_gradient""",
    "td": """hidden plain start jobs positions explore noise trace replay recent updates batch
        optimiser learning_rate weight_decay""",
    "zero": """channels blocks hidden net start jobs games moves opening sims candidates
        value_scale noise trace discount mobility symmetries window reuse batch learning_rate
        weight_decay averaging""",
    "evaluator": """hidden scale start jobs searches nodes by_hand opening randomness slips patience
        decisive stride trace engine engine_depth sidelines replay reuse batch learning_rate
        weight_decay""",
    "clone": """data agents held_out symmetries channels blocks hidden net start mixed updates batch
        value_weight learning_rate weight_decay""",
    "Evaluation": "against games times keep_best game agent snapshots",
}
TABLES = {algo: learner_named(algo).Settings for algo in ALGORITHMS}
TABLES["Evaluation"] = EvaluationSettings


def names(cls):
    return [field.name for field in fields(cls)]


def as_documented(field):
    """Its name, its default unless that is empty, and its range."""
    kind = get_args(field.type)[0] if get_origin(field.type) is tuple else field.type
    kind = get_args(kind)[0] if field.default is None else kind
    default = "" if field.default in ("", (), None) else json.dumps(field.default)
    if not get_args(kind):
        return field.name, default, ""
    if get_origin(kind) is Literal:
        return field.name, default, "`, `".join(get_args(kind))
    least, most = get_args(kind)[1].ge, get_args(kind)[1].le
    return field.name, default, f"from {least:,}" if most is None else f"{least:,} to {most:,}"


def test_the_keys_are_those_that_were_released():
    top = ["game", "algo", "seed", "device", "threads", "minutes", "steps"]
    assert [*names(Heading), *BUDGET] == top
    assert {name: names(cls) for name, cls in TABLES.items()} == {
        name: keys.split() for name, keys in KEYS.items()
    }


@pytest.mark.parametrize("name", TABLES)
def test_the_manual_gives_each_default_and_range(name):
    manual = "".join((DOCS / page).read_text("utf-8") for page in ("training.md", "learners.md"))
    section = manual.split(f"\n## {name}\n")[1].split("\n## ")[0]
    rows = [line.split("|")[1:4] for line in section.splitlines() if line.startswith("| `")]
    stated = [tuple(cell.strip(" `") for cell in row) for row in rows]
    assert stated == [as_documented(field) for field in fields(TABLES[name])]
