"""Files in the cache folder: read only if their checksum holds, so a half-written one is a miss.

A subfolder that could grow for ever has a limit, past which the least recently used files go.
"""

import hashlib
import os
import re
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import platformdirs

MEGABYTE = 1 << 20
LIMITS = {"kernels": 256 * MEGABYTE, "exports": 32 * MEGABYTE}
BLOCK = 4096  # bytes that even an empty file is taken to fill
WRITES_A_TRIM = 50
DAY = 86_400  # seconds

_CHECKSUM = hashlib.sha256().digest_size
_OURS = re.compile(r"(\w+_)?[0-9a-f]{24,64}")  # a name that ends in a digest
_writes = Counter[Path]()


def folder() -> Path:
    return Path(os.environ.get("COFFRET_CACHE") or platformdirs.user_cache_dir("coffret"))


def read(name: str, key: bytes = b"") -> bytes | None:
    """None when the file is absent, damaged, or was written under another key."""
    path = folder() / name
    try:
        with path.open("rb") as file:
            checksum, content = file.read(_CHECKSUM), file.read()
            used = os.fstat(file.fileno()).st_mtime
    except OSError:
        return None
    if used < time.time() - DAY:  # many systems keep no time of access
        with suppress(OSError):
            os.utime(path)
    return content if hashlib.sha256(key + content).digest() == checksum else None


def write(name: str, content: bytes, key: bytes = b"") -> None:
    """Without a writable folder nothing is kept, which only costs time."""
    path = folder() / name
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(hashlib.sha256(key + content).digest() + content)
        _writes[path.parent] += 1
        limit = LIMITS.get(name.partition("/")[0])
        if limit and _writes[path.parent] % WRITES_A_TRIM == 1:
            _trim(path.parent, limit)


def _trim(subfolder: Path, limit: int) -> None:
    """It leaves other files alone, in case the folder is also someone else's."""
    files = [(each.stat(), each) for each in subfolder.iterdir() if _OURS.fullmatch(each.name)]
    for facts, path in sorted(files, key=lambda file: -file[0].st_mtime):
        limit -= max(facts.st_size, BLOCK)
        if limit < 0:
            path.unlink(missing_ok=True)
