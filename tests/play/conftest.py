import threading
import warnings

import httpx
import pytest

from coffret.play.saves import Saves
from coffret.play.server.running import Server


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """Headless Chromium, rarely, stops drawing frames, which every click waits for.

    A test that fails in that state, and in no other, runs once more in a new browser.
    """
    try:
        return (yield)
    except Exception as error:
        if not ((tabs := item.funcargs.get("tabs")) and tabs.restart_if_frozen()):
            raise
        warnings.warn(f"Chromium stopped drawing, and was restarted: {error}", stacklevel=1)
    item.runtest()


class Client(httpx.Client):
    """Calls a server as the page does."""

    def sit(self, game, *seats, **options):
        reply = self.post("api/tables", json={"game": game, "seats": seats, "options": options})
        return f"api/tables/{reply.raise_for_status().json()['name']}"

    def look(self, table, **query):
        return self.get(table, params=query).raise_for_status().json()

    def tell(self, table, command, **body):
        body = {"revision": self.look(table)["revision"], **body}
        return self.post(f"{table}/{command}", json=body).raise_for_status().json()

    def settle(self, table):
        frame = self.look(table)
        while frame["phase"] == "running":
            frame = self.tell(table, "advance")
        return frame


@pytest.fixture(scope="session")
def serve(tmp_path_factory):
    """Starts real servers on loopback, and gives a client of each, with its `room`."""
    started = []

    def start(**settings):
        server = Server(port=0, saves=Saves(tmp_path_factory.mktemp("saves")), **settings)
        thread = threading.Thread(target=server.run)
        thread.start()
        # Without keep-alive, no request can meet a connection just as the server drops it.
        limits = httpx.Limits(max_keepalive_connections=0)
        client = Client(base_url=server.url, timeout=600, trust_env=False, limits=limits)
        client.room = server.room
        started.append((server, thread, client))
        return client

    yield start
    for server, thread, client in started:
        client.close()
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="session")
def client(serve):
    return serve()
