import json
import shutil
from pathlib import Path

import pytest

from coffret.eval.referee.seeds import next_chance
from coffret.play.errors import CannotSave, Conflict, Damaged, Missing
from coffret.play.live_game import LiveGame
from coffret.play.saves.folder import SaveFolder
from coffret.rules import CHANCE, CoffretError, catalogue, load

SAMPLE = Path(__file__).with_name("format-1.json")
NAME = "0123456789ab"


@pytest.fixture
def saves(tmp_path):
    shutil.copy(SAMPLE, tmp_path / f"{NAME}.json")
    return SaveFolder(tmp_path)


def edit(saves, **changes):
    saves.path(NAME).write_text(json.dumps(json.loads(SAMPLE.read_text()) | changes))


def test_the_first_format_opens_with_the_same_dice(saves):
    live = saves.open(NAME).live
    throws = [step for step in live.steps if step.before.mover == CHANCE]
    assert live.game.name == "backgammon" and live.waiting and len(throws) >= 3
    assert all(next_chance(step.before, live.seed) == step.action for step in throws)


@pytest.mark.parametrize("name", catalogue())
def test_every_game_resumes_as_it_stood(saves, name):
    game = load(name)
    save = saves.new(live := LiveGame(game, ["human"] * game.players, 3))
    while len(live.choices) < 25 and not live.outcome:
        if live.waiting:
            live.play(int(live.rng(0).choice(live.state.legal_actions())))
        else:
            live.advance()
    save.write()
    if live.can_undo:
        live.undo()
        live.play(live.state.legal_actions()[0])
    save.write()
    again = saves.open(save.name).live
    assert (again.state, again.choices, again.seed) == (live.state, live.choices, 3)


def opened(saves, sample, **changes):
    plain = json.loads(SAMPLE.with_name(sample).read_text())
    saves.path(NAME).write_text(json.dumps(plain | changes))
    return saves.open(NAME)


def test_a_straight_that_was_only_returned_stays_so_in_its_save(saves):
    save = opened(saves, "format-1-roulette.json")
    save.write()
    for live in (save.live, saves.open(NAME).live):
        assert live.state.position.startswith("spins=2 last=33 turn=1 purses=100,99 bets1=red:3")
        assert live.choices == [0, 8, 9, 12]


def test_a_straight_that_is_still_on_the_cloth_of_an_old_save_pays_35(saves):
    moves = ["33"] * 4 + ["done", "even", "done", "0", "prison 33", "done", "done"]
    live = opened(saves, "format-1-roulette.json", moves=moves, choices=[0]).live
    live.advance()
    assert live.state.scores() == [100 + 4 * 35, 99]


def test_the_second_format_opens(saves):
    live = opened(saves, "format-2.json").live
    assert live.state.position == "spins=1 last=32 turn=1 purses=9497,10500 bets1=red:2010"
    live.undo()
    assert live.state.position.endswith("bets1=red:2000")


def test_a_pile_of_chips_is_one_move_however_it_was_built(saves):
    save = saves.new(live := LiveGame(load("roulette:chips=10000"), ["human"] * 2, 1))
    for text in ("900 red", "100 red, 2 17", "50 17", None, "odd, done"):
        live.undo() if text is None else live.play(text)
        save.write()
        again = saves.open(save.name).live
        assert (again.state, again.choices) == (live.state, live.choices)
    assert json.loads(saves.read(save.name))["moves"] == [["red", 1000], ["17", 2], "odd", "done"]


@pytest.mark.parametrize(("limit", "size"), [("MAX_MOVES", 13), ("MAX_BYTES", 640)])
def test_what_would_not_open_is_not_written(saves, monkeypatch, limit, size):
    monkeypatch.setattr(f"coffret.play.saves.data.{limit}", size)
    live = (save := saves.open(NAME)).live
    with pytest.raises(CannotSave, match=f"at most {size}"):
        while True:
            save.write()
            kept = live.state
            live.extend_to(kept.play(kept.legal_actions()[0]))
    assert saves.open(NAME).live.state == kept


def test_the_server_asks_and_saves_once_for_a_pile_of_chips(client):
    options = {"players": 3, "chips": 10_000, "zero": "half"}  # so that a zero asks nothing
    table = client.sit("roulette", "human", "casual", "casual", **options)
    before = client.tell(table, "move", actions=[157])["revision"]
    frame = client.settle(table)
    assert frame["steps"] == 1004 and frame["revision"] - before <= 3


def test_of_two_programs_only_the_first_plays(saves):
    first, second = saves.open(NAME), SaveFolder(saves.folder).open(NAME)
    first.live.play(first.live.state.legal_actions()[0])
    second.live.play(second.live.state.legal_actions()[-1])
    first.write()
    with pytest.raises(Conflict):
        second.write()
    assert saves.open(NAME).live.state == first.live.state


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b"\xff\x00",
        b"[" * 100_000,
        SAMPLE.read_bytes() + b" " * 32_000_000,
        SAMPLE.read_bytes()[:120],
        {"moves": ["9-9"] * 20},
        {"moves": [1]},
        {"moves": [["6-1", 1_000_001]]},
        {"moves": [["6-1", 0]]},
        {"moves": [["6-1"]]},
        {"moves": ["6-1", "6/5 8/2"], "choices": []},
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
        saves.path(NAME).write_bytes(damage)
    else:
        edit(saves, **damage)
    content = saves.path(NAME).read_bytes()
    with pytest.raises(Damaged, match="set aside as"):
        saves.open(NAME)
    ((aside, _),) = saves.damaged
    assert aside.read_bytes() == content and saves.listing() == []


@pytest.mark.parametrize("text", ['{"name": "mine"}', "// Settings\n{}"])
def test_another_programs_file_is_left_alone(saves, text):
    saves.path("package").write_text(text)
    assert [listed.name for listed in saves.listing()] == [NAME]
    assert saves.path("package").exists() and not saves.damaged


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_survives_an_editor(saves, encoding):
    expected = saves.open(NAME).live.state
    text = json.dumps(json.loads(SAMPLE.read_text()), indent=2)
    saves.path(NAME).write_text(text, encoding, newline="\r\n")
    assert saves.open(NAME).live.state == expected


@pytest.mark.parametrize("change", [{"format": 3}, {"version": 99}])
def test_a_later_versions_save_is_left_alone(saves, change):
    edit(saves, **change)
    with pytest.raises(CoffretError, match="upgrade"):
        saves.open(NAME)
    assert saves.path(NAME).exists()


def test_a_save_runs_only_what_the_command_line_named(saves, tmp_path):
    (code := tmp_path / "code.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    for agent in (f"py:{code}:Agent", f"UCI:cmd={code}", f"policy:path={code}", "gnubg"):
        edit(saves, seats=["human", agent])
        with pytest.raises(CoffretError, match="name that agent"):
            saves.open(NAME)
        assert saves.open(NAME, agents=[agent]).live.specs[1] == agent
    edit(saves, game=f" PY:{code}:Game")
    with pytest.raises(CoffretError, match="name that game"):
        saves.open(NAME)
    assert len(saves.listing()) == 1 and not (tmp_path / "ran").exists()


def test_a_name_is_never_a_path(saves):
    with pytest.raises(Missing):
        saves.open(f"../{saves.folder.name}/{NAME}")
