"""Writes measured rows into docs/strength.md, its chart, and the shipped models' cards."""

from pathlib import Path

import matplotlib.pyplot as plt

from coffret.agents.levels import LEVELS, describe_levels
from coffret.models.catalogue import digests
from coffret.rules import catalogue, load

from .ratings import Rating, ratings_of, write_ratings
from .rivals.ladders import STEP
from .rivals.row import Row

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
INTRODUCTION = """# Strength

`python -m benchmarks.strength` measures every figure here and writes this page, in some hours.
[`benchmarks/rivals/`](../benchmarks/rivals) says where it looks for the other programs. Agents with
a budget in seconds played on a virtual machine with two AMD EPYC cores, one match on each. The
other rows follow from their seeds, except the best response, whose training varies by machine.

Each opening, deal or stream of dice is played from every seat. Brackets hold 95% intervals. A score
counts a draw as half; with more seats it goes by finishing place, and 50 is still level.

Stockfish and Ethereal are Debian's builds, at full strength with their default options; a Stockfish
built for the processor is faster. Scan has its four-piece tables, and no book. These matches, and
that between threads, begin with two random turns a side. They end when
[both players agree](tournaments.md#adjudication) on a lead of 4 pawns or 2.5 men, or on none above
0.15. No other game is adjudicated. Programs count depths and nodes in their own ways.

![Scores against other programs and against the heuristics](images/strength.svg)
"""
RATINGS = """\
Ratings are on Elo's scale: 200 points more score 76%, and 400 score 91%. Each game has its own, on
which `casual` is 1000, so none compares with a federation's. They add up the gaps in the tables
below, and ± is the 95% margin of the distance from `casual`. A `master` marked + has the rating of
the strongest smaller budget that was measured.

"""
LADDERS = """\
Each [level](agents.md#levels) against the point of the dial below it, or else `random`, over n
games. An empty cell is a level that is not offered, or not measured. A `master` marked * played
with a tenth of its budget or less; its lead at the full budget is not measured. The opening books
are left out, since games without chance begin with random moves.

"""
STEPS = """
At four games the dial has further points, below `child` and between `expert` and `master`.

"""
CARD_HEADING = "## Measured strength\n\n"
CARD_METHOD = (
    "Brackets hold 95% intervals. [Strength](../../../docs/strength.md) has the method.\n\n"
)


def figure(row: Row) -> str:
    if row.value is None:
        return "not measured"
    digits = 0 if row.low is None else 1 if abs(row.value) >= 10 else 2
    digits = 4 if row.low is not None and 0 < abs(row.value) < 0.05 else digits
    digits = 3 if row.low is None and row.value % 1 else digits
    interval = "" if row.low is None else f" ({row.low:.{digits}f} to {row.high:.{digits}f})"
    return f"{row.value:.{digits}f}{interval}"


def table(head: list[str], rows: list[list[str]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def rivals_table(rows: list[Row]) -> str:
    notes = list(dict.fromkeys(row.note for row in rows if row.note))
    cells = [
        [
            row.game, f"`{row.agent}`", row.against, row.measure,
            figure(row) + (f" [{notes.index(row.note) + 1}]" if row.note else ""),
            row.sample,
        ]
        for row in rows
    ]  # fmt: skip
    head = ["Game", "Agent", "Against", "Measure", "Result", "Sample"]
    listed = "".join(f"{i}. {note[0].upper()}{note[1:]}.\n" for i, note in enumerate(notes, 1))
    return f"{table(head, cells)}\n{listed}"


def ladder_table(rows: list[Row]) -> str:
    cells = []
    for game, measure in dict.fromkeys((row.game, row.measure) for row in rows):
        rungs = {row.agent: row for row in rows if (row.game, row.measure) == (game, measure)}
        steps = [
            f"{figure(rungs[level])}, n={rungs[level].sample.split()[0]}"
            + "*" * bool(rungs[level].note)
            if level in rungs
            else ""
            for level in LEVELS
        ]
        cells.append([game, measure, *steps])
    return table(["Game", "Measure", *LEVELS], cells)


def ratings_table(ratings: dict[str, dict[str, Rating]]) -> str:
    cells = []
    for game, rated in ratings.items():
        shown = {
            label: f"{elo} ± {margin}" if margin else str(elo)
            for label, (elo, margin) in rated.items()
        }
        if describe_levels(load(game))[-1].or_more:
            elo, margin = max(rated.values())
            shown["master"] = f"{elo}+ ± {margin}"
        cells.append([game, *(shown.get(level, "") for level in LEVELS)])
    return table(["Game", *LEVELS], cells)


def steps_table(rows: list[Row], ratings: dict[str, dict[str, Rating]]) -> str:
    cells = [
        [
            row.game, *(f"`{label.removeprefix(STEP)}`" for label in (row.agent, row.against)),
            figure(row), row.sample, str(ratings[row.game][row.agent].elo),
        ]
        for row in rows
    ]  # fmt: skip
    return table(["Game", "Point", "Against", "Score, %", "Sample", "Rating"], cells)


def draw_chart(rows: list[Row]) -> None:
    rows = [row for row in rows if row.measure == "score, %" and row.low is not None][::-1]
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "coffret", "font.size": 9})
    _, axes = plt.subplots(figsize=(8, 0.8 + 0.27 * len(rows)), layout="constrained")
    axes.barh(
        [f"{row.game}: {row.agent} v {row.against}".replace("`", "") for row in rows],
        [row.value for row in rows],
        xerr=[[r.value - r.low for r in rows], [r.high - r.value for r in rows]],
        color="#5b8c6e",
    )
    axes.axvline(50, color="black", linewidth=0.8, linestyle="--")
    axes.set(xlim=(0, 100), xlabel="Score, %, with its 95% interval", ymargin=0.01)
    (DOCS / "images").mkdir(exist_ok=True)
    plt.savefig(DOCS / "images" / "strength.svg", metadata={"Date": None, "Creator": None})


def write_card(game: str, rows: list[Row]) -> None:
    """All that follows the card's last heading is written here."""
    card = ROOT / "models" / "shipped" / game / "card.md"
    own = [row for row in rows if row.game.partition(":")[0] == game]
    story = card.read_text("utf-8").partition(CARD_HEADING)[0]
    card.write_text(
        f"{story}{CARD_HEADING}{CARD_METHOD}{rivals_table(own)}".rstrip() + "\n", "utf-8"
    )


def publish(rows: list[Row]) -> None:
    rows = sorted(rows, key=lambda row: catalogue().index(row.game.partition(":")[0]))
    rungs = [row for row in rows if row.agent in LEVELS]
    steps = [row for row in rows if row.agent.startswith(STEP)]
    rivals = [row for row in rows if row not in rungs + steps]
    ratings = {game: rated for game in catalogue() if (rated := ratings_of(game, rows))}
    for game, rated in ratings.items():
        write_ratings(game, rated)
    draw_chart(rivals)
    (DOCS / "strength.md").write_text(
        f"{INTRODUCTION}\n## Against other programs\n\n{rivals_table(rivals)}"
        f"\n## Levels\n\n{RATINGS}{ratings_table(ratings)}\n{LADDERS}{ladder_table(rungs)}"
        f"{STEPS}{steps_table(steps, ratings)}",
        "utf-8",
    )
    for game in digests():
        write_card(game, rivals)
