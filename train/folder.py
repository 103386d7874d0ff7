"""A run's folder: its files' names, and the right to write them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..models.file import MODEL_FILE
from ..rules import CoffretError
from ..rules.core.errors import quoted

CHECKPOINT = "checkpoint.safetensors"
LATEST = "latest.safetensors"
RECIPE = "run.toml"
CURVE = "curve.png"
POSITIONS = "positions.bin"  # the evaluator's
EVENTS = "tensorboard"
FILES = (MODEL_FILE, LATEST, CURVE, RECIPE, CHECKPOINT, POSITIONS)
WAY_OUT = "choose another --out, or add --overwrite to start again"


@contextmanager
def claimed(folder: Path, overwrite: bool) -> Iterator[None]:
    """Find out now, not after the training, whether the folder can be used."""
    from filelock import FileLock, Timeout

    try:
        folder.mkdir(parents=True, exist_ok=True)
        held = FileLock(folder / ".lock").acquire(timeout=0)  # freed even by a kill
    except Timeout:
        raise CoffretError(f"another run is using {str(folder)!r}: choose another --out") from None
    except OSError as error:
        raise CoffretError(
            f"cannot write in {str(folder)!r}: {error.strerror}; choose another folder with --out"
        ) from None
    with held:
        for name in FILES:
            if (folder / name).is_dir():
                raise CoffretError(f"{str(folder / name)!r} is a folder: choose another --out")
            for draft in folder.glob(f"{name}.*.tmp"):  # left by a kill
                draft.unlink()
        if (folder / MODEL_FILE).exists() and not ((folder / CHECKPOINT).exists() or overwrite):
            raise CoffretError(f"{str(folder / MODEL_FILE)!r} exists: {WAY_OUT}")
        yield


def clear(folder: Path) -> None:
    """The logs go first: Windows will not delete one that TensorBoard has open."""
    for path in (*(folder / EVENTS).glob("events.out.tfevents.*"), *map(folder.joinpath, FILES)):
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise CoffretError(
                f"cannot delete {str(path)!r}: {error.strerror}; "
                "close the program that has it open, or choose another --out"
            ) from None


def require_same_run(folder: Path, saved: Mapping[str, Any], asked: Mapping[str, Any]) -> None:
    for key, value in asked.items():
        if key in saved and saved[key] != value:
            raise CoffretError(
                f"{str(folder)!r} holds a run whose {key} is {quoted(saved[key])}, "
                f"not {quoted(value)}: {WAY_OUT}"
            )
