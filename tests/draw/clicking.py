"""Plays a scene's move in a Playwright page, with the mouse, as a person would."""

# Cards overlap and zones have odd shapes, so look for a spot where this one is on top.
SPOT = """(element) => {
  element.scrollIntoView({block: "nearest"});
  const box = element.getBoundingClientRect();
  const steps = [0.5, 0.3, 0.7, 0.15, 0.85, 0.06, 0.94, 0.4, 0.6, 0.22, 0.78];
  for (const down of steps) for (const across of steps) {
    const [x, y] = [box.x + box.width * across, box.y + box.height * down];
    const top = document.elementsFromPoint(x, y).map((hit) => hit.closest(".live")).find(Boolean);
    if (top === element) return [x, y];
  }
  return null;
}"""


def spot(page, selector):
    for element in page.query_selector_all(f".coffret-board {selector}")[::-1]:
        if found := element.evaluate(SPOT):
            return found
    raise AssertionError(f"nothing can be clicked at {selector}")


def click_move(page, move):
    """`move` is one of the scene's JSON moves."""
    page.wait_for_selector('.coffret-board[data-ready="true"]')
    if move["picks"] is not None:
        for _ in page.query_selector_all(".coffret-board .picked"):
            page.mouse.click(*spot(page, ".picked"))
        for name in move["picks"]:
            page.mouse.click(*spot(page, f'[data-tap="{name}"]:not(.picked)'))
    for name in move["clicks"]:
        page.mouse.click(*spot(page, f'[data-name="{name}"].live'))
