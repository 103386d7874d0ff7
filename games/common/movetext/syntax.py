"""The syntax that PGN and PDN share: tags, then moves among comments and variations.

python-chess's own reader skips words that it does not know, and so misreads a game silently.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from ....eval.files.format import MAX_MOVES, TOO_MANY_MOVES
from ....eval.files.text import Lines
from ....eval.printable import one_line
from ....rules.core.error_messages import quoted
from ....rules.core.messages import Translator
from .result_tags import ODD_RESULT, places_of

_ = Translator(__file__)

MAX_TAGS = 500
TAG = re.compile(r'\[\s*+(?P<name>\w[\w +#=:-]*+)\s*+"(?P<value>(?:\\.|[^"\\])*+)"\s*+\]')
# With bare or curly quotes.
_LOOSE_TAG = re.compile(r'\[\s*+(?P<name>\w++)\s*+["“](?P<value>.*?)["”]\s?\]')


def _token(signs: str) -> re.Pattern[str]:
    return re.compile(
        rf"""\s*+(?:
            (?P<sign>[][{signs}])
          | (?P<setup>/\s*+FEN\s*+"[^"/]*+"\s*+/)
          | (?P<result>{ODD_RESULT})
          | \$[0-9]++ | [0-9]*+\s?[.…]++
          | (?P<word>
                [0-9½]++(?:/2)?(?:\s{{0,3}}[-–—x×:]\s{{0,3}}[0-9½]++(?:/2)?)++[!?*+\#]*+
              | (?:(?!/FEN)[^][\s{signs}$])++ | [$/]
            )
        )""",
        re.VERBOSE,
    )


# In PGN a % is special only at the start of a line. In PDN it opens a comment anywhere.
PGN_TOKEN, PDN_TOKEN = _token("{}();"), _token("{}();%")
_GLYPHS = r"(?:[^\w♔-♟]|[_²³µƒ])++"  # signs of evaluation, with those of ChessBase's font
_REMARK = re.compile(rf"[0-9]+|(?!--$|\*$|@@@@$){_GLYPHS}|e\.?p\.?|TN")
_ATTACHED = re.compile(rf"(?<=[2-7])T?N(?:{_GLYPHS})?$|(?<=[0-9A-Za-z♔-♟]){_GLYPHS}$")
_PLAIN = str.maketrans("–—", "--", "\ufe0e\ufe0f")  # the last two choose a figurine's style
_ESCAPED = re.compile(r'\\(["\\])')
_TAGS = re.compile(r'\n(?:\[\w++\s++"[^\n]*+\s*+)++')
_UNTAGGED = re.compile(r"\n(?:(?<=\*\n)|(?<=\s1-0\n)|(?<=\s0-1\n)|(?<=1/2\n)|(?=1\.(?! ?\.)))")
_NOWHERE = re.compile(r"\A\Z")
_NEXT_GAME = re.compile(r'\s*\[Event\s+"')
_FIRST_MOVE = re.compile(rf"\s*+(?!{ODD_RESULT})0?1\s?\.(?!\s*+[.…])")  # nor `1...`


@dataclass
class GameText:
    """One game as it is written, not yet checked against the rules."""

    line: int = 0
    tags: dict[str, str] = field(default_factory=dict)
    moves: list[str] = field(default_factory=list)
    result: str | None = None
    problem: str | None = None
    numbered: bool = False  # whether its moves began on a line that began with `1.`

    def tag(self, name: str) -> str:
        """Whatever its case; empty if absent."""
        name = name.casefold()
        for key in self.tags:
            if key.casefold() == name:
                return self.tags[key]
        return ""


class PlainMoves:
    """Finds a run of moves as the standard spells them, with their numbers and short comments.

    Taking a run at once is several times as fast as taking its tokens, and finds the same moves.
    """

    def __init__(self, move: str) -> None:
        comment = r"\{[^}]*+\}"
        part = rf"[0-9]++\.++(?![0-9…])|(?:{move})[+#!?]*+(?![^\s{{()])|\$[0-9]++|{comment}"
        self.run, self.moves = (
            re.compile(rf"(?:\s*+(?:{part}))++"),
            re.compile(f"({move})|{comment}"),
        )


def beginnings(text: str) -> re.Pattern[str]:
    """A block of tags; or without any, the line after a result or a line that begins with `1.`."""
    if _TAGS.search(text):
        return _TAGS
    return _NOWHERE if "{" in text or "(" in text else _UNTAGGED


def game_texts(
    lines: Lines,
    token: re.Pattern[str],
    is_result: Callable[[str], bool],
    plain: PlainMoves | None = None,
) -> Iterator[GameText]:
    scanner = _Scanner(token, is_result, plain)
    for number, text in lines:
        yield from scanner.scan(number, text)
    yield from scanner.finish()


class _Scanner:
    def __init__(
        self, token: re.Pattern[str], is_result: Callable[[str], bool], plain: PlainMoves | None
    ) -> None:
        self._plain = plain
        self._token, self._is_result, self._game = token, is_result, GameText()
        self._closed: GameText | None = None  # held back, since its result may come again
        self._line = self._last_tag = 0
        self._comment = 0  # the line where an open one began
        self._variation, self._depth = 0, 0

    def scan(self, number: int, text: str) -> Iterator[GameText]:
        self._line, at = number, 0
        if not self._comment and (tag := TAG.fullmatch(text)):
            yield from self._tag(tag, text)
            return
        if self._comment and _NEXT_GAME.match(text) and "}" not in text:
            yield from self.finish()
        if not self._comment and text.startswith("%"):
            return
        if not (self._comment or self._depth) and _FIRST_MOVE.match(text):
            if self._game.numbered and self._game.moves:  # a list of openings has no results
                yield from self.finish()
            self._game.numbered = not self._game.moves
        while True:
            if self._comment:
                if not (at := text.find("}", at) + 1):
                    return
                self._comment = 0
            if self._plain and (run := self._plain.run.match(text, at)):
                if not self._depth:
                    self._moves([*filter(None, self._plain.moves.findall(text, at, run.end()))])
                at = run.end()
            if not (token := self._token.match(text, at)) or token["sign"] in (";", "%"):
                return
            at = token.end()
            if token["sign"] == "[":
                tag = TAG.match(text, at - 1) or _LOOSE_TAG.match(text, at - 1)
                yield from self._tag(tag, text[at - 1 : at + 60])
                at = tag.end() if tag else len(text)
            elif token["sign"]:
                self._sign(token["sign"])
            elif token.lastgroup and not self._depth:
                word = "".join(token[token.lastgroup].split()).translate(_PLAIN)
                if token["result"] or word == "*" or self._is_result(word):
                    yield from self._result(word)
                elif token["setup"]:
                    self._moves([word.replace("FEN", "FEN ", 1)])
                    self._game.numbered = False  # the numbers may start again
                elif word == "0000" or (word and not _REMARK.fullmatch(word)):
                    self._moves([_ATTACHED.sub("", word)])

    def finish(self) -> Iterator[GameText]:
        if self._closed:
            yield self._closed
            self._closed = None
        if self._comment:
            self._complain(
                _("the comment that begins on line {line} has no closing }}", line=self._comment)
            )
        if self._depth:
            self._complain(
                _("the variation that begins on line {line} has no closing )", line=self._variation)
            )
        text, self._game, self._comment, self._depth = self._game, GameText(), 0, 0
        if text.line:
            yield text

    def _begun(self) -> GameText:
        self._game.line = self._game.line or self._line
        return self._game

    def _complain(self, problem: str) -> None:
        self._begun().problem = self._game.problem or problem

    def _tag(self, tag: re.Match[str] | None, text: str) -> Iterator[GameText]:
        if tag is None:
            self._complain(
                _(
                    'line {line} has {text}: write a tag as [Name "value"]',
                    line=self._line,
                    text=quoted(text),
                )
            )
            return
        name, apart = tag["name"].strip(), self._line > self._last_tag + 1
        if self._game.moves or self._depth or (apart and name in self._game.tags):
            yield from self.finish()
        self._last_tag = self._line
        if len(self._begun().tags) < MAX_TAGS:
            self._game.tags[name] = unescaped(tag["value"])
        else:
            self._complain(_("a game may have at most {most} tags", most=MAX_TAGS))

    def _sign(self, sign: str) -> None:
        if sign == "{":
            self._comment = self._line
        elif sign == "(":
            self._variation = self._variation if self._depth else self._line
            self._depth += 1
        elif sign == ")" and self._depth:
            self._depth -= 1
        else:
            self._complain(
                _("the {sign} on line {line} closes nothing", sign=sign, line=self._line)
            )

    def _result(self, word: str) -> Iterator[GameText]:
        if (game := self._closed) and not self._game.line:
            if game.result == "*":
                game.result = word
            elif word != "*" and places_of(word) != places_of(game.result or ""):
                game.problem = game.problem or _(
                    "it ends with both {first} and {second}: delete one",
                    first=game.result,
                    second=word,
                )
            return
        self._begun().result = word
        *earlier, self._closed = self.finish()
        yield from earlier

    def _moves(self, words: list[str]) -> None:
        if len(self._game.moves) + len(words) > MAX_MOVES:
            self._complain(TOO_MANY_MOVES)
        elif words:
            self._begun().moves.extend(words)


def unescaped(value: str) -> str:
    return (_ESCAPED.sub(r"\1", value) if "\\" in value else value).strip()


def tag_lines(tags: Mapping[str, str], lead: str = "") -> str:
    lines = []
    for name, value in tags.items():
        escaped = one_line(value).replace("\\", "\\\\").replace('"', '\\"')
        lines.append(f'{lead}[{name} "{escaped}"]\n')
    return "".join(lines)
