"""The page in a real Chromium, against a real server."""

import runpy
import shutil
from pathlib import Path
from uuid import uuid4

import pytest

from coffret.agents import make_agent
from coffret.eval import match
from coffret.play.sitting import advise
from coffret.rules import catalogue, load
from coffret.rules.core.staging import gestures

playwright = pytest.importorskip("playwright.sync_api")
pytestmark = pytest.mark.filterwarnings("always:Chromium stopped drawing")
expect = playwright.expect
click_move = runpy.run_path(Path(__file__).parents[1] / "draw" / "clicking.py")["click_move"]
PATIENCE = 180_000  # ms: a game may have to be compiled
STILL = ".table:is([data-phase=turn], [data-phase=confirm], [data-phase=over])"
# Playwright's own waiting backs off to half a second, which adds up over a thousand moves.
UNTIL = """async ([selector, patience]) => {
  for (const end = Date.now() + patience; Date.now() < end; ) {
    const found = document.querySelector(selector)?.dataset;
    if (found) return [found.phase, found.revision];
    await new Promise((resolve) => setTimeout(resolve, 8));
  }
  throw new Error(`no ${selector}; the page says: ${document.querySelector("main").innerText}`);
}"""
FRAME = "() => new Promise(requestAnimationFrame)"
# Without a graphics card, painting wood and gloss takes most of the time.
PLAIN = """const plain = new CSSStyleSheet();
plain.replaceSync('[fill^="url"] { fill: #9998 } * { box-shadow: none !important; '
  + 'background-image: none !important; transition: none !important }');
document.adoptedStyleSheets = [plain];"""
SHORTENING = ("hands", "horses", "lives")  # options for which 1 makes a game short
PHONE = {"viewport": {"width": 390, "height": 800}, "locale": "fr-FR", "has_touch": True}


class Tabs:
    """Chromium's pages by their settings. They are reused, being slow to open."""

    def __init__(self, launch):
        self._launch, self._browser, self._pages = launch, launch(), {}
        self.used, self.errors = [], []

    def get(self, pace, settings):
        if (key := repr((pace, settings))) not in self._pages:
            self._pages[key] = self._new(pace, settings)
        self.used.append(self._pages[key])
        return self._pages[key]

    def restart_if_frozen(self):
        """True if a page in use drew no frame, in which case the browser is a new one."""
        try:
            for page in self.used:
                page.wait_for_function(FRAME, timeout=20_000)
        except playwright.TimeoutError:
            self._browser.close()
            self._browser, self._pages, self.used = self._launch(), {}, []
            return True
        return False

    def _new(self, pace, settings):
        # Drawing fewer pixels is much quicker without a graphics card.
        page = self._browser.new_page(**{"locale": "en-GB", "device_scale_factor": 0.4, **settings})
        page.add_init_script(
            f"""if (location.host) localStorage.coffret = '{{"pace": "{pace}"}}'"""
        )
        page.add_init_script(PLAIN)
        page.set_default_timeout(PATIENCE)
        note = self.errors.append
        page.on("console", lambda line: line.type == "error" and note(line.text))
        page.on("pageerror", lambda error: note(error.stack))
        page.on("request", lambda sent: "//127.0.0.1:" in sent.url or note(sent.url))
        return page


@pytest.fixture(scope="module")
def tabs():
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("needs Chromium on the PATH")
    expect.set_options(timeout=60_000)
    with playwright.sync_playwright() as driver:
        yield Tabs(lambda: driver.chromium.launch(executable_path=program, args=["--disable-gpu"]))


@pytest.fixture
def visit(tabs, client, monkeypatch):
    """Opens the page with fixed dice. A console error or a call to another host fails the test."""
    monkeypatch.setattr("coffret.play.sitting.secrets.randbits", lambda bits: 7)

    def opened(address="", server=client, pace="instant", **settings):
        page = tabs.get(pace, settings)
        page.goto(f"{server.base_url}?{uuid4()}{address.replace('api/tables', '#/table')}")
        return page

    yield opened
    while tabs.used:
        tabs.used.pop().goto("about:blank")
    found, tabs.errors[:] = list(tabs.errors), []
    assert found == []


def sitting_of(page, client):
    return client.room.table(page.url.split("/")[-1]).sitting


def play_one(page, client, adviser):
    """Click a sensible move, or confirm. False once the game is over."""
    phase, revision = page.evaluate(UNTIL, [STILL, PATIENCE])
    if phase == "over":
        return False
    if phase == "confirm":
        page.click("[data-do=confirm]")
    else:
        sitting = sitting_of(page, client)
        view = sitting.state.view(sitting.state.mover)
        actions = [step.action for step in advise(adviser, view, sitting.rng("test"))]
        narrow = page.viewport_size["width"] < 560
        click_move(page, (gestures(view, actions, narrow) or view.scene().moves)[0]._asdict())
    page.evaluate(UNTIL, [f'.table:not([data-revision="{revision}"])', 60_000])
    return True


def choose_short_options(page, game):
    """Two seats, one deal, and the weakest opponent."""
    if short := [name for name in SHORTENING if name in game.options]:
        page.click("summary")
    for name in short:
        field = page.locator(f"#option-{name}")
        is_list = field.evaluate("(field) => field.tagName == 'SELECT'")
        field.select_option("1") if is_list else field.fill("1")
    if game.players > 2:
        page.select_option("#option-players", "2")
        page.wait_for_selector("#seat-2", state="detached")
    if game.players > 1:
        page.select_option("#seat-1", index=1)


