// A game's review: asking for it, watching it being made, and what it found.

import { get, post, remove } from "./api.js";
import { button, h } from "./dom.js";
import { _, figure, percent } from "./messages.js";

const POLL = 500; // ms
const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

export const sign = (mistake) =>
  mistake && h(`abbr.sign.${mistake.severity}`, { title: mistake.verdict }, SIGNS[mistake.severity]);

export class Reviewer {
  review = null;
  #path; #left; #changed; #timer;
  #answer = { state: "none" };
  #turn = 0;
  #bar = h("progress", { max: 1, "aria-label": _("Going over the game…") });

  /** `changed` is told whether the review is now made. */
  constructor(path, left, changed) {
    [this.#path, this.#left, this.#changed] = [`${path}/review`, left, changed];
  }

  start() {
    return this.#ask(post);
  }

  look() {
    return this.#ask(get);
  }

  async #ask(method) {
    const turn = ++this.#turn;
    clearTimeout(this.#timer);
    const answer = await method(this.#path).catch((error) => ({ state: "failed", why: error.message }));
    if (turn !== this.#turn || this.#left.aborted) return;
    const waits = (each) => each.state === "running" && each.progress === null;
    // Redrawing the button that stops it could swallow a click.
    const same = answer.state === "running" && this.#answer.state === "running" && waits(answer) === waits(this.#answer);
    [this.#answer, this.review] = [answer, answer.review ?? null];
    this.#bar.value = answer.progress ?? 0;
    if (answer.state === "running") this.#timer = setTimeout(() => this.look(), POLL);
    if (!same) this.#changed(answer.state === "made");
  }

  /** What to show until the review is made. */
  status() {
    const { state, progress, why } = this.#answer;
    if (state !== "running") {
      const start = button("review", _("Review the game"), () => this.start(), { picture: "graph", primary: true });
      return [why && h("p.aside.bad", { role: "alert" }, why), start];
    }
    const words = progress === null ? _("Waiting for another review…") : _("Going over the game…");
    const stop = button("stop", _("Stop"), () => this.#ask(remove));
    return h("div.progress", {}, h("div", {}, h("small", { role: "status" }, words), this.#bar), stop);
  }
}

/** Each side's errors in the order of play, the viewer's side first; then who had the luck. */
export function drawFindings(review, seats, viewer, act) {
  const order = [viewer, ...[...seats.keys()].filter((seat) => seat !== viewer)];
  const side = (seat) => {
    const { text, unjudged, no_mistakes: none } = review.ratings[seat];
    const mistakes = review.mistakes.filter((each) => each.seat === seat).sort((a, b) => a.at - b.at);
    return h(
      "section",
      {},
      h("h3", {}, seats[seat].name),
      review.unit === "equity" && h("p.aside", {}, text),
      (unjudged > 0 || !mistakes.length) && h("p", {}, none),
      mistakes.length > 0 && button(`learn-${seat}`, _("Learn from your mistakes"), () => act.learn(seat), { picture: "hint" }),
      mistakes.map((each) => entry(each, act)),
    );
  };
  return [order.map(side), review.luck && h("section", {}, h("h3", {}, _("Luck of the dice")), luck(review, seats))];
}

function entry(mistake, act) {
  const { at, seat, number, played, better, verdict, cost, fault, purpose } = mistake;
  const onclick = () => {
    act.look(at, seat);
    scrollTo({ top: 0 });
  };
  return h(
    "button.entry.error",
    { type: "button", "data-at": at, onclick },
    h("span.count", {}, number),
    h(
      "span",
      {},
      h("b", {}, played.text, sign(mistake), fault && h("small", {}, " ", fault)),
      h("span", {}, _("Better: {text}", better), purpose && h("small", {}, " ", purpose)),
      h("small", {}, cost ? _("{verdict}, which lost {cost}", { verdict, cost }) : verdict),
    ),
  );
}

function luck({ luck: values, luck_margin: margin, graph_unit: unit }, seats) {
  const amount = unit === "chances" ? percent : figure;
  const most = Math.max(0.25, ...values.map(Math.abs));
  const rows = values.map((value, seat) => {
    const bar = h(`i.${value < 0 ? "cold" : "hot"}`);
    bar.style.width = `${(50 * Math.abs(value)) / most}%`;
    const signed = amount(value, { signDisplay: "exceptZero" });
    return h("li", {}, h("span", {}, seats[seat].name), h("span.bar", {}, bar), h("b", {}, signed));
  });
  const doubt = margin >= 0.005 && [
    _("These are estimates, to within {margin}.", { margin: amount(margin) }),
    values.every((value) => Math.abs(value) <= margin) && _("So nobody was clearly lucky or unlucky."),
  ];
  const meaning = unit === "chances"
    ? _("The winning chances that each side’s own throws gave it or cost it.")
    : _("The points that the throws gave or cost.");
  return [h("ul.luck", {}, rows), h("p.aside", {}, [meaning, doubt].flat().filter(Boolean).join(" "))];
}
