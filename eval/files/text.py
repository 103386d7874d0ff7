"""Lines of text, however they were saved."""

import io
import math
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from ...rules import CoffretError
from ...rules.core.error_messages import os_reason
from ...rules.core.messages import Translator

_ = Translator(__file__)

MAX_FILE_MB = 1000  # it is held in memory
MAX_LINE = 2_000_000  # characters
Lines = Iterator[tuple[int, str]]  # numbered from 1
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def lines_of(path: Path, data: bytes | None = None) -> Lines:
    """With `data`, the path is only a name for errors."""
    with _decoded(path, _contents(path) if data is None else data) as text:
        yield from numbered_lines(path, text)


def text_of(path: Path) -> str:
    """With each line ended by a line feed."""
    with _decoded(path, _contents(path)) as text:
        return text.read()


def numbered_lines(path: Path, text: TextIO, first: int = 1) -> Lines:
    for number, line in enumerate(iter(lambda: text.readline(MAX_LINE), ""), first):
        if "\0" in line and "\0" in line.rstrip("\0\n"):
            raise _not_text(path)
        if len(line) == MAX_LINE:
            raise CoffretError(
                _(
                    "{path}: line {line} exceeds {most:,} characters",
                    path=path,
                    line=number,
                    most=MAX_LINE,
                )
            )
        yield number, line.lstrip("\ufeff").rstrip("\n\x1a\0")


def _decoded(path: Path, data: bytes) -> TextIO:
    from charset_normalizer import from_bytes

    # Moves look like noise to its measures of prose. With a sample of one byte and no threshold,
    # it takes the encoding that a byte order mark names, or else the first that fits every byte.
    found = from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    if found is None:
        raise _not_text(path)
    return io.TextIOWrapper(io.BytesIO(data), found.encoding)


def _contents(path: Path) -> bytes:
    limit = MAX_FILE_MB * 1_000_000
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size  # 0 for a pipe
            if size <= limit and len(data := file.read(size or limit + 1)) <= limit:
                return data
    except OSError as error:
        raise CoffretError(
            _("cannot read {path}: {why}", path=path, why=os_reason(error))
        ) from error
    raise CoffretError(
        _("{path} is larger than {most:,} MB: split it", path=path, most=MAX_FILE_MB)
    )


def _not_text(path: Path) -> CoffretError:
    return CoffretError(
        _(
            "{path} is not text in UTF-8, UTF-16 or Windows-1252: save it as UTF-8, or unpack it"
            " if compressed",
            path=path,
        )
    )
