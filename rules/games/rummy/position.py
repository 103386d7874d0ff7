"""Positions: `hands=As,2s,7h/Kd,Kc discards=4c,9h melds=5s,5h,5d/8c,9c,10c turn=1`.

Players count from 1, as at the table. The last discard is on top, and every card that is not listed
is in the stock. Only `hands` and `discards` are required. The other fields are:

- `scores=0,12`, `deal=2`, `pass=2` (through the stock) and `idle=3` (takes in a row);
- `phase=`: `dealing`, `start` (of a turn, the default), `drawing`, `playing` or `ended`;
- while playing, `taken=9h` (from the discards) and `unopened=1` (all melds date from this turn);
- what everyone knows: `shown=` (cards seen to be picked up), `thrown=` (each player's discards in
  this deal) and `kept=` (hidden cards drawn in the first pass / the second, once those are over;
  by default they all date from the first).
"""

from ...kit import CHANCE, BadPosition, quoted, read_fields, read_number
from ...parts.cards import CARDS, NAMES, PACK, each, mask, names, read_list, read_lists, unlisted
from ...parts.melds import is_run, is_set, table_melds
from .moves import (
    CHOOSING,
    DEALING,
    DRAWING,
    ENDED,
    MAX_IDLE,
    PASSES,
    PLAYING,
    Cards,
    begin_turn,
    end_deal,
    full_hand,
)

PHASES = ("dealing", "start", "drawing", "playing", "ended")
MAX_DEALS = MAX_SCORE = 500_000
_OPTIONAL = (
    "melds", "turn", "phase", "scores", "deal", "pass", "idle", "taken", "unopened", "shown",
    "thrown", "kept",
)  # fmt: skip


def _groups(groups: list[int]) -> str:
    return "/".join(names(cards, ",") for cards in groups)


def write(s: Cards) -> str:
    seats = range(s.players)
    held, thrown = [s.hand[seat] for seat in seats], [s.thrown[seat] for seat in seats]
    optional = {
        "melds": _groups(table_melds(s.runs, s.sets)),
        "turn": s.turn + 1,
        "phase": s.phase != CHOOSING and PHASES[s.phase],
        "scores": ",".join(str(s.score[seat]) for seat in seats),
        "deal": s.deal + 1,
        "pass": s.shuffles and s.shuffles + 1,
        "idle": s.idle,
        "taken": names(s.taken),
        "unopened": s.size[s.turn] <= full_hand(s) and s.unopened,
        "shown": names(s.shown, ","),
        "thrown": any(thrown) and _groups(thrown),
    }
    fields = {"hands": _groups(held), "discards": ",".join(NAMES[c] for c in _pile(s))}
    fields |= {key: str(value) for key, value in optional.items() if value}
    if s.shuffles:
        fields["kept"] = _groups([s.face_down[shuffle] for shuffle in range(s.shuffles)])
    # A dash stands for no cards, since a list that ended in a slash would swallow the next field.
    return " ".join(
        f"{key}={'/'.join(part or '-' for part in text.split('/'))}" for key, text in fields.items()
    )


def _pile(s: Cards) -> list[int]:
    return [s.pile[i] for i in range(s.piled)]


def read(s: Cards, text: str) -> Cards:
    """Fill a record that holds only the options."""
    fields = read_fields(text.casefold(), ("hands", "discards"), _OPTIONAL)
    _read_counters(s, fields)
    rest = _read_cards(s, fields)
    _read_knowledge(s, fields, rest)
    _check_sizes(s)
    if s.phase != ENDED and max(s.score[seat] for seat in range(s.players)) >= s.target:
        raise BadPosition(f"a score has reached {s.target}: lower it, or raise the target option")
    _read_turn(s, fields)
    return s


def _read_counters(s: Cards, fields: dict[str, str]) -> None:
    if (phase := fields.get("phase", "start")) not in PHASES:
        raise BadPosition(f"phase must be one of {', '.join(PHASES)}, not {quoted(phase)}")
    s.phase = PHASES.index(phase)
    s.deal = read_number(fields.get("deal", "1"), "deal", 1, s.hands or MAX_DEALS) - 1
    leader = str(s.deal % s.players + 1)
    s.turn = read_number(fields.get("turn", leader), "turn", 1, s.players) - 1
    s.shuffles = read_number(fields.get("pass", "1"), "pass", 1, PASSES) - 1
    took = int(s.phase == PLAYING and "taken" in fields)
    most_idle = MAX_IDLE if s.phase in (CHOOSING, PLAYING) else 0
    s.idle = read_number(fields.get("idle", str(took)), "idle", took, most_idle)
    scores = fields["scores"].split(",") if "scores" in fields else ["0"] * s.players
    if len(scores) != s.players:
        raise BadPosition(f"scores needs {s.players} numbers, one for each player")
    for seat, score in enumerate(scores):
        s.score[seat] = read_number(score, "a score", 0, MAX_SCORE)


