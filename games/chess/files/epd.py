"""Extended Position Description: a chess position on each line."""

import re
from collections.abc import Iterator
from functools import partial

from ....eval.files.format import (
    FileFormat,
    Heading,
    LoadedGame,
    PendingGame,
    ReadOptions,
    each_line,
)
from ....eval.files.replay import Replay
from ....eval.files.text import Lines
from .pgn import start_at

_OPERATION = re.compile(r'(\w++)\s*+((?:"[^"]*+"|[^;])*+)')


def _read(lines: Lines, options: ReadOptions) -> Iterator[PendingGame]:
    for number, text in lines:
        if text.strip()[:1] not in ("", "#", "%", ";"):
            yield PendingGame(number, partial(_load, text), partial(Heading, (), text[:100]))


def _load(text: str) -> LoadedGame:
    """A game without moves. Its operations, such as `bm` and `id`, are its tags."""
    found = re.match(r"\s*+((?:[^\s;]++\s*+){1,4})((?:[0-9]++(?![^\s;])\s*+){0,2})", text)
    fields, counters = (found[1].split(), found[2].split()) if found else ([], [])
    rest = text[found.end() :] if found else ""
    tags = {name: value.strip().strip('"') for name, value in _OPERATION.findall(rest)}
    counters += [tags.pop("hmvc", "0"), tags.pop("fmvn", "1")][len(counters) :]
    start = start_at(" ".join(fields + counters if len(fields) == 4 else fields))
    return Replay(start).loaded(("?", "?"), tags=tags)


FORMAT = FileFormat(
    "EPD", _read, None, signature=re.compile(r"\A\s*+(?:\w++/){7}"), beginnings=each_line
)
