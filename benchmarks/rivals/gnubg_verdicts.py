"""What each decision of a backgammon match lost, by GNU Backgammon's own `analyse match`."""

import hashlib
import json
import subprocess
import tempfile
from itertools import pairwise
from pathlib import Path

from coffret.agents.external.engine import find_program
from coffret.eval import write_games
from coffret.games.backgammon import rules
from coffret.rules.interface import last_action, record_of

# Run by GNU Backgammon's Python. `cubes` has the cube and the score at each line of the match.
SCRIPT = """
import gnubg, json
for command in [
    "set threads 1", "import mat match.mat", "set analysis luck off",
    "set analysis chequerplay evaluation plies 2", "set analysis cubedecision evaluation plies 2",
    "set analysis movefilter 2 0 0 8 0.16", "analyse match",
]:
    gnubg.command(command)
match, lines = gnubg.match(analysis=1, statistics=1, verbose=1), []
played = [line for game in match["games"] for line in game["game"] if line["action"] != "resign"]
cubes = json.load(open("cubes.json"))
assert len(played) == len(cubes)
for line, (cube, target, scores, crawford) in zip(played, cubes):
    found, out = line.get("analysis", {}), {"action": line["action"]}
    if len(found.get("moves", ())) > 1:
        out["loss"] = found["moves"][0]["score"] - found["moves"][found["imove"]]["score"]
    if "nd-cubeful-eq" in found:
        context = gnubg.cubeinfo(cube, -1, 0, target, tuple(scores), crawford)
        out["held"] = gnubg.mwc2eq(found["nd-cubeful-eq"], context)
        out["taken"] = gnubg.mwc2eq(found["dt-cubeful-eq"], context)
    lines.append(out)
json.dump({"lines": lines, "statistics": match["stats"]}, open("labels.json", "w"))
"""


def losses(record, cache):
    """By a state's index: the kind of decision, and its loss in normalised equity."""
    states = record.states()
    path = cache / f"gnubg-{hashlib.sha256(repr(record.moves).encode()).hexdigest()[:16]}.json"
    lines = list(_lines(states))
    if not path.exists():
        path.write_text(_analysed(record, [_cube(states[index]) for index, _ in lines]))
    found, taken = {}, 0.0
    for (index, before), line in zip(lines, json.loads(path.read_text())["lines"], strict=True):
        if line["action"] == "move":
            found[index] = "checker", line.get("loss", 0.0)
            if before is not None and "held" in line:
                found[before] = "cube", max(min(line["taken"], 1) - line["held"], 0)
        elif line["action"] == "double":
            taken = line.get("taken", 0.0)
            found[index] = "cube", max(line.get("held", 0.0) - min(taken, 1), 0)
        else:
            found[index] = "cube", max(taken - 1 if line["action"] == "take" else 1 - taken, 0)
    return found


def _lines(states):
    """For each line of a match file, its state's index, and that of a choice not to double."""
    rolled, moving = None, False
    for index, (state, after) in enumerate(pairwise(states)):
        if state.mover < 0:
            moving = False
        elif last_action(after) == rules.ROLL:
            rolled = index
        elif record_of(state).phase != rules.MOVING:
            yield index, None
        elif not moving:
            yield index, rolled
            rolled, moving = None, True


def _cube(state):
    s = record_of(state)
    return 1 << s.doubles, s.target, (s.score[s.turn], s.score[1 - s.turn]), s.crawford


def _analysed(record, cubes):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_games(folder / "match.mat", [record])
        (folder / "cubes.json").write_text(json.dumps(cubes))
        (folder / "script.py").write_text(SCRIPT)
        command = [find_program("gnubg"), "--tty", "--quiet", "--no-rc", "--python", "script.py"]
        subprocess.run(
            command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True
        )
        return (folder / "labels.json").read_text()
