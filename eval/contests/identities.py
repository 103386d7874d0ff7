"""Holds a contest's agents, judge and game to what they were when its first game began."""

from collections.abc import Iterable
from pathlib import Path

from ...agents.identity.parts import Identity
from ...rules import CoffretError, Game
from ..plan import Plan
from ..printable import printable
from ..records import is_users_own
from ..store.header import Header, Identities

_imported: dict[Path, str] = {}  # each file's digest when this process first ran it


class IdentityGuard:
    """Make it before any agent. A worker passes in what the run `began` with."""

    def __init__(
        self, plan: Plan, game: Game, entrants: Iterable[object], began: Identities | None
    ) -> None:
        self._plan = plan
        given = {plan.game, plan.analyser, *(each for each in entrants if isinstance(each, str))}
        self._identities = {
            spec: Identity(spec, game, began[spec] if began else None)
            for spec in plan.specs
            if spec in given  # an object has no identity, and no file or worker to need one
        }
        self._unsettled = set() if began else set(self._identities)
        self._stale = list(self._stale_code())
        if is_users_own(plan.game):
            self.check(plan.game)

    @property
    def identities(self) -> Identities:
        return {spec: dict(identity.parts) for spec, identity in self._identities.items()}

    def check(self, spec: str, agent: object = None) -> None:
        """Call it once an agent is made, and after each game of one that may load more."""
        identity = self._identities[spec]
        if spec in self._unsettled:
            self._unsettled.remove(spec)
            identity.settle(agent)
        if part := identity.changed(agent):
            raise CoffretError(
                f"{self._name(spec)} changed during the run (its {printable(part)}): put that back"
                " to go on, or play a copy that stays as it is"
            )

    def check_imports(self) -> None:
        """Python keeps a module that it has run, where a worker or a later run reads it anew."""
        if self._stale:
            spec, path = self._stale[0]
            raise CoffretError(
                f"{self._name(spec)} has changed ({path.name}) since Python imported it:"
                " restart Python"
            )

    def check_resumes(self, header: Header, file: object) -> None:
        """Format 1 has no identities: every built-in agent then had its first version."""
        existing = header.identities
        for spec in header.plan.specs:
            identity = self._identities[spec]
            if existing is None and not identity.is_first_version:
                raise CoffretError(
                    f"{file} is of an earlier release, and cannot show that {self._name(spec)} is"
                    " the same as then: choose another file; `coffret report` still reads this one"
                )
            if existing is not None and (part := identity.differs_from(existing[spec])):
                raise CoffretError(
                    f"{self._name(spec)} has changed (its {printable(part)}) since the games in"
                    f" {file}: put that back, or choose another file"
                )

    def _stale_code(self) -> Iterable[tuple[str, Path]]:
        for spec, identity in self._identities.items():
            if spec in (self._plan.game, self._plan.analyser) or identity.runs_here:
                for path, digest in identity.code().items():
                    if _imported.setdefault(path, digest) != digest:
                        yield spec, path

    def _name(self, spec: str) -> str:
        plan = self._plan
        if spec in plan.agents:
            return f"the agent {plan.labels[plan.agents.index(spec)]}"
        return f"the {'game' if spec == plan.game else 'judge'} {spec}"
