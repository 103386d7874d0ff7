// How far a person has got in making a move. A move is some picks, in any order, then its clicks.

const key = (names) => JSON.stringify([...names].sort());

export class Gesture {
  clicks = [];

  constructor(moves) {
    this.moves = moves.map((move) => ({ ...move, key: move.picks && key(move.picks) }));
    this.pickable = new Set(moves.flatMap((move) => move.picks ?? []));
  }

  reset() {
    this.clicks = [];
  }

  #fitting(picks, clicks) {
    const picked = key(picks);
    return this.moves.filter(
      (move) => (move.key ?? picked) === picked && clicks.every((name, i) => move.clicks[i] === name),
    );
  }

  /** The names that would carry the move on. */
  next(picks) {
    return new Set(this.#fitting(picks, this.clicks).map((move) => move.clicks[this.clicks.length]));
  }

  /** Whether a move could begin afresh with this name. */
  starts(name, picks) {
    return this.#fitting(picks, [name]).length > 0;
  }

  /** Whether some move's picks include all these. */
  allows(picks) {
    const count = (names, name) => names.filter((other) => other === name).length;
    return this.moves.some(
      (move) => move.picks && picks.every((name) => count(move.picks, name) >= count(picks, name)),
    );
  }

  /** Go on, start again or let go. Returns the move, if this click completes one. */
  click(name, picks) {
    if (this.next(picks).has(name)) this.clicks.push(name);
    else this.clicks = this.clicks[0] !== name && this.starts(name, picks) ? [name] : [];
    const whole = (move) => move.clicks.length === this.clicks.length;
    return this.#fitting(picks, this.clicks).find(whole) ?? null;
  }
}
