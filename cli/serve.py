"""`coffret serve`."""

import threading
from pathlib import Path
from typing import Annotated

import typer

_GAME = typer.Argument(
    metavar="[GAME]", help="Open on this game, with any options; or add your own, py:FILE:CLASS."
)
_PORT = typer.Option(
    min=0, max=65535, metavar="N", help="By default 8421, or any if that is taken."
)
_HOST = typer.Option(metavar="ADDRESS", help="Listen here; 0.0.0.0 lets in your whole network.")
_OPEN = typer.Option("--open/--no-open", help="Open the page in your browser.")
_AGENT = typer.Option(
    metavar="SPEC", help="Offer your own model, agent or engine. May be repeated."
)
_RESULTS = typer.Option(metavar="FILE", help="Offer a tournament's results. May be repeated.")


def serve(
    game: Annotated[str | None, _GAME] = None,
    port: Annotated[int | None, _PORT] = None,
    host: Annotated[str, _HOST] = "127.0.0.1",
    browse: Annotated[bool, _OPEN] = True,
    agent: Annotated[list[str] | None, _AGENT] = None,
    results: Annotated[list[Path] | None, _RESULTS] = None,
) -> None:
    """Play in the browser."""
    import socket
    import webbrowser

    from ..play.server.guard import is_loopback
    from ..play.server.running import Server
    from ..rules import load

    chosen = None if game is None else load(game)
    server = Server(host, port, chosen, agent or (), results or ())
    url = server.url + (f"#/game/{server.room.box.id_of(chosen)}" if chosen else "")
    print(f"Coffret is at {url} (Ctrl-C stops it; games are saved)", flush=True)
    if not is_loopback(host):
        print(f"Anyone who can reach this machine's port {server.port} can play, with no password.")
    if host in ("0.0.0.0", "::"):
        name = socket.gethostname().lower().partition(".")[0]
        print(f"On a phone, open http://{name}.local:{server.port}/, or this machine's IP address.")
    if browse:
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    server.run()
