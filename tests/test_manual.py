"""The manual's Python examples run, its commands parse, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
import typer

from coffret.cli.app import application

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
CARDS = sorted(ROOT.glob("models/shipped/*/card.md"))
QUOTES_SOURCE = "layouts.md"
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
SHORTER = {"minutes=2": "steps=500", ".learn(2048)": ""}  # envs/ and examples/ test the learning


def blocks(page, *languages):
    return [code for kind, code in BLOCK.findall(page.read_text("utf-8")) if kind in languages]


def commands(page):
    lines = "".join(blocks(page, "", "sh")).replace("\\\n", " ").splitlines()
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("coffret ")]


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


@each([page for page in PAGES if blocks(page, "python") and page.name != QUOTES_SOURCE])
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    shutil.copy(ROOT / "tests/eval/files/samples/game.pgn", tmp_path / "club.pgn")
    shutil.copy(ROOT / "tests/eval/files/samples/book.epd", tmp_path)
    monkeypatch.chdir(tmp_path)
    names = {}
    for code in blocks(page, "python"):
        for long, short in SHORTER.items():
            code = code.replace(long, short)
        exec(compile(code, str(page), "exec"), names)
    assert len(names) > 1


@each([page for page in PAGES if commands(page)])
def test_the_commands_parse(page):
    known = typer.main.get_command(application("")).commands
    for name, *arguments in commands(page):
        arguments = ["1" if word == "SEED" else word for word in arguments]
        assert known[name].make_context(name, arguments).args == []


@each(PAGES + CARDS)
def test_the_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text("utf-8"))
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
