"""Chess positions scored by a UCI engine, for the `evaluator` learner.

A conversation would take longer than these shallow searches, so all the questions go in one file.
The engine must finish each search before it starts the next, as Stockfish does.
"""

import os
import re
import subprocess
import tempfile
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....agents.external.engine import command
from ....agents.kit import EngineScorer
from ....rules import CoffretError
from ....rules.core.error_messages import quoted
from ..board import LETTERS, NAMES

PATIENCE, PATIENCE_EACH = 60.0, 1.0  # seconds: for the engine to start, and for each position
# The engine must not hear Ctrl-C, which lets the round end. Windows has no sessions, but groups.
_OWN_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
_SYMBOLS = np.frombuffer((LETTERS + LETTERS.lower()).replace(" ", "1").encode(), np.uint8)
_SQUARES = {name.encode(): square for square, name in enumerate(NAMES)}
_EVALUATION = re.compile(rb"Final evaluation[: ]+([-+]?[0-9.]+)?")
_ANSWER = re.compile(rb"score (cp|mate) (-?\d+)|bestmove \S\S(\S\S)(\S?)")


def scorer(engine: str, depth: int) -> EngineScorer:
    _program(engine)  # raises if it cannot be run
    return partial(scores, engine, depth)


def _program(engine: str) -> list[str]:
    try:
        return command("uci", os.path.expandvars(engine), "")
    except CoffretError:
        raise CoffretError(
            f"the engine {quoted(engine)} cannot be run: install it, or give --set engine=PATH"
        ) from None


def fens(states: NDArray[Any]) -> list[bytes]:
    """Without the square for en passant, which the network does not see."""
    black = states["men"][:, 1:] >> np.arange(64) & 1
    ranks = np.full((len(states), 8, 9), ord("/"), np.uint8)
    ranks[:, ::-1, :8] = _SYMBOLS[states["kinds"] + len(LETTERS) * black].reshape(-1, 8, 8)
    ranks[:, -1, -1] = ord("\n")
    empty, kept = ranks == ord("1"), np.ones(ranks.shape, bool)
    kept[..., :8] = ~(empty[..., :8] & empty[..., 1:])  # the last of a gap's squares counts them
    for file in range(1, 8):
        ranks[..., file] += ~kept[..., file - 1] * (ranks[..., file - 1] - ord("0"))
    text = ranks[kept].tobytes()
    rights = [bytes(b"KQkq"[i] for i in range(4) if left >> i & 1) or b"-" for left in range(16)]
    fields = (states[name].tolist() for name in ("turn", "castling", "quiet"))
    return [
        b"%s %c %s - %d 1" % (board, b"wb"[turn], rights[castling], quiet)
        for board, turn, castling, quiet in zip(text.split(), *fields, strict=True)
    ]


def scores(engine: str, depth: int, states: NDArray[Any]) -> NDArray[np.float64]:
    """In centipawns, for the mover. Depth 0 asks for Stockfish's evaluation, without a search."""
    question = b"go depth %d" % depth if depth else b"eval"
    asked = b"".join(b"position fen %s\n%s\n" % (fen, question) for fen in fens(states))
    said = _run(engine, asked, PATIENCE + PATIENCE_EACH * len(states))
    if depth:
        values, targets = _searched(said)
    else:
        values = [100 * float(pawns or "nan") for pawns in _EVALUATION.findall(said)]
    if len(values) != len(states):
        raise CoffretError(
            f"the engine {quoted(engine)} answered {len(values):,} of {len(states):,} positions: "
            "use a UCI engine that takes questions in a queue, such as Stockfish"
        )
    if not depth:
        return np.asarray(values * (1.0 - 2 * states["turn"]), np.float64)  # they are White's
    return np.where(states["kinds"][np.arange(len(states)), targets] == 0, values, np.nan)


def _searched(said: bytes) -> tuple[list[float], list[int]]:
    """Values, and where the best moves land. No evaluation sees a mate, capture or promotion."""
    values, targets, value = [], [], np.nan
    for kind, number, target, promotion in _ANSWER.findall(said):
        if kind:
            value = int(number) if kind == b"cp" else np.nan
        else:
            values.append(np.nan if promotion else value)
            targets.append(_SQUARES.get(target, 0))
            value = np.nan
    return values, targets


def _run(engine: str, asked: bytes, seconds: float) -> bytes:
    with tempfile.TemporaryFile() as questions, tempfile.TemporaryFile() as answers:
        # The last `ucinewgame` waits for the last search, which `quit` would cut short.
        questions.write(b"uci\nisready\n" + asked + b"ucinewgame\nquit\n")
        questions.seek(0)
        try:
            subprocess.run(
                _program(engine),
                stdin=questions, stdout=answers, stderr=subprocess.DEVNULL, timeout=seconds,
                check=False, start_new_session=True, creationflags=_OWN_GROUP,
            )  # fmt: skip
        except (OSError, subprocess.TimeoutExpired) as error:
            cause = getattr(error, "strerror", "it never finished")
            raise CoffretError(
                f"the engine {quoted(engine)} failed ({cause}): give another with --set engine=PATH"
            ) from None
        answers.seek(0)
        return answers.read()
