"""The page's addresses. Those under `/api` are private to it, and may change in any version."""

import mimetypes
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from ...draw.lids import cover
from ...rules import CoffretError
from ..saved import Damaged
from ..saves import Conflict, Missing
from .asking import Json, Screen, field, number
from .guard import Guard, body_of
from .limits import Busy, Full
from .results import Results
from .room import Room
from .table import COMMANDS

WEB = Path(__file__).parents[1] / "web"
_STATUS = {Missing: 404, Conflict: 409, Damaged: 410, Busy: 429, Full: 429}


class Call(NamedTuple):
    screen: Screen
    query: dict[str, str]
    body: Json


def application(room: Room, results: Results, host: str = "127.0.0.1") -> Starlette:
    def contents(call: Call) -> Json:
        games = room.box.contents(call.screen.language)
        return {"games": games, "results": results.listing(), **room.listing()}

    def form(call: Call, game: str) -> Json:
        options = {key[7:]: value for key, value in call.query.items() if key[:7] == "option."}
        return room.box.form(room.box.game(game, options), call.screen.language)

    def picture(call: Call, game: str) -> Response:
        svg = cover(game, call.screen.language) or (WEB / "icon.svg").read_text("utf-8")
        return Response(svg, media_type="image/svg+xml", headers={"Cache-Control": "max-age=3600"})

    def new_table(call: Call) -> Json:
        game = room.box.game(field(call.body, "game", str), field(call.body, "options", dict, {}))
        return {"name": room.open(game, [*map(room.box.spec, field(call.body, "seats", list))])}

    def look(call: Call, name: str) -> Json | Response:
        table = room.table(name)
        if "arriving" in call.query:
            table.cover()
        if table.shows(number(call.query, "since"), call.query.get("phase")):
            return {"unchanged": True}
        return table.frame(call.screen)

    def discard(call: Call, name: str) -> Json:
        room.discard(name)
        return {}

    def act(call: Call, name: str, command: str) -> Json:
        table = room.table(name)
        if command in COMMANDS:
            return table.obey(command, call.body, call.screen)
        match command:
            case "advance":
                return table.advance(field(call.body, "revision", int), call.screen)
            case "hint":
                return table.hint(field(call.body, "revision", int), call.screen)
            case "review":
                return table.review(call.screen)
            case "rematch":
                return {"name": room.rematch(name)}
        raise Missing("there is no such command")

    def standings(call: Call, file: int) -> Json:
        return results.page(file, number(call.query, "first") or 0, call.screen.language)

    def replay(call: Call, file: int, game: int) -> Json:
        return results.frame(file, game, call.screen)

    def review(call: Call, file: int, game: int) -> Json:
        return results.review(file, game, call.screen)

    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may call it plain text
    routes = [
        _route("GET", "/api/box", contents),
        _route("GET", "/api/games/{game}", form),
        _route("GET", "/api/games/{game}/cover", picture),
        _route("POST", "/api/tables", new_table),
        _route("GET", "/api/tables/{name}", look),
        _route("DELETE", "/api/tables/{name}", discard),
        _route("POST", "/api/tables/{name}/{command}", act),
        _route("GET", "/api/results/{file:int}", standings),
        _route("GET", "/api/results/{file:int}/{game:int}", replay),
        _route("POST", "/api/results/{file:int}/{game:int}/review", review),
        Mount("/", StaticFiles(directory=WEB, html=True)),
    ]
    return Starlette(routes=routes, middleware=[Middleware(Guard, host=host)])


def _route(method: str, path: str, handler: Callable[..., Json | Response]) -> Route:
    """Handlers run in threads, and a user's mistake becomes a status and one line."""

    async def endpoint(request: Request) -> Response:
        answer: Any
        try:
            query = dict(request.query_params)
            call = Call(Screen.of(query), query, await body_of(request) if method == "POST" else {})
            answer = await run_in_threadpool(handler, call, **request.path_params)
        except HTTPException as error:
            return JSONResponse({"error": error.detail, "code": "refused"}, error.status_code)
        except CoffretError as error:
            text = str(error).encode(errors="replace").decode()
            reply = {"error": text, "code": type(error).__name__.lower()}
            return JSONResponse(reply, _STATUS.get(type(error), 400))
        return answer if isinstance(answer, Response) else JSONResponse(answer)

    return Route(path, endpoint, methods=[method])
