"""An identity: a digest of each part that decides how an agent, or a user's game, plays."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, TypeAlias
from weakref import WeakSet

from ...rules import CoffretError, Game
from ...rules.core.specs import parse_spec
from ...rules.jit import store
from ..engines import engine_class, engines
from ..external.agent import ExternalAgent
from ..external.engine import command
from ..level_names import DIAL
from ..levels import ANCHOR, LEVELS, spec_of, specs_around
from ..torch_network import RESNET, parse_net
from .digests import file_digest, model_digest
from .imports import code_of
from .versions import version_of
from .watched import RAN, WROTE, Watched

Parts: TypeAlias = dict[str, str]  # by what a message calls each, such as "file bot.py"

VERSION, LADDER, SHIPPED_MODEL = "version", "ladder of levels", "shipped model"
TABLEBASE = "endgame tables"
PROGRAM, FILE = "program", "file "
_LOG = re.compile(r"(?<![a-z])log(file)?(?![a-z])", re.IGNORECASE)


class Source(NamedTuple):
    path: Path
    is_code: bool = False
    is_model: bool = False


class Identity:
    """Take it before the agent is made, then `settle` it once, and ask what has `changed`.

    A worker passes in the `parts` that the run began with.
    """

    def __init__(self, spec: str, game: Game, parts: Parts | None = None) -> None:
        self._folder = Path.cwd()  # from which files are named
        self._fixed: Parts = {}
        self._sources: dict[str, Source] = {}
        self._only_named: set[str] = set()  # files that may be output, for all we know
        self._written: set[Path] = set()
        self._digests: dict[Path, tuple[object, str]] = {}
        self._processes: WeakSet[object] = WeakSet()  # those that have been checked
        self.runs_here = False  # whether an agent's code is imported by our own process
        self._add_spec(spec, game)
        names = [*self._fixed, *self._sources]
        self.parts = {name: self._now(name) for name in names} if parts is None else parts

    def settle(self, agent: object) -> None:
        """Add what a `py:` agent loaded as it was made, and leave out what it wrote."""
        for access, path in self._opened(agent):
            if access != WROTE and not self._is_cache(path):
                name = self._add(Source(path, is_code=access == RAN))
                self._only_named.discard(name)
                self.parts.setdefault(name, self._now(name))
        self.parts = {name: was for name, was in self.parts.items() if not self._is_output(name)}

    def changed(self, agent: object = None) -> str | None:
        """A part that is not what it was, and that this agent may have loaded since the last call.

        So a file may be edited or a program rebuilt under an agent that has no more use for it.
        """
        opened = {path.resolve() for _, path in self._opened(agent)}
        process = agent.process if isinstance(agent, ExternalAgent) else None
        restarted = process is None or process not in self._processes
        if process is not None:
            self._processes.add(process)
        for name, was in self.parts.items():
            if not restarted and name not in self._fixed:
                source = self._source(name)
                loaded_once = source.is_code or not isinstance(agent, Watched)
                if loaded_once and source.path.resolve() not in opened:
                    continue
            if not self._is_output(name) and self._now(name) != was:
                return name
        return None

    def differs_from(self, earlier: Parts) -> str | None:
        """The first part that does. If none does, it goes on with just the earlier ones."""
        for name in {**earlier, **self.parts}:
            appeared = name not in earlier and name in self._only_named
            if earlier.get(name) != self.parts.get(name) and not appeared:
                return name
        self.parts = dict(earlier)
        return None

    def code(self) -> dict[Path, str]:
        """Each Python file's digest."""
        return {s.path: self._now(name) for name, s in self._sources.items() if s.is_code}

    @property
    def is_first_version(self) -> bool:
        """Whether it is built in and has never changed. A version covers the shipped model."""
        numbers = (self.parts[name] for name in (VERSION, LADDER) if name in self.parts)
        return not self._sources and all(number == "1" for number in numbers)

    def _add_spec(self, spec: str, game: Game) -> None:
        head, settings = parse_spec(spec, "agent")
        settings.pop("name", None)
        if head.startswith("py:"):
            self._add_code(head, is_home=True)
            self._add_named(settings)
        elif (kind := head.casefold()) in engines():
            with suppress(CoffretError):  # making the agent will say what is wrong
                self._add_program(kind, settings)
        elif kind in LEVELS:
            self._fixed[LADDER] = str(version_of("levels", game))
            self._add_spec(spec_of(kind, game), game)
        elif kind == DIAL:
            self._fixed[LADDER] = str(version_of("levels", game))
            with suppress(ValueError):  # making the agent will say what is wrong
                self._add_blend(specs_around(int(settings.get("rating", ANCHOR)), game)[:2], game)
        else:
            self._add_built_in(kind, settings, game)

    def _add_blend(self, specs: Sequence[str], game: Game) -> None:
        versions = []
        for spec in specs:
            self._add_spec(spec, game)
            versions.append(self._fixed[VERSION])
        self._fixed[VERSION] = "+".join(dict.fromkeys(versions))

    def _add_built_in(self, kind: str, settings: Mapping[str, str], game: Game) -> None:
        self._fixed[VERSION] = str(version_of(kind, game))
        if (net := settings.get("net")) and net != RESNET:
            self._add_code(parse_net(net).head, is_home=True)
            self.runs_here = True
        if kind == "minimax" and not {"depth", "nodes", "tablebase"} & set(settings):
            from ..search.alphabeta.tablebases import is_built

            if is_built(game):
                self._fixed[TABLEBASE] = "built"
        if kind in ("minimax", "mcts", "policy"):
            from ...models.catalogue import SHIPPED, digests
            from ...models.file import MODEL_FILE

            if path := settings.get("path"):
                model = _model_at(Path(os.path.expanduser(path)).absolute())  # noqa: PTH111
                self._sources[f"model {path}"] = Source(model, is_model=True)
            elif game.name in digests():
                self._fixed[SHIPPED_MODEL] = model_digest(SHIPPED / game.name / MODEL_FILE)

    def _add_program(self, kind: str, settings: dict[str, str]) -> None:
        engine = engine_class(kind)
        cmd, args = settings.pop("cmd", engine.usual_program), settings.pop("args", "")
        program, *words = command(kind, cmd, args)
        self._sources[PROGRAM] = Source(Path(program))
        self._folder = Path(program).resolve().parent if engine.runs_in_own_folder else Path.cwd()
        if program.endswith(".py"):
            self._add_code(f"{program}:")
        for before, word in pairwise(["", *words]):
            flag, _, value = word.rpartition("=")
            self._add_named({flag or before: value})
            if before == "-m":
                self._add_code(f"{word}:")
            elif word.endswith(".py") and os.path.isfile(self._folder / word):  # noqa: PTH113
                self._add_code(f"{self._folder / word}:")
        self._add_named(settings)

    def _add_code(self, head: str, is_home: bool = False) -> None:
        code = code_of(head.removeprefix("py:").rpartition(":")[0])
        if is_home:
            self._folder = code.folder
        for module in code.modules:
            self._only_named.discard(self._add(Source(module, is_code=True)))
        self._only_named.update(self._add(Source(file)) for file in code.weights)

    def _add_named(self, settings: Mapping[str, str]) -> None:
        home = self._folder if PROGRAM in self._sources else Path.cwd()
        for key, value in settings.items():
            if value and not (_LOG.search(key) or value.endswith(".log")):
                path = _model_at(home / os.path.expanduser(value))  # noqa: PTH111
                if os.path.isfile(path):  # noqa: PTH113 - Path's raises on a long name
                    self._only_named.add(self._add(Source(path)))

    def _add(self, source: Source) -> str:
        name = path = os.path.normpath(source.path)
        with suppress(ValueError):  # on another drive
            name = os.path.relpath(path, self._folder)
        name = FILE + Path(name).as_posix()
        self._sources.setdefault(name, source)
        return name

    def _source(self, name: str) -> Source:
        path = Path(os.path.normpath(self._folder / name.removeprefix(FILE)))
        return self._sources.get(name) or Source(path, is_code=path.suffix == ".py")

    def _now(self, name: str) -> str:
        if name in self._fixed:
            return self._fixed[name]
        path, _, is_model = self._source(name)
        stamp = None
        with suppress(OSError):
            found = path.stat()
            stamp = found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns
        if path not in self._digests or self._digests[path][0] != stamp:
            digest = model_digest if is_model or path.suffix == ".safetensors" else file_digest
            self._digests[path] = stamp, digest(path)
        return self._digests[path][1]

    def _opened(self, agent: object) -> Iterator[tuple[str, Path]]:
        if isinstance(agent, Watched):
            for access, path in agent.opened():
                if access == WROTE:
                    self._written.add(path.resolve())
                yield access, path

    def _is_output(self, name: str) -> bool:
        return name not in self._fixed and self._source(name).path.resolve() in self._written

    def _is_cache(self, path: Path) -> bool:
        """Libraries keep theirs in hidden folders, or in the system's folder for caches."""
        if path.resolve().is_relative_to(store.folder().resolve()):
            return True
        own = set(self._folder.parts) | set(Path.cwd().parts)
        return any(part.startswith(".") or part == "Caches" for part in set(path.parts) - own)


def _model_at(path: Path) -> Path:
    """A run's folder stands for its model."""
    if not os.path.isdir(path):  # noqa: PTH112 - Path's raises on a long name
        return path
    from ...models.file import MODEL_FILE

    return path / MODEL_FILE
