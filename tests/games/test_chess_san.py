"""The compiled reader and writer of SAN, beside python-chess."""

import random

import chess
import pytest

from coffret.eval.records import pack, spelled_at_once, unpack
from coffret.games.chess.san import read_line
from coffret.rules import load

GAME = load("chess")
STARTS = [
    chess.STARTING_FEN,
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1",
    "6k1/5ppp/8/8/Q2Q4/8/Q2Q4/1K6 w - - 0 1",
]


def random_line(fen, seed):
    board, rng, moves = chess.Board(fen), random.Random(seed), []
    while len(moves) < 90 and not board.is_game_over() and not board.is_repetition(2):
        moves.append(board.san_and_push(rng.choice(list(board.legal_moves))))
    return moves, board


@pytest.mark.parametrize("fen", STARTS)
def test_random_games_are_read_and_written_as_python_chess_does(fen):
    for seed in range(15):
        moves, board = random_line(fen, seed)
        actions, last = read_line(GAME.start(fen), [move.rstrip("+#") for move in moves])
        assert last.position == board.fen()
        assert spelled_at_once(GAME.start(fen), actions) == tuple(moves)


@pytest.mark.parametrize("fen", STARTS)
def test_whatever_it_reads_the_forgiving_reader_reads_alike(fen):
    rng, state, read = random.Random(0), GAME.start(fen), 0
    legal = [state.notation(action).rstrip("+#") for action in state.legal_actions()]
    for _ in range(3000):
        letters = list(rng.choice(legal))
        at = rng.randrange(len(letters) + 1)
        letters[at : at + rng.randrange(2)] = rng.choice(["", *"abdh1248xNBRQKP=O-é"])
        if actions := read_line(state, ["".join(letters)])[0]:
            assert state.play("".join(letters)) == state.play(*unpack(actions))
            read += 1
    assert read > 50


def test_an_illegal_action_is_not_written():
    start = GAME.start()
    for action in set(range(-1, GAME.num_actions + 1)) - set(start.legal_actions()):
        assert spelled_at_once(start, pack([action])) is None
