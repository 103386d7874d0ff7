"""Matches and tournaments: playing them, resuming or growing them, and reading them back."""

import logging
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import TYPE_CHECKING, Any, Unpack

from ...rules import CoffretError, Game, load
from ..plan import BOOK_TURNS, MATCH, ROUND_ROBIN, Seconds, read_format, setting
from ..referee.seeds import derive
from ..schedule import Schedule, schedule_of
from ..statistics.results import Result, read_anchor, summarise
from ..statistics.tally import Tally
from ..store.database import Store
from ..store.growth import check_contains
from ..store.header import Header
from ..store.stored_records import StoredRecords
from .dealer import Openings
from .dispatch import Executor, InProcess, play_stage
from .runner import Runner, WorkerContext
from .settings import (
    BookTurns,
    Entrant,
    File,
    Settings,
    WorkerCount,
    check_size,
    default_seed,
    entrants_of,
    given_settings,
    make_plan,
    path_of,
    read_settings,
    results_file,
    with_starts,
)

if TYPE_CHECKING:
    from ..files.books import LargeBook, SmallBook
    from .progress import Progress

log = logging.getLogger("coffret.contests")


class Interrupted(KeyboardInterrupt):
    """Ctrl-C in a run that shows its progress, with the results until then."""

    def __init__(self, result: Result, kept: bool) -> None:
        super().__init__()
        self.result, self.kept = result, kept


def match(
    game: Game | File,
    agents: Iterable[Entrant] | None = None,
    *,
    progress: bool = False,
    **settings: Unpack[Settings],
) -> Result:
    """Seat all the agents at one table for `games` games, rotating them over the same deals.

    `game` may name a TOML file of settings, which those given here override.
    """
    return _run(_gathered(game, agents, settings, MATCH), progress)


def tournament(
    game: Game | File,
    agents: Iterable[Entrant] | None = None,
    *,
    progress: bool = False,
    **settings: Unpack[Settings],
) -> Result:
    """Play `games` games at each table that the format calls for.

    With `out`, a rerun plays only the games that the file lacks, and may add agents or games.
    `game` may name a TOML file of settings, which those given here override.
    """
    return _run(_gathered(game, agents, settings, ROUND_ROBIN), progress)


def read_results(path: File, anchor: str | None = None) -> Result:
    """The results in a file, so far. It is only read, and nothing that it names is run."""
    return _stored(Store(path_of("the results", path)), anchor)


def _stored(store: Store, anchor: str | None = None) -> Result:
    plan, stored_anchor, _ = store.header()
    tally = Tally(plan)
    schedule = schedule_of(plan, tally.scored)
    with store.explained():
        check_size(plan)
        tally.extend(store.rows())
        tally.close_deal()
        tally.sum_up()
        finished = all(tally.rows >= stage.numbers.stop for stage in schedule.stages())
    fixed = read_anchor(plan, stored_anchor if anchor is None else anchor)
    records = StoredRecords(store, plan, tally.rows)
    return summarise(tally, schedule, fixed, finished or tally.decided, records)


def _gathered(
    game: Game | File, agents: Iterable[Entrant] | None, settings: Mapping[str, Any], usual: str
) -> dict[str, Any]:
    suffix = "" if isinstance(game, Game) else PurePath(str(game)).suffix.casefold()
    if suffix == ".db":
        raise CoffretError(f"to resume {game}, repeat its command; to see it, use `coffret report`")
    given = read_settings(path_of("the settings", game)) if suffix == ".toml" else {"game": game}
    given |= given_settings({**settings, "agents": agents}, "agents")
    given["format"] = read_format(given.get("format", usual))
    if usual == MATCH != given["format"]:
        raise CoffretError(f"a match has one table: play a tournament for {given['format']}")
    return given


