"""The syntax that PGN and PDN share: tags, then moves among comments and variations.

python-chess's own reader skips words that it does not know, and so misreads a game silently.
"""

import re
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ...rules.core.errors import quoted
from ..printable import one_line
from .format import MAX_MOVES, TOO_MANY_MOVES
from .text import Lines

MAX_TAGS = 500
TAG = re.compile(r'\[\s*+(?P<name>\w[\w +#=:-]*+)\s*+"(?P<value>(?:\\.|[^"\\])*+)"\s*+\]')
_LOOSE_TAG = re.compile(
    r'\[\s*+(?P<name>\w++)\s*+["“](?P<value>.*?)["”]\s?\]'
)  # bare quotes inside
_TOKEN = re.compile(
    r"""\s*+(?:
        (?P<sign>[][{}();])
      | \$[0-9]++ | [0-9]*+\s?[.…]++
      | (?P<word>
            [0-9½]++(?:/2)?(?:\s{0,3}[-–x×:]\s{0,3}[0-9½]++(?:/2)?)++[!?*+\#]*+
          | [^][\s{}();$]++ | \$
        )
    )""",
    re.VERBOSE,
)
_REMARK = re.compile(r"[0-9]+|(?!--$|\*$|@@@@$)[\W_]+|e\.?p\.?|T?N")  # numbers and glyphs
_NEXT_GAME = re.compile(r'\s*\[Event\s+"')
_FIRST_MOVE = re.compile(r"\s*+0?1\s?\.(?!\s*+[.…])")  # not the second side's `1...`


@dataclass
class Entry:
    """One game's text."""

    line: int = 0
    tags: dict[str, str] = field(default_factory=dict)
    moves: list[str] = field(default_factory=list)
    result: str | None = None
    problem: str | None = None
    numbered: bool = False  # whether its moves began on a line that began with `1.`

    def tag(self, name: str) -> str:
        """Whatever its case; empty if absent."""
        found = (value for key, value in self.tags.items() if key.casefold() == name.casefold())
        return next(found, "")


def entries(lines: Lines, is_result: Callable[[str], bool]) -> Iterator[Entry]:
    scanner = _Scanner(is_result)
    for number, text in lines:
        yield from scanner.scan(number, text)
    yield from scanner.finish()


class _Scanner:
    def __init__(self, is_result: Callable[[str], bool]) -> None:
        self._is_result, self._entry = is_result, Entry()
        self._line = self._last_tag = 0
        self._comment = 0  # the line where an open one began
        self._variation, self._depth = 0, 0

    def scan(self, number: int, text: str) -> Iterator[Entry]:
        self._line, at = number, 0
        if self._comment and _NEXT_GAME.match(text) and "}" not in text:
            yield from self.finish()
        if not self._comment and text.startswith("%"):
            return
        if not (self._comment or self._depth) and _FIRST_MOVE.match(text):
            if self._entry.numbered and self._entry.moves:  # a list of openings has no results
                yield from self.finish()
            self._entry.numbered = not self._entry.moves
        while True:
            if self._comment:
                if not (at := text.find("}", at) + 1):
                    return
                self._comment = 0
            if not (token := _TOKEN.match(text, at)) or token["sign"] == ";":
                return
            at = token.end()
            if token["sign"] == "[":
                tag = TAG.match(text, at - 1) or _LOOSE_TAG.match(text, at - 1)
                yield from self._tag(tag, text[at - 1 : at + 60])
                at = tag.end() if tag else len(text)
            elif token["sign"]:
                self._sign(token["sign"])
            elif token["word"] and not self._depth:
                yield from self._word("".join(token["word"].split()).replace("–", "-"))

    def finish(self) -> Iterator[Entry]:
        if self._comment:
            self._complain(f"the comment that begins on line {self._comment} has no closing }}")
        if self._depth:
            self._complain(f"the variation that begins on line {self._variation} has no closing )")
        entry, self._entry, self._comment, self._depth = self._entry, Entry(), 0, 0
        if entry.line:
            yield entry

    def _begun(self) -> Entry:
        self._entry.line = self._entry.line or self._line
        return self._entry

    def _complain(self, problem: str) -> None:
        self._begun().problem = self._entry.problem or problem

    def _tag(self, tag: re.Match[str] | None, text: str) -> Iterator[Entry]:
        if tag is None:
            self._complain(f'line {self._line} has {quoted(text)}: write a tag as [Name "value"]')
            return
        name, apart = tag["name"].strip(), self._line > self._last_tag + 1
        if self._entry.moves or self._depth or (apart and name in self._entry.tags):
            yield from self.finish()
        self._last_tag = self._line
        if len(self._begun().tags) < MAX_TAGS:
            self._entry.tags[name] = unescaped(tag["value"])
        else:
            self._complain(f"a game may have at most {MAX_TAGS} tags")

    def _sign(self, sign: str) -> None:
        if sign == "{":
            self._comment = self._line
        elif sign == "(":
            self._variation = self._variation if self._depth else self._line
            self._depth += 1
        elif sign == ")" and self._depth:
            self._depth -= 1
        else:
            self._complain(f"the {sign} on line {self._line} closes nothing")

    def _word(self, word: str) -> Iterator[Entry]:
        if word == "*" or self._is_result(word):
            self._begun().result = word
            yield from self.finish()
        elif word == "0000" or not _REMARK.fullmatch(word):
            if len(self._begun().moves) < MAX_MOVES:
                self._entry.moves.append(word.rstrip(","))
            else:
                self._complain(TOO_MANY_MOVES)


def unescaped(value: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", value).strip()


def tag_lines(tags: Mapping[str, str], lead: str = "") -> str:
    lines = []
    for name, value in tags.items():
        escaped = one_line(value).replace("\\", "\\\\").replace('"', '\\"')
        lines.append(f'{lead}[{name} "{escaped}"]\n')
    return "".join(lines)


def paragraph(moves: Sequence[str], first_ply: int, opening: int, comment: str, result: str) -> str:
    """Numbered moves, of which the first `opening` were imposed. Ply 0 is the first side's 1."""
    words: list[str] = []
    for ply, move in enumerate(moves, first_ply):
        dots = "." if ply % 2 == 0 else "..." if ply - first_ply in (0, opening) else ""
        words.append(f"{ply // 2 + 1}{dots}\xa0{move}" if dots else move)
        if ply + 1 - first_ply == opening:
            words.append("{end\xa0of\xa0opening}")
    if comment:  # nothing in it may close it, or pass for a tag or an escape
        words.append("{" + one_line(comment).translate(str.maketrans("{}[]%", "()() ")) + "}")
    text = textwrap.fill(" ".join([*words, result]), 79, break_on_hyphens=False)
    return text.replace("\xa0", " ") + "\n"
