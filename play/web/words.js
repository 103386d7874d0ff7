// The page's own words, each in English and then in French. Games bring their own.

import { recall } from "./memory.js";
import WORDS from "./phrases.js";

const LANGUAGES = ["en", "fr"];

export function language() {
  const wishes = [recall("language"), ...navigator.languages.map((tag) => tag.slice(0, 2))];
  return wishes.find((wish) => LANGUAGES.includes(wish)) ?? "en";
}

export const has = (word) => Object.hasOwn(WORDS, word);

export function t(word, blanks = {}) {
  let text = WORDS[word][LANGUAGES.indexOf(language())];
  // French keeps a space before tall punctuation, and a line must not break there.
  if (language() === "fr") text = text.replace(/ ([:;!?%»])/g, "\u00a0$1");
  return text.replace(/\{(\w+)\}/g, (_, name) => blanks[name]);
}

export const figure = (value, options = {}) =>
  new Intl.NumberFormat(language(), { maximumFractionDigits: 1, ...options }).format(value);

export const percent = (value, options = {}) =>
  figure(value, { style: "percent", maximumFractionDigits: 0, ...options });

export const together = (names) => new Intl.ListFormat(language()).format(names);

/** Who holds a seat, among these: "You", a level, or an agent's label. */
export function who(seat, seats) {
  if (seat.kind === "agent") return seat.label;
  if (seat.kind !== "human") return t(seat.kind);
  return t(seats.filter((other) => other.kind === "human").length === 1 ? "you" : "human");
}
