"""What is kept of a refereed game."""

import json
import sys
from dataclasses import asdict, dataclass

from ..rules import State, load


@dataclass(frozen=True)
class Forfeit:
    seat: int
    reason: str


@dataclass(frozen=True)
class GameRecord:
    """One game, complete enough to replay. `agents`, `places`, `scores`, `returns` are per seat."""

    game: str
    version: int
    start: str
    agents: tuple[str, ...]
    moves: tuple[str, ...]  # the notation of each action, chance included
    opening: int  # how many of the first moves were imposed
    reason: str
    truncated: bool
    places: tuple[int, ...]
    scores: tuple[float, ...]
    returns: tuple[float, ...]
    forfeits: tuple[Forfeit, ...] = ()

    def replay(self) -> State:
        """The state after the last move; still live if a forfeit ended the game."""
        state = load(self.game).start(self.start)
        for move in self.moves:
            state = state.play(move)
        return state

    def to_json(self) -> str:
        return json.dumps({**vars(self), "forfeits": [asdict(each) for each in self.forfeits]})

    @classmethod
    def from_json(cls, text: str) -> "GameRecord":
        fields = json.loads(text)
        fields["forfeits"] = tuple(Forfeit(**each) for each in fields["forfeits"])
        fields["moves"] = tuple(map(sys.intern, fields["moves"]))  # long runs repeat few words
        for name in ("agents", "places", "scores", "returns"):
            fields[name] = tuple(fields[name])
        return cls(**fields)
