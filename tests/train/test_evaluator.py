import shutil
import sys
from dataclasses import replace
from pathlib import Path

import chess
import numpy as np
import pytest
import torch

from coffret.agents import make_agent
from coffret.agents.search.alphabeta.nnue import QuantisedNetwork, evaluate
from coffret.agents.search.alphabeta.searcher import features_of
from coffret.games.chess.ai import engine_scores
from coffret.models.catalogue import SHIPPED, shipped_model
from coffret.rules import CoffretError, load
from coffret.rules.core.machine import invoke
from coffret.rules.jit import address, entry_of
from coffret.rules.jit.records import dtype_of, to_bytes
from coffret.train import train
from coffret.train.checkpoint import read_checkpoint, write_checkpoint
from coffret.train.evaluator import LEARNER, selfplay
from coffret.train.evaluator.gradient import CHUNK
from coffret.train.evaluator.network import TorchNetwork
from coffret.train.evaluator.positions import CERTAIN, Job, make_rows
from coffret.train.evaluator.settings import EvaluatorSettings
from coffret.train.learner import Context

SMALL = {"hidden": 16, "jobs": 2, "searches": 300, "nodes": 50, "batch": 128, "replay": 1000}
STOCKFISH = shutil.which("stockfish") or shutil.which("stockfish", path="/usr/games")


def scrambled(game):
    torch.manual_seed(0)
    net = TorchNetwork(features_of(game), hidden=40, scale=2000)
    net.second.data.normal_(0, 0.02)
    net.inherited.data[1:].normal_(0, 0.01)
    net.offsets.data.normal_(0, 0.02)
    return net


def records(*positions):
    states = [load("chess").start(position)._record for position in positions]
    return np.frombuffer(b"".join(map(to_bytes, states)), dtype_of(type(states[0])))


@pytest.mark.parametrize("name", ["chess", "draughts", "checkers", "mill"])
def test_the_search_evaluates_as_torch_does_in_any_order(name):
    game = load(name)
    net = scrambled(game)
    net.turns = net.turns[:1]
    job = Job(
        game, EvaluatorSettings(searches=200, nodes=30), net.model(game), by_hand=False, seed=1
    )
    rows, states = torch.from_numpy(make_rows(job)[0]), selfplay.play(*job)[1]
    network, entry = QuantisedNetwork(job.model, net.feature_set), entry_of(evaluate)

    def values(order):
        return {i: invoke(entry, states[i:].ctypes.data, address(network.record)) for i in order}

    in_order = values(range(len(states)))
    assert in_order == values(np.random.default_rng(0).permutation(len(states)).tolist())
    expected = net.scale * net(rows).detach().atanh().numpy()
    assert np.std(expected - rows[:, -3].numpy()) > 10
    assert np.abs(expected - list(in_order.values())).max() < 5


@pytest.mark.parametrize("name", ["chess", "mill"])
def test_the_compiled_gradient_is_torchs(name):
    net = scrambled(game := load(name))
    job = Job(game, EvaluatorSettings(searches=500, nodes=30), net.model(game), False, seed=1)
    rows = torch.from_numpy(make_rows(job)[0])
    losses = net.loss(rows), torch.nn.functional.mse_loss(net(rows), rows[:, -1] / CERTAIN)
    assert len(rows) > CHUNK and torch.isclose(*losses, rtol=1e-4)
    gradients = [torch.autograd.grad(loss, list(net.parameters())) for loss in losses]
    for compiled, plain in zip(*gradients, strict=True):
        assert (compiled[1:] - plain[1:]).norm() <= 1e-3 * plain.norm()


def test_sidelines_are_calm_positions_off_the_games():
    game = load("chess")
    model, settings = scrambled(game).model(game), EvaluatorSettings(searches=100, nodes=30)
    plain = selfplay.play(game, settings, model, True, 1)[1]
    wider = selfplay.play(game, replace(settings, sidelines=3), model, True, 1)[1]
    fens, played = engine_scores.fens(wider), engine_scores.fens(plain)
    assert fens[: len(played)] == played and len(set(fens)) > 3 * len(played)
    boards = [chess.Board(fen.decode()) for fen in fens]
    assert all(board.is_valid() and not board.is_check() for board in boards)
    with pytest.raises(CoffretError, match="only an engine can label sidelines"):
        LEARNER(Context(game), replace(settings, sidelines=3))


def test_a_chess_position_is_worth_the_same_flipped_or_mirrored():
    game = load("chess")
    network = QuantisedNetwork(scrambled(game).model(game), features_of(game))
    board = chess.Board("r1bq1rk1/pp2bppp/2n1pn2/2pp4/2PP4/1PN1PN2/PB2BPPP/1K1R1Q1R b - - 0 8")
    twins = records(board.fen(), board.mirror().fen(), board.transform(chess.flip_horizontal).fen())
    entry = entry_of(evaluate)
    assert (
        len({invoke(entry, twins[i:].ctypes.data, address(network.record)) for i in range(3)}) == 1
    )


