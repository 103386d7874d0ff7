"""py-draughts' TurboEngine behind the Hub protocol. Run it with a Python that has py-draughts."""

import shlex
import sys

import draughts


def board_of(fields):
    turn, *squares = fields["pos"]
    sides = [
        side
        + ",".join(
            "K" * letter.isupper() + str(number)
            for number, letter in enumerate(squares, 1)
            if letter.upper() == side
        )
        for side in "WB"
    ]
    board = draughts.Board.from_fen(":".join([turn, *sides]))
    for move in fields.get("moves", "").split():
        board.push_uci(move)
    return board


def hub_text(move):
    ends = [move.square_list[0], move.square_list[-1]]
    joint = "x" if move.captured_list else "-"
    return joint.join(str(square + 1) for square in [*ends, *move.captured_list])


def main():
    replies = {"hub": "id name=Turbo\nwait", "init": "ready", "ping": "pong"}
    engine = board = None
    for line in sys.stdin:
        command, *words = shlex.split(line) or [""]
        fields = dict(word.partition("=")[::2] for word in words)
        if command in replies:
            print(replies[command], flush=True)
        elif command == "new-game":
            engine = draughts.TurboEngine(depth_limit=None, time_limit=1)
        elif command == "pos":
            board = board_of(fields)
        elif command == "level":
            engine.time_limit = float(fields["move-time"])
        elif command == "go":
            print(f"done move={hub_text(engine.get_best_move(board))}", flush=True)
        elif command == "quit":
            return


if __name__ == "__main__":
    main()