def _run(given: dict[str, Any], progress: bool) -> Result:
    game = load(given["game"])
    workers = setting("workers", given.get("workers", 1), WorkerCount)
    out = results_file(given["out"]) if "out" in given else None
    ray = setting("ray", given.get("ray"), str | None)
    if ray is not None and workers > 1:
        raise CoffretError("a cluster has its own workers: give ray or workers, not both")
    entrants = entrants_of(given.get("agents", ()), workers > 1 or bool(out) or ray is not None)
    store = Store(out)
    existing = store.existing()
    book = _book(given, game, existing.plan.book if existing else None)
    given |= {"book": book.digest} if book else {}
    seed = {} if "seed" in given else default_seed(entrants, existing.plan if existing else None)
    plan = make_plan(game, entrants, given | seed)
    tickets = partial(derive, plan.seed, "book")
    openings = Openings(book.shuffled(tickets), book.size) if book else Openings()
    plan = with_starts(plan, game, openings)
    if existing:
        check_contains(existing.plan, plan, out)
        if existing.plan != plan and game.has_chance and "seed_drawn" in seed:
            _warn_if_seed_is_known(store)
    anchor = read_anchor(plan, given.get("anchor"))
    timeout = setting("timeout", given.get("timeout"), Seconds | None)
    context = WorkerContext(plan, entrants, timeout, stored=out is not None)
    tally = Tally(plan)
    schedule = schedule_of(plan, tally.scored)
    try:
        with ExitStack() as stack:
            runner = stack.enter_context(closing(Runner(context)))
            runner.check()  # which also compiles everything once, not in every worker
            if existing and store.count():
                runner.guard.check_resumes(existing, out)
            if out or ray is not None or workers > 1:
                runner.guard.check_imports()
            context = context._replace(identities=runner.guard.identities)
            executor = _start_executor(runner, context, workers, ray, stack)
            stack.enter_context(
                store.writing(Header(plan, given.get("anchor"), context.identities))
            )
            bar = None
            if progress:
                from .progress import Progress

                standings = partial(summarise, tally, schedule, anchor)
                bar = Progress(standings, schedule.expected_games(), store.count())
                stack.callback(bar.close)
            _play(schedule, executor, store, openings, tally, bar)
    except KeyboardInterrupt:
        if progress and tally.rows:  # counted afresh, since the tally may be half-way through one
            so_far = _stored(store) if out else replace(_stored(store), seed=plan.seed)
            raise Interrupted(so_far, kept=out is not None) from None
        raise
    return summarise(tally, schedule, anchor, True, StoredRecords(store, plan, tally.rows))


def _warn_if_seed_is_known(store: Store) -> None:
    """The new games share the old ones' deals, so a file keeps its seed as it grows."""
    if _stored(store).seed is not None:
        log.warning(
            f"The seed of {store.path} is no secret, so an agent that was written to use it could"
            " foresee the dice. To rate one that you do not trust, choose another file."
        )


def _book(
    given: Mapping[str, Any], game: Game, known_as: str | None
) -> "SmallBook | LargeBook | None":
    if "book" not in given:
        if "book_turns" in given:
            raise CoffretError("book_turns needs a book; for random openings, set opening_turns")
        return None
    from ..files.books import open_book

    turns = setting("book_turns", given.get("book_turns", BOOK_TURNS), BookTurns)
    return open_book(path_of("book", given["book"]), game, turns, known_as)


def _start_executor(
    runner: Runner, context: WorkerContext, workers: int, ray: str | None, stack: ExitStack
) -> Executor:
    if ray is None and workers == 1:
        return InProcess(runner)
    runner.close()
    if ray is None:
        from .pool import Pool

        return stack.enter_context(closing(Pool(context, workers)))
    from .cluster import ClusterExecutor, connect

    return stack.enter_context(closing(ClusterExecutor(stack.enter_context(connect(ray)), context)))


def _play(
    schedule: Schedule,
    executor: Executor,
    store: Store,
    book: Openings,
    tally: Tally,
    bar: "Progress | None",
) -> None:
    for stage in schedule.stages():
        if bar:
            bar.expect(stage.numbers.stop)
        for rows in play_stage(stage, executor, store, book):
            with store.explained():
                tally.extend(rows)
                if bar:
                    bar.advance(store.added)
            if tally.decided:
                store.drop_from(tally.rows)  # other workers may have run ahead
                return
        with store.explained():
            tally.close_deal()
            tally.sum_up()
