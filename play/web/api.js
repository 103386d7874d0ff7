// Calls the server. A failure is an Error with a `code` and a message fit to show.

import { has, language, t } from "./words.js";

async function call(method, path, query, body) {
  const given = Object.entries({ lang: language(), ...query }).filter(([, value]) => value != null);
  const sent = body && { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  let response, answer;
  try {
    response = await fetch(`api/${path}?${new URLSearchParams(given)}`, { method, ...sent });
    answer = await response.json();
  } catch {
    answer = { code: response ? "failed" : "offline" };
  }
  if (response?.ok && !answer.code) return answer;
  const word = has(`error.${answer.code}`) ? `error.${answer.code}` : "error.invalid";
  throw Object.assign(new Error(t(word, { detail: answer.error })), { code: answer.code });
}

export const get = (path, query) => call("GET", path, query);
export const post = (path, body = {}, query = {}) => call("POST", path, query, body);
export const remove = (path) => call("DELETE", path);
export const coverOf = (game) => `api/games/${encodeURIComponent(game)}/cover?lang=${language()}`;
