"""Games speak English; `say` puts their words into French.

A `fr.toml` beside a game, and beside each class that it inherits from, pairs English with French:

    "checkmate" = "échec et mat"
    "{who} rolls {dice}" = "{who} : {dice} aux dés"

What a blank stands for is translated in turn, and a blank named `n` or `m` is a number. A text that
matches nothing is tried piece by piece, between its punctuation. Numbers and notation need no
entry, and an entry in small letters also serves with a capital.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .errors import CoffretError, unknown

if TYPE_CHECKING:
    from .contract import Rules
    from .game import Game

LANGUAGES = ("en", "fr")
LONGEST = 400  # characters in a line; matching tries many splits, so longer ones go comma by comma
_BLANK = re.compile(r"\{(\w+)\}")
_NUMBER = re.compile(r"[-+−]?[0-9]+(?:\.[0-9]+)?")
_WORD = re.compile(r"(?<![^\W_])(?:[a-zà-ÿ]{2,}|[A-Z][a-zà-ÿ]{2,})(?![^\W_])")
# The loosest joints first, each with its French spacing.
_JOINTS = {
    ". ": ". ", "! ": "\u202f! ", "; ": "\u202f; ", ": ": "\u00a0: ", " · ": " · ", ", ": ", ",
}  # fmt: skip


def require_language(language: str) -> None:
    if language not in LANGUAGES:
        raise CoffretError(unknown("language", language, LANGUAGES))


def say(game: Game, text: str, language: str) -> str:
    """Any of a game's words in a language. A line that has no translation stays in English."""
    require_language(language)
    if language == "en" or not text:
        return text
    book = _phrasebook(game)
    return "\n".join(book.french(line) or line for line in text.split("\n"))


def untranslated(game: Game, text: str) -> list[str]:
    """The lines that `say` would leave in English."""
    return [line for line in text.split("\n") if _phrasebook(game).french(line) is None]


class Phrasebook:
    def __init__(self, rules: Rules[Any], entries: dict[str, str]) -> None:
        self._rules, self._entries = rules, entries
        # Each is text, blank, text... Those with the most text of their own are tried first.
        patterns = [(_BLANK.split(key), value) for key, value in entries.items() if "{" in key]
        self._patterns = sorted(patterns, key=lambda pattern: -len("".join(pattern[0][::2])))
        self.french = lru_cache(maxsize=8192)(self._french)

    def _french(self, text: str) -> str | None:
        if text != (bare := text.strip()):
            found = self.french(bare)
            return None if found is None else text.replace(bare, found, 1)
        if text in self._entries:
            return self._entries[text]
        if not _WORD.search(text):
            words = [self._entries.get(word, word) for word in text.split(" ")]
            return self._rules.in_language(" ".join(words), "fr")
        if len(text) > LONGEST:
            items = [len(item) <= LONGEST and self.french(item) for item in text.split(", ")]
            return ", ".join(map(str, items)) if all(items) else None
        found = self._whole(text)
        if found is None and text[0].isupper():
            found = self._whole(text[0].lower() + text[1:])
            found = found and found[0].upper() + found[1:]
        return self._piecemeal(text) if found is None else found

    def _whole(self, text: str) -> str | None:
        if text in self._entries:
            return self._entries[text]
        for parts, french in self._patterns:
            if text.startswith(parts[0]) and text.endswith(parts[-1]):
                for blanks in self._fillings(text[len(parts[0]) :], parts[1:]):
                    return _filled(french, blanks)
        return None

    def _fillings(self, text: str, parts: list[str]) -> Iterator[dict[str, str]]:
        """Each way to read the text as blank, text, blank, text... with its blanks in French."""
        name, fixed, *rest = parts
        for end in range(1, len(text) + 1) if rest else [len(text) - len(fixed)]:
            if end < 1 or not text.startswith(fixed, end):
                continue
            if name in ("n", "m") and not _NUMBER.fullmatch(text[:end]):
                continue
            if (filling := self.french(text[:end])) is not None:
                for later in self._fillings(text[end + len(fixed) :], rest) if rest else [{}]:
                    yield {name: filling, **later}

    def _piecemeal(self, text: str) -> str | None:
        for joint, french in _JOINTS.items():
            for found in re.finditer(re.escape(joint), text):
                first = self.french(text[: found.start()])
                if first is not None and (rest := self.french(text[found.end() :])) is not None:
                    return first + french + rest
        return None


def _filled(pattern: str, blanks: dict[str, str]) -> str:
    """Unlike `str.format`, it lets a stray brace stand."""
    return _BLANK.sub(lambda blank: blanks[blank[1]], pattern)


@lru_cache(maxsize=256)
def _phrasebook(game: Game) -> Phrasebook:
    from ..registry import entry_of_game

    entries: dict[str, str] = {}
    for cls in reversed(type(game._rules).__mro__):
        if source := getattr(sys.modules.get(cls.__module__), "__file__", None):
            entries |= _read(Path(source).with_name("fr.toml"))
    entry = entry_of_game(game)
    entries[game.title] = entry.french if entry else entries.get(game.title, game.title)
    return Phrasebook(game._rules, entries)


@cache
def _read(path: Path) -> dict[str, str]:
    import tomllib

    try:
        entries = tomllib.loads(path.read_text("utf-8-sig")) if path.is_file() else {}
    except (OSError, ValueError) as error:
        raise CoffretError(f"{path} must be TOML, saved as UTF-8: {error}") from None
    for english, french in entries.items():
        if not isinstance(french, str):
            raise CoffretError(f'{path}: write {english!r} as "English" = "French", in quotes')
        blanks = set(_BLANK.findall(english))
        if _BLANK.fullmatch(english) or not blanks >= set(_BLANK.findall(french)):
            raise CoffretError(f"{path}: {english!r} needs words, and every blank of its French")
    return entries