def _read_cards(s: Cards, fields: dict[str, str]) -> int:
    """Returns the stock."""
    hands = read_lists(fields["hands"], s.players, f"with players={s.players}, hands")
    melds = [cards for part in fields.get("melds", "").split("/") if (cards := read_list(part))]
    pile = read_list(fields["discards"])
    rest = unlisted([*hands, *melds, pile])
    for seat, hand in enumerate(hands):
        s.hand[seat], s.size[seat] = mask(hand), len(hand)
    for meld in map(mask, melds):
        if is_run(meld):
            s.runs |= meld
        elif is_set(meld):
            s.sets |= meld
        else:
            raise BadPosition(f"{names(meld)} is neither a set nor a run of three or more")
    for i, card in enumerate(pile):
        s.pile[i] = card
    s.piled, s.stock_size = len(pile), rest.bit_count()
    return rest


def _read_knowledge(s: Cards, fields: dict[str, str], rest: int) -> None:
    held = sum(s.hand[seat] for seat in range(s.players))
    s.taken = mask(read_list(fields.get("taken", "")))
    s.shown = mask(read_list(fields.get("shown", ""))) | s.taken
    if stray := s.shown & ~held:
        raise BadPosition(f"{names(stray)} cannot be shown or taken: it is in no hand")
    hidden = held & ~s.shown
    if "kept" in fields and not s.shuffles:
        raise BadPosition("kept needs pass=2 or pass=3")
    kept = read_lists(fields["kept"], s.shuffles, "kept") if "kept" in fields else [each(hidden)]
    for shuffle, cards in enumerate(map(mask, kept)):
        if stray := cards & ~hidden:
            raise BadPosition(f"{names(stray)} cannot be kept: list only hidden cards, once each")
        s.face_down[shuffle] = cards
        hidden ^= cards
    s.face_down[s.shuffles] |= hidden | rest
    thrown = read_lists(fields.get("thrown", "/" * (s.players - 1)), s.players, "thrown")
    for seat in range(s.players):
        s.thrown[seat] = mask(thrown[seat])
        if stray := s.thrown[seat] & s.face_down[0]:
            raise BadPosition(f"{names(stray)} cannot have been thrown: it was never face up")
        for shuffle in range(PASSES):
            s.drawn_in[PASSES * seat + shuffle] = (s.hand[seat] & s.face_down[shuffle]).bit_count()


def _check_sizes(s: Cards) -> None:
    dealt = CARDS - s.stock_size
    for seat in range(s.players):
        least = 0 if s.phase == DEALING or (s.phase == ENDED and seat == s.turn) else 1
        most = full_hand(s) + (s.phase == PLAYING and seat == s.turn)
        if not least <= s.size[seat] <= most:
            raise BadPosition(
                f"player {seat + 1} holds {s.size[seat]} cards; "
                f"with phase={PHASES[s.phase]} it must be {least} to {most}"
            )
    if s.phase == DEALING:
        order = [(s.deal + i) % s.players for i in range(dealt)]
        in_order = all(s.size[seat] == order.count(seat) for seat in range(s.players))
        if not in_order or s.turn != s.deal % s.players or s.face_down[0] != PACK or s.shuffles:
            raise BadPosition(
                "while dealing, cards go face down one by one, from the deal's leader"
            )
    elif s.phase == ENDED:
        if s.size[s.turn] and (s.stock_size or s.shuffles < PASSES - 1):
            raise BadPosition("a deal ends when the mover's hand is empty, or the third stock is")
    elif not s.piled and not (s.phase == PLAYING and s.idle):
        raise BadPosition("the discards are empty only just after a take: turn up a card")
    elif not s.stock_size and (s.phase != PLAYING or s.idle):
        raise BadPosition("the stock is empty only just after a draw: leave a card unlisted")


def _read_turn(s: Cards, fields: dict[str, str]) -> None:
    unopened = read_number(fields.get("unopened", "0"), "unopened", 0, 1)
    if s.phase == PLAYING:
        if s.taken.bit_count() > 1 or s.taken & ~s.hand[s.turn]:
            raise BadPosition("taken must be one card of the mover's hand")
        s.mover, s.mid_turn = s.turn, 1
        s.unopened = unopened or s.size[s.turn] > full_hand(s)
    elif s.taken or unopened:
        raise BadPosition("taken and unopened need phase=playing")
    elif s.phase == CHOOSING:
        begin_turn(s, s.turn)
    elif s.phase == ENDED:
        end_deal(s)
    else:
        s.mover, s.mid_turn = CHANCE, s.phase == DRAWING
