"""Other programs' files, where they lie beside the checkout. The counts are from their notes."""

from collections import Counter
from pathlib import Path

import pytest

from coffret.eval import read_book, read_games, write_games
from coffret.eval.records import unpack
from coffret.rules import CoffretError

FILES = Path(__file__).parents[4] / "shared" / "files"
pytestmark = pytest.mark.skipif(not FILES.is_dir(), reason="the real files are absent")

GAMES = {
    "mat/gnubg-7pt.mat": (1, "backgammon:target=7", None),
    "pdn/OCA_2.0.pdn": (43, "checkers", None),
    "pdn/beginner.pdn": (58, "checkers", 0),
    "pdn/fen.pdn": (3, "draughts", 0),
    "pdn/nk-ronde-02.pdn": (7, "draughts", None),
    "pdn/nonconforming-delfts.pdn": (2, "draughts", None),
    "pdn/tricks-traps-and-shots.pdn": (91, "checkers", None),
    "pdn/windragon.pdn": (1, "draughts", None),
    "pdn/wk2003.pdn": (23, "draughts", None),
    "pgn/anastasian-lewis.pgn": (1, "chess", 84),
    "pgn/annotated.pgn": (1, "chess", 5),
    "pgn/chessbase-empty-line.pgn": (1, "chess", 134),
    "pgn/fastchess-openings.pgn": (5, "chess", 80),
    "pgn/kasparov-deep-blue-1997.pgn": (6, "chess", 519),
    "pgn/stockfish-learning.pgn": (1, "chess", 154),
    "pgn/uci-moves.pgn": (1, "chess", 113),
    "pgn/utf8-bom.pgn": (2, "chess", 0),
}
BOOKS = {"bratko-kopec": 24, "fastchess-openings": 100, "fastchess-test": 3, "wacnew": 300}
REFUSED = {
    "pdn/mrcd2006.pdn": "Russian",
    "pgn/cutechess-fischerrandom.pgn": "Chess960",
    "pgn/saturs-jannlee-zh-lichess.pgn": "Crazyhouse",
}


@pytest.mark.parametrize("name", GAMES)
def test_it_loads_and_survives_being_written(name, tmp_path):
    records, (count, last_game, plies) = list(read_games(FILES / name)), GAMES[name]
    assert (len(records), records[-1].game) == (count, last_game)
    assert plies in (None, sum(len(record.moves) for record in records))
    for copy in tmp_path / name, tmp_path / "copy.jsonl":
        write_games(copy, records[:5])
        assert list(read_games(copy)) == records[:5]


def test_a_large_annotated_collection():
    records = list(read_games(FILES / "pgn/dortmund.pgn"))
    packed = [vars(record)["moves"] for record in records]  # spelling them would take long
    assert sum(len(unpack(moves)) for moves in packed) == 27_742
    assert Counter(each.places for each in records) == {(1, 2): 149, (1, 1): 140, (2, 1): 58}
    assert records[0].agents[1] == "Van Nüss, Alfred"


def test_a_match_keeps_its_score():
    assert next(read_games(FILES / "mat/gnubg-7pt.mat")).scores == (9, 2)


@pytest.mark.parametrize("name", BOOKS)
def test_a_book_loads(name):
    assert len(read_book(FILES / f"epd/{name}.epd", "chess")) == BOOKS[name]


@pytest.mark.parametrize("name", REFUSED)
def test_another_variant_is_refused_by_name(name):
    with pytest.raises(CoffretError, match=f"game 1 .*does not play.*{REFUSED[name]}"):
        list(read_games(FILES / name))
