import logging
from itertools import islice, product

import pytest

from coffret.eval import match, read_games
from coffret.eval.files import books
from coffret.rules import CoffretError, load

WHITE, BLACK = ([f"{file}{rank}" for file in "abcdefgh"] for rank in (3, 6))
LINES = [f"{first} {second}" for first, second in product(WHITE, BLACK)]


def position_after(line):
    state = load("chess").start()
    for move in line.split():
        state = state.play(move)
    return state.position


SAVED = {
    "tagged.pgn": lambda: "".join(
        f'[Event "?"]\r\n\r\n[White "Zoé"]\r\n\r\n1. {line} {{a\r\n[%clk 0:01]}} *\r\n\r\n'
        for line in LINES
    ),
    "results.pgn": lambda: "\n".join(f"{line} *" for line in LINES),
    "numbered.pgn": lambda: "\n".join(f"1. {line}" for line in LINES),
    "lines.epd": lambda: "# a book\n" + "\n\n".join(map(position_after, LINES)),
}


@pytest.fixture(autouse=True)
def small_is_large(monkeypatch):
    monkeypatch.setattr(books, "WHOLE_BOOK", 20)


def openings(path, games, **settings):
    result = match("chess", ["random"] * 2, games=games, book=path, max_turns=3, **settings)
    return [each.states()[each.opening].position for each in result.records][::2], result


@pytest.mark.parametrize("name", SAVED)
def test_a_large_book_gives_each_opening_once_and_then_starts_again(name, tmp_path):
    (path := tmp_path / name).write_bytes(SAVED[name]().encode("cp1252"))
    found, result = openings(path, 2 * len(LINES) + 4)
    assert result.plan.book.startswith(books.LARGE) and "only 64" in " ".join(result.notes)
    assert sorted(found[:64]) == sorted(map(position_after, LINES)) and found[64:] == found[:2]
    assert openings(path, 6, seed=1)[0] != found[:3]


def test_only_the_openings_that_are_played_are_read(tmp_path, monkeypatch):
    (path := tmp_path / "b.pgn").write_text(SAVED["results.pgn"]())
    read, load_game = [], books.load_game
    monkeypatch.setattr(books, "load_game", lambda *a: read.append(a) or load_game(*a))
    assert len(openings(path, 6)[0]) == 3 and len(read) <= 4


def test_a_run_grows_and_resumes_on_the_same_openings(tmp_path):
    (path := tmp_path / "b.pgn").write_text(SAVED["results.pgn"]())
    openings(path, 4, out=tmp_path / "t.db")
    assert openings(path, 20, out=tmp_path / "t.db", workers=2)[0] == openings(path, 20)[0]
    path.write_text(SAVED["results.pgn"]().replace("a3", "a4"))
    with pytest.raises(CoffretError, match="its openings have changed"):
        openings(path, 20, out=tmp_path / "t.db")


def test_a_run_that_was_begun_on_a_whole_book_goes_on_so(tmp_path, monkeypatch):
    (path := tmp_path / "b.pgn").write_text(SAVED["results.pgn"]())
    with monkeypatch.context() as patch:
        patch.setattr(books, "WHOLE_BOOK", 1000)
        openings(path, 4, out=tmp_path / "t.db")
        expected = openings(path, 10)[0]
    assert openings(path, 10, out=tmp_path / "t.db")[0] == expected


def test_a_bad_opening_is_named_and_passed_over(tmp_path, caplog):
    (path := tmp_path / "b.pgn").write_text(SAVED["results.pgn"]().replace("b3 a6", "b3 a3"))
    with caplog.at_level(logging.WARNING):
        assert len(set(openings(path, 200)[0])) == 63
    assert len(caplog.messages) == 1 and "(line 9): move 1... a3" in caplog.text
    path.write_text("no book *\n" * 500)
    with pytest.raises(CoffretError, match="is not a move"):
        openings(path, 2)


def test_a_large_book_is_never_an_output(tmp_path):
    from coffret.eval import write_games

    (path := tmp_path / "b.pgn").write_text(SAVED["results.pgn"]())
    result = openings(path, 2, out=tmp_path / "t.db")[1]
    with pytest.raises(CoffretError, match="is the opening book"):
        write_games(path, result.records, overwrite=True)
    assert len(list(islice(read_games(path), 100))) == 64
