from .simple import Heuristic, Random


def make_agent(spec, game):
    return {"random": Random, "heuristic": Heuristic}[spec](game)
