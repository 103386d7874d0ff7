"""Seeded damage to each kind of spec and file gives a result or one clear line, never a crash.

Positions and moves are tried in rules/test_damaged_text.py, and game files in eval/files/.
"""

import random
from pathlib import Path

import chess
import pytest

from coffret.agents import make_agent
from coffret.eval import read_results
from coffret.eval.contests.settings import entrants_of, make_plan, read_settings
from coffret.eval.plan import read_format
from coffret.games.chess.uci_commands import Go, board_of, state_of
from coffret.models.file import read_model
from coffret.play.saves.data import SaveData
from coffret.rules import CoffretError, load
from coffret.train.recipe import make_recipe

TESTS = Path(__file__).parent
ODDITIES = [
    b"-1", b"0", b"1e999", b"nan", b"true", b"null", b"[]", b"{}", b"[[1]]", b"1.5", b'"', b"'",
    b",", b":", b"=", b"\\", "é".encode(), "²".encode(), b"9" * 5000, b"\0", b"\n", b" ",
    b"\xff", b"",
]  # fmt: skip
CUP = b"""game = "mill:flying=false"
agents = ["heuristic", "random,name=Ann", "random"]
format = "swiss"
games = 30
rounds = 2
seed = 1
clock = "1:30+2"
max_turns = 90
"""
RECIPE = b"""game = "ludo:players=3"
minutes = 5
threads = 1
[settings]
hidden = [64, 32]
learning_rate = 1e-3
[evaluation]
against = ["random"]
games = 10
"""


def edited(content, rng):
    for _ in range(rng.randint(1, 2)):
        at, other = rng.randrange(len(content) + 1), rng.randrange(len(content) + 1)
        extra = rng.choice([rng.choice(ODDITIES), content[other : other + rng.randrange(6)]])
        content = content[:at] + extra + content[at + rng.randrange(5) :]
    return content


def overwritten(content, rng):
    """Of the same length, so that a binary file's frame survives. Zeros are mostly padding."""
    damaged = bytearray(content)
    while not damaged[at := rng.randrange(len(content) if rng.random() < 0.5 else 600)]:
        pass
    damaged[at] = rng.choice([rng.randrange(256), *b'0-9"[,'])
    return bytes(damaged)


def survives(read, content, damage=edited, tries=400):
    read(content)
    rng, refused = random.Random(0), 0
    for _ in range(tries):
        try:
            read(damage(content, rng))
        except CoffretError as error:
            assert "\n" not in str(error) and len(str(error)) < 1000
            refused += 1
    return refused > tries // 10


def as_text(read):
    return lambda content: read(content.decode(errors="replace"))


@pytest.fixture
def as_file(tmp_path):
    def wrap(read):
        def from_file(content):
            (tmp_path / "file").write_bytes(content)
            read(tmp_path / "file")

        return from_file

    return wrap


@pytest.mark.parametrize("spec", [b"ludo:players=3,goal_jumps=false", b"backgammon:target='5'"])
def test_game_specs(spec):
    assert survives(as_text(load), spec)


@pytest.mark.parametrize(
    "spec",
    [b"minimax:depth=2,noise=30,name='a, b'", b"mcts:sims=20,seconds=0.5", b"heuristic:noise=1.5"],
)
def test_agent_specs(spec):
    assert survives(as_text(lambda text: make_agent(text, "mill")), spec)


def test_tournament_files(as_file):
    def read(path):
        given = read_settings(path)
        given["format"] = read_format(given.get("format", "round-robin"))
        make_plan(load(given["game"]), entrants_of(given.get("agents"), True), given)

    assert survives(as_file(read), CUP)


def test_recipes(as_file):
    assert survives(as_file(lambda path: make_recipe(path, {}, {})), RECIPE)


def test_saves():
    def read(content):
        saved = SaveData.from_bytes(content)
        saved.restore(saved.loaded_game())

    assert survives(read, (TESTS / "play" / "format-1.json").read_bytes())


def test_models(as_file):
    content = (TESTS / "models" / "mill-v1.safetensors").read_bytes()
    assert survives(as_file(lambda path: read_model(path, load("mill"))), content, overwritten)


def test_results(as_file):
    def read(path):
        for record in read_results(path).records:
            record.replay()

    content = (TESTS / "eval" / "format-1.db").read_bytes()
    assert survives(as_file(read), content, overwritten, tries=200)


def test_uci_commands():
    def read(text):
        Go.read(text.split(), chess.Board(), 0.03)
        state_of(board_of(text.partition(" go ")[0].split()))

    order = f"fen {chess.STARTING_FEN} moves e2e4 e7e5 go wtime 900 winc 10 movestogo 3 mate 2"
    assert survives(as_text(read), order.encode())


@pytest.mark.parametrize(
    ("pasted", "way"),
    [('```toml\ngame = "mill"\n```', "``` on line 1"), ("seed = 1\ngames\xa0= 2", "line 2 has a")],
)
def test_what_is_pasted_along_with_toml_is_named(tmp_path, pasted, way):
    (tmp_path / "cup.toml").write_text(pasted, "utf-8")
    with pytest.raises(CoffretError, match=way):
        read_settings(tmp_path / "cup.toml")
