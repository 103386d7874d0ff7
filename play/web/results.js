// A tournament: its standings, who beat whom, and a link to each game.

import { coverOf, get } from "./api.js";
import { h, icon, put } from "./dom.js";
import { figure, t, together } from "./words.js";

export async function showResults(page, left, file, from = "0") {
  const first = Number(from);
  const result = await get(`results/${file}`, { first });
  const ranked = [...result.agents.keys()].sort((a, b) => result.agents[a].place - result.agents[b].place);
  const note = [result.name, !result.finished && t("stillRunning")].filter(Boolean).join(" · ");
  page.className = "home results";
  put(
    page,
    h("header", {}, h("img", { src: coverOf(result.game.id), alt: "" }), h("div", {}, h("h1", {}, result.game.title), note)),
    standings(ranked.map((index) => result.agents[index])),
    ranked.length > 2 && crosstable(result, ranked),
    games(result, file, first),
  );
}

function sheet(title, heads, rows, ...more) {
  const cells = (row) => row.map((cell) => h("td", {}, cell));
  const table = h(
    "table",
    {},
    h("thead", {}, h("tr", {}, heads.map((head) => h("th", { scope: "col" }, head)))),
    h("tbody", {}, rows.map((row) => h("tr", {}, cells(row)))),
  );
  return h("section", {}, h("h2", {}, title, more), h("div.card.sheet", { tabindex: 0 }, table));
}

function standings(agents) {
  const elo = (value) => figure(Math.round(value) || 0);
  const rows = agents.map((agent) => [
    agent.place,
    h("b", {}, agent.label),
    agent.rating !== null ? h("b", {}, elo(agent.rating)) : "–",
    agent.rating !== null ? `[${elo(agent.low)}\u00a0;\u00a0${elo(agent.high)}]` : "–",
    ...[agent.wins, agent.draws, agent.losses].map((count) => figure(count)),
  ]);
  const heads = ["agent", "rating", "range", "wins", "draws", "losses"].map((word) => t(word));
  return sheet(t("standings"), ["#", ...heads], rows);
}

function crosstable({ agents, crosstable: met }, ranked) {
  const rows = ranked.map((a) => [h("b", {}, agents[a].label), ...ranked.map((b) => met[a][b]?.join(" – ") ?? "")]);
  return sheet(t("crosstable"), [t("agent"), ...ranked.map((index) => agents[index].label)], rows);
}

function games({ games: listed, total, page }, file, first) {
  const rows = listed.map(({ number, agents, places, reason }) => [
    h("a", { href: `#/results/${file}/${number}` }, t("gameNumber", { n: number })),
    agents.join(" · "),
    [h("b", {}, outcome(agents, places)), h("small", {}, reason)],
  ]);
  const link = (word, picture, from) =>
    h("a.button.bare", { href: `#/results/${file}/from/${from}`, "aria-label": t(word) }, icon(picture));
  const pager = h(
    "nav.row",
    {},
    first > 0 && link("earlier", "previous", Math.max(first - page, 0)),
    total > 0 && t("gamesShown", { first: first + 1, last: first + listed.length, total }),
    first + page < total && link("later", "next", first + page),
  );
  return sheet(t("games"), ["#", t("players"), t("result")], rows, pager);
}

function outcome(agents, places) {
  const first = agents.filter((_, seat) => places[seat] === 1);
  if (agents.length === 1 || !first.length) return t("over");
  if (first.length === agents.length) return t("draw");
  return t(first.length > 1 ? "winners" : "winner", { name: together(first) });
}
