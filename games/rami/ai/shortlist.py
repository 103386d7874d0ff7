"""Rami's shortlist: take or not; then the likelier discards, or the next step of the best lay."""

from typing import Annotated

from ....agents.kit import MAX_CANDIDATES
from ....rules.kit import Array, Moves, Record, add, copy_of, ctz, f32, kernel, popcount, scratch
from ...common.cards.melds import same_rank
from ...common.cards.pack import PACK
from ..bags import JOKER, KINDS, WILD, Bag, copies, count, penalty, put, remove
from ..rules import CHOOSING, Cards, deals_left, has_opened
from ..table import CHANGE, DISCARD, LAY_RUN, TAKE, fitting, is_swap, lay, opening
from .deadwood import Deadwood, encode_deadwood
from .hand_features import MELD_PARTNERS, WORTH, HandFeatures, encode_hand, unseen_among
from .heuristic import holds_back, plan, run_prospects, set_prospects, worth_keeping

DISCARDS = 7  # the others are plainly worth keeping


class Situation(Record):
    choosing: f32
    opened: f32
    cards: f32
    few_cards: Annotated[Array[f32], 3]  # whether it ends the turn with one, two or three
    penalty: f32
    jokers: f32
    next_opened: f32
    rival_cards: f32  # the fewest that another player holds
    rival_near: f32
    rivals: f32
    stock: f32
    shuffles: f32
    openings: f32  # unseen cards that the table would take
    lead: f32
    last_deals: f32


class Discard(Record):
    points: f32
    joker: f32
    twin: f32
    fits: f32
    in_runs: f32
    in_sets: f32
    worth_keeping: f32  # as the heuristic sees it
    partners_unseen: f32
    rank_thrown: f32  # by the next player
    partners_thrown: f32
    itself_thrown: f32


class Candidate(Record):
    takes: f32
    melds: f32
    adds: f32
    swaps: f32
    lays_joker: f32
    openings: f32  # unseen cards that the table would newly take
    hand: HandFeatures
    discard: Discard
    deadwood: Deadwood


class Inputs(Record):
    situation: Situation
    average: Candidate
    candidates: Annotated[Array[Candidate], MAX_CANDIDATES]


class Worths(Record):
    of: Annotated[Array[f32], KINDS]


@kernel
def _encode_situation(s: Cards, fits: int, out: Situation) -> None:
    hand, fewest, least = s.hand[s.turn], s.full_hand + 0, 1 << 30
    for seat in range(s.players):
        if seat != s.turn:
            fewest, least = min(fewest, s.size[seat]), min(least, s.score[seat])
    kept, lead = count(hand) - (s.phase != CHOOSING), least - s.score[s.turn]
    out.choosing, out.opened, out.cards = s.phase == CHOOSING, has_opened(s, s.turn), kept / 7
    for i in range(3):
        out.few_cards[i] = kept == i + 1
    out.penalty, out.jokers = penalty(hand) / 60, copies(hand, JOKER) / 2
    out.next_opened = has_opened(s, (s.turn + 1) % s.players)
    out.rival_cards, out.rival_near, out.rivals = fewest / 7, 2 / fewest, (s.players - 2) / 3
    out.stock, out.shuffles = s.stock_size / 40 - 1, s.shuffles
    out.openings = unseen_among(s.stock, fits) / 10
    out.lead, out.last_deals = 2 * lead / (abs(lead) + 100), 1 / deals_left(s)


@kernel
def _shorten(s: Cards, wanted: int, moves: Moves) -> None:
    step, discards, planned = plan(s, s.hand[s.turn], s.table), 0, False
    worths = scratch(Worths)
    for i in range(moves.count):
        action = moves.items[i]
        if DISCARD <= action < LAY_RUN:
            discards |= 1 << action - DISCARD
            worths.of[action - DISCARD] = worth_keeping(s, action - DISCARD, wanted)
        else:
            planned |= action == step
    moves.count = 0
    if planned:
        add(moves, step)
    for _ in range(min(popcount(discards), DISCARDS)):
        least, rest = ctz(discards), discards
        while rest:
            least = ctz(rest) if worths.of[ctz(rest)] < worths.of[least] else least
            rest &= rest - 1
        add(moves, DISCARD + least)
        discards ^= 1 << least


@kernel
def _encode_discard(s: Cards, card: int, fits: int, wanted: int, out: Discard) -> None:
    hand, thrown = s.hand[s.turn], s.thrown[(s.turn + 1) % s.players]
    out.joker, out.twin, out.fits = card == JOKER, copies(hand, card) > 1, fits >> card & 1
    if card != JOKER:
        out.points, out.worth_keeping = int(WORTH[card]) / 10, worth_keeping(s, card, wanted) / 15
        out.in_runs = run_prospects(s, hand.layer[0], card) / 15
        out.in_sets = set_prospects(s, hand.layer[0], card) / 15
        out.partners_unseen = unseen_among(s.stock, int(MELD_PARTNERS[card])) / 10
        out.rank_thrown = popcount(thrown & same_rank(card)) / 2
        out.partners_thrown = popcount(thrown & int(MELD_PARTNERS[card]) & ~same_rank(card)) / 2
        out.itself_thrown = thrown >> card & 1


@kernel
def _lay(s: Cards, hand: Bag, action: int, fits: int, out: Candidate) -> int:
    """Returns the cards that the table would then take."""
    table = copy_of(s.table)
    out.lays_joker = lay(hand, table, action) & WILD != 0
    out.melds, out.swaps = action < CHANGE, is_swap(action)
    out.adds = action >= CHANGE and not is_swap(action)
    after = fitting(table) & PACK
    out.openings = unseen_among(s.stock, after & ~fits) / 4
    return after


@kernel
def describe(s: Cards, moves: Moves, out: Inputs) -> None:
    fits = fitting(s.table) & PACK
    wanted = fits if holds_back(s) else 0
    if s.phase != CHOOSING:
        _shorten(s, wanted, moves)
    if moves.count < 2:
        return
    _encode_situation(s, fits, out.situation)
    for i in range(moves.count):
        action, candidate = moves.items[i], out.candidates[i]
        hand, then_fits = copy_of(s.hand[s.turn]), fits
        if action == TAKE:
            candidate.takes = 1.0
            put(hand, 1 << s.pile[s.piled - 1])
        elif action >= LAY_RUN:
            then_fits = _lay(s, hand, action, fits, candidate)
        elif action >= DISCARD:
            remove(hand, 1 << action - DISCARD)
            _encode_discard(s, action - DISCARD, fits, wanted, candidate.discard)
        encode_hand(hand, s.stock, then_fits, opening(s.table), candidate.hand)
        # Until it opens, a hand aims at rami sec, to which the table is no help.
        encode_deadwood(hand, s.stock, then_fits * has_opened(s, s.turn), candidate.deadwood)