def test_labels_follow_the_material():
    game = load("checkers")
    model = scrambled(game).model(game)
    for trace in (0.0, 1.0):
        settings = EvaluatorSettings(searches=2000, nodes=50, trace=trace)
        rows, games = make_rows(Job(game, settings, model, by_hand=True, seed=0))
        assert games > 10
        assert np.corrcoef(rows[:, -3], rows[:, -1] / CERTAIN)[0, 1] > 0.6


def test_training_lowers_the_error_on_new_games(tmp_path):
    settings = SMALL | {"searches": 2000, "replay": 50_000, "by_hand": 1, "evaluation.games": 0}
    settings |= {"trace": 0, "reuse": 4, "learning_rate": 0.01}
    game = load("draughts")
    report = train(
        game, tmp_path, algo="evaluator", steps=45_000, settings=settings, progress=False
    )
    agent = make_agent(report.agent, game)
    job = Job(
        game, EvaluatorSettings(nodes=50, trace=0), scrambled(game).model(game), True, seed=99
    )
    decisions, states, _ = selfplay.play(*job)
    w = agent._searcher.worker
    learnt = [invoke(w.evaluate, states[i:].ctypes.data, w.network) for i in range(len(states))]

    def error(values):
        return np.mean(np.square(np.tanh(np.divide(values, 150)) - decisions["target"]))

    assert error(learnt) < 0.9 * error(decisions["baseline"])


def test_a_resumed_run_equals_an_unbroken_one(tmp_path):
    def learner(folder):
        torch.manual_seed(0)
        return LEARNER(Context(load("checkers"), folder=folder), EvaluatorSettings(**SMALL))

    unbroken = learner(tmp_path)
    for spent in (0, 0.1, 0.2):
        unbroken.round(spent)
    write_checkpoint(unbroken.state(), tmp_path / "saved")
    copy = shutil.copytree(tmp_path, tmp_path / "copy")
    resumed = learner(copy)
    resumed.restore(read_checkpoint(copy / "saved"))
    assert resumed.round(0.5) == unbroken.round(0.5)
    assert np.array_equal(resumed.export().layers[0].weight, unbroken.export().layers[0].weight)


def test_positions_are_written_as_the_rules_write_them():
    positions = [chess.STARTING_FEN, "r3k2r/8/8/3Pp3/8/8/7p/R3K1NQ b Qk - 12 1"]
    assert [fen.decode() for fen in engine_scores.fens(records(*positions))] == positions


@pytest.mark.skipif(not STOCKFISH, reason="Stockfish is not installed")
def test_an_engine_scores_for_the_mover_and_leaves_out_tactics():
    up_a_rook = "6k1/5pp1/7p/8/8/7P/5PP1/R5K1 {} - -"
    hanging, mate = "4k3/p7/8/3q4/8/2N5/P7/4K3 w - -", "6k1/5ppp/8/8/8/8/8/R5K1 w - -"
    states = records(up_a_rook.format("w"), hanging, mate, up_a_rook.format("b"))
    scores = engine_scores.scores(STOCKFISH, 2, states)
    assert scores[3] < -300 < 300 < scores[0]
    assert np.isnan(scores[1:3]).all()
    static = engine_scores.scores(STOCKFISH, 0, states)
    assert static[3] < -300 < 300 < static[0]


def test_a_program_that_is_no_engine_is_named():
    with pytest.raises(CoffretError, match="answered 0 of 1"):
        engine_scores.scores(sys.executable, 1, records(chess.STARTING_FEN))


@pytest.mark.parametrize(
    ("game", "engine", "cause"),
    [
        ("ludo", "", "--algo ppo"),
        ("mill", "stockfish", "leave out engine"),
        ("chess", "no-such-engine", "engine=PATH"),
    ],
)
def test_mistakes_are_explained(game, engine, cause, tmp_path):
    with pytest.raises(CoffretError, match=cause):
        train(game, tmp_path, algo="evaluator", settings={"engine": engine}, progress=False)


def test_it_starts_from_a_model_and_may_widen_it():
    game, path = load("mill"), str(SHIPPED / "mill")
    settings = EvaluatorSettings(start=path, hidden=416, scale=90, replay=1000)
    begun, shipped = LEARNER(Context(game), settings).export(), shipped_model(game)
    assert begun.sizes[1] == 416 > shipped.sizes[1]
    states = selfplay.play(game, EvaluatorSettings(searches=50, nodes=30), shipped, False, 1)[1]
    networks = [QuantisedNetwork(model, features_of(game)) for model in (begun, shipped)]
    for i in range(len(states)):
        at = states[i:].ctypes.data
        ours, theirs = (invoke(entry_of(evaluate), at, address(each.record)) for each in networks)
        assert abs(ours - theirs) <= 1
    policy = str(Path(__file__).parents[1] / "models" / "mill-v1.safetensors")
    with pytest.raises(CoffretError, match="cannot start from"):
        LEARNER(Context(game), replace(settings, start=policy))
