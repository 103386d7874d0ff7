// What this browser remembers. Where storage is refused, it lasts as long as the page.

const USUAL = { pace: "normal", confirm: true };
let kept = {};

try {
  kept = { ...JSON.parse(localStorage.getItem("coffret")) };
} catch {
  // Start afresh.
}

export const recall = (name) => kept[name] ?? USUAL[name];

export function remember(name, value) {
  kept[name] = value;
  try {
    localStorage.setItem("coffret", JSON.stringify(kept));
  } catch {
    // It still holds for this visit.
  }
}