@pytest.mark.parametrize("name", catalogue())
def test_every_game_is_played_to_its_end_by_clicking(visit, client, name):
    page = visit()
    page.click(f'[data-game="{name}"]')
    choose_short_options(page, load(name))
    page.click("[data-do=play]")
    page.wait_for_selector(STILL)
    sitting = sitting_of(page, client)
    adviser = make_agent("heuristic", sitting.game)
    while play_one(page, client, adviser):
        pass
    expect(page.locator(".ending")).to_contain_text(sitting.state.outcome.reason)
    assert sitting.choices


def test_an_evening_of_chess(visit, client):
    page = visit(pace="fast")
    page.click("[data-game=chess]")
    page.click("[data-do=play]")
    adviser, moves = make_agent("random", "chess"), page.locator(".moves li")
    for _ in range(6):
        play_one(page, client, adviser)
    page.wait_for_selector(STILL)
    page.reload()
    expect(moves).to_have_count(12)
    page.click("[data-do=takeBack]")
    expect(moves).to_have_count(10)
    page.click("[data-do=hint]")
    expect(page.locator(".prompt")).to_contain_text("Hint: ")
    page.keyboard.press("ArrowLeft")
    page.click("[data-do=present]")
    page.click("[data-do=rules]")
    expect(page.locator("dialog")).to_contain_text("checkmate", ignore_case=True)
    page.keyboard.press("Escape")
    page.click("[data-do=resign]")
    page.click("dialog [data-do=resign]")
    expect(page.locator(".ending")).to_have_text("You loseresignation")
    page.click("[data-do=review]")
    page.locator(".mistake").first.click()
    expect(page.locator(".prompt")).to_contain_text("Better: ")
    expect(page.locator(".stage .hint")).to_have_count(1)
    page.click("[data-do=rematch]")
    expect(page.locator(".seats li").last).to_contain_text("You")


def test_a_click_that_no_move_uses_is_answered(visit, client):
    page = visit(client.sit("chess", "human", "human"))
    page.wait_for_selector("[data-ready=true]")
    square = page.locator('[data-name="e5"]').bounding_box()
    page.mouse.click(square["x"] + 5, square["y"] + 5)
    expect(page.locator(".toast")).to_have_text("No move goes that way.")


def test_a_second_tab_follows_the_first(visit, client):
    table = client.sit("mill", "human", "human")
    first, second = visit(table), visit(table, pace="fast")
    second.wait_for_selector(STILL)
    play_one(first, client, make_agent("random", "mill"))
    expect(second.locator(".moves li")).to_have_count(1)


def test_two_people_pass_a_french_phone(visit, client):
    page = visit(client.sit("gin_rummy", "human", "human"), **PHONE)
    expect(page.locator(".prompt")).to_contain_text("Passez l’appareil")
    expect(page.locator(".board-stage svg")).to_have_count(0)
    page.tap("[data-do=reveal]")
    page.wait_for_selector(STILL)
    adviser, sitting = make_agent("heuristic", "gin_rummy"), sitting_of(page, client)
    first = sitting.state.mover
    while sitting.state.mover == first or sitting.unconfirmed:
        play_one(page, client, adviser)
        page.wait_for_selector(".table:not([data-phase=running])")
    expect(page.locator(".curtain")).to_contain_text(f"Joueur {2 - first}")
    expect(page.locator(".board-stage svg, .moves li")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    sizes = [button.bounding_box() for button in page.locator(".button:visible").all()]
    assert min(min(size["width"], size["height"]) for size in sizes) >= 44


def test_two_agents_are_watched_and_paused(visit, client):
    page = visit(client.sit("yatzy", "beginner", "beginner"), pace="fast")
    page.wait_for_selector(".moves li")
    page.click("[data-do=pause]")
    expect(page.locator(".prompt")).to_have_text("Paused")
    page.click("[data-do=settings]")
    page.select_option("dialog select", "No pauses")
    page.keyboard.press("Escape")
    page.click("[data-do=carryOn]")
    expect(page.locator(".fair")).to_contain_text("--seed 7")


def test_an_agent_is_seated_in_the_game_named_with_it(visit, serve):
    server = serve(game=load("mill"), agents=["random:name=Mine"])
    page = visit("#/game/mill", server=server)
    expect(page.locator("#seat-1 :checked")).to_have_text("Mine")
    page.keyboard.press("Escape")
    page.click("[data-game=chess]")
    expect(page.locator("#seat-1 :checked")).to_have_text("Computer: Casual")


def test_a_tournament_is_browsed_and_its_labels_stay_text(visit, serve, tmp_path):
    agents = ["random:name=<img src=x>", "heuristic"]
    match("mill", agents, games=2, seed=1, out=tmp_path / "out.db")
    page = visit(server=serve(results=[tmp_path / "out.db"]))
    page.click("text=out.db")
    expect(page.locator(".sheet").first).to_contain_text("<img src=x>")
    page.click("text=Game 2")
    page.click("[data-do=next]")
    expect(page.locator(".prompt")).to_contain_text("White: ")
    page.click("[data-do=replay]")
    page.wait_for_selector("[data-phase=over]")
