import json
import shutil
from pathlib import Path

import pytest

from coffret.eval.seeds import next_chance
from coffret.play.saved import Damaged
from coffret.play.saves import Conflict, Missing, Saves
from coffret.play.sitting import Sitting
from coffret.rules import CHANCE, CoffretError, catalogue, load

SAMPLE = Path(__file__).with_name("format-1.json")


@pytest.fixture
def saves(tmp_path):
    shutil.copy(SAMPLE, tmp_path / "sample.json")
    return Saves(tmp_path)


def edit(saves, **changes):
    saves.path("sample").write_text(json.dumps(json.loads(SAMPLE.read_text()) | changes))


def test_the_first_format_opens_with_the_same_dice(saves):
    sitting = saves.open("sample").sitting
    throws = [step for step in sitting.steps if step.before.mover == CHANCE]
    assert sitting.game.name == "backgammon" and sitting.waiting and len(throws) >= 3
    assert all(next_chance(step.before, sitting.seed) == step.action for step in throws)


@pytest.mark.parametrize("name", catalogue())
def test_every_game_resumes_as_it_stood(saves, name):
    game = load(name)
    save = saves.new(sitting := Sitting(game, ["human"] * game.players, 3))
    while len(sitting.choices) < 25 and not sitting.outcome:
        if sitting.waiting:
            sitting.play(int(sitting.rng(0).choice(sitting.state.legal_actions())))
        else:
            sitting.advance()
    save.keep()
    sitting.undo()
    sitting.play(sitting.state.legal_actions()[0])
    save.keep()
    again = saves.open(save.name).sitting
    assert (again.state, again.choices, again.seed) == (sitting.state, sitting.choices, 3)


def test_of_two_programs_only_the_first_plays(saves):
    first, second = saves.open("sample"), Saves(saves.folder).open("sample")
    first.sitting.play(first.sitting.state.legal_actions()[0])
    second.sitting.play(second.sitting.state.legal_actions()[-1])
    first.keep()
    with pytest.raises(Conflict):
        second.keep()
    assert saves.open("sample").sitting.state == first.sitting.state


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b"\xff\x00",
        b"[" * 100_000,
        b" " * 5_000_000,
        SAMPLE.read_bytes()[:120],
        {"moves": ["9-9"] * 20},
        {"moves": [1]},
        {"seed": "-1"},
        {"game": "jacquet"},
        {"position": "nonsense"},
        {"seats": ["human"]},
        {"resigned": [1]},
        {"choices": [0]},
        {"choices": [9999]},
    ],
    ids=lambda damage: str(damage)[:20],
)
def test_a_damaged_save_is_reported_and_set_aside(saves, damage):
    if isinstance(damage, bytes):
        saves.path("sample").write_bytes(damage)
    else:
        edit(saves, **damage)
    content = saves.path("sample").read_bytes()
    with pytest.raises(Damaged, match="set aside as"):
        saves.open("sample")
    ((aside, _),) = saves.notices
    assert aside.read_bytes() == content and saves.listing() == []


def test_another_programs_file_is_left_alone(saves):
    saves.path("package").write_text('{"name": "mine"}')
    assert [listed.name for listed in saves.listing()] == ["sample"]
    assert saves.path("package").exists() and not saves.notices


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_survives_an_editor(saves, encoding):
    expected = saves.open("sample").sitting.state
    text = json.dumps(json.loads(SAMPLE.read_text()), indent=2)
    saves.path("sample").write_text(text, encoding, newline="\r\n")
    assert saves.open("sample").sitting.state == expected


@pytest.mark.parametrize("change", [{"format": 2}, {"version": 99}])
def test_a_later_versions_save_is_left_alone(saves, change):
    edit(saves, **change)
    with pytest.raises(CoffretError, match="upgrade"):
        saves.open("sample")
    assert saves.path("sample").exists()


def test_a_save_runs_only_what_the_command_line_named(saves, tmp_path):
    (code := tmp_path / "code.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    for agent in (f"py:{code}:Agent", f"UCI:cmd={code}", f"policy:path={code}", "gnubg"):
        edit(saves, seats=["human", agent])
        with pytest.raises(CoffretError, match="name that agent"):
            saves.open("sample")
        assert saves.open("sample", agents=[agent]).sitting.specs[1] == agent
    edit(saves, game=f" PY:{code}:Game")
    with pytest.raises(CoffretError, match="name that game"):
        saves.open("sample")
    assert len(saves.listing()) == 1 and not (tmp_path / "ran").exists()


def test_a_name_is_never_a_path(saves):
    with pytest.raises(Missing):
        saves.open(f"../{saves.folder.name}/sample")
