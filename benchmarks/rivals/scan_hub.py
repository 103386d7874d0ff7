"""Scan 2.0, which speaks the first Hub protocol, behind the second. Its book is turned off.

Usage: python scan_hub.py PROGRAM, with `scan.ini` and `data/` beside the program.
"""

import shlex
import subprocess
import sys
from pathlib import Path


class Scan:
    def __init__(self, program):
        self._process = subprocess.Popen(
            [program, "hub"],  # its other mode opens a socket
            cwd=Path(program).parent,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            bufsize=1,
        )
        self.ask("ready", "hub", "set book false", "init")

    def ask(self, last, *lines):
        """The words of each line of the answer, which ends with the command `last`."""
        self._process.stdin.write("".join(f"{line}\n" for line in lines))
        answer = []
        while not answer or answer[-1][0] != last:
            if not (line := self._process.stdout.readline()) or line.startswith("error"):
                raise RuntimeError(line or "Scan has ended")
            answer.append(line.split() or [""])
        return answer

    def think(self, position, moves, seconds):
        """Its move, and the words of its last `info`: depth, mean depth, score, nodes, seconds."""
        setup = [f"pos {position[0].lower()}{position[1:]}", *(f"move {move}" for move in moves)]
        *infos, done = self.ask("move", *setup, f"time {round(1000 * seconds)}", "go")
        return done[1], infos[-1][1:6] if infos else None

    def close(self):
        self._process.communicate("quit\n")


def main():
    scan, given = Scan(sys.argv[1]), {}
    replies = {"hub": "id name=Scan version=2.0\nwait", "init": "ready", "ping": "pong"}
    for line in sys.stdin:
        command, *words = shlex.split(line) or [""]
        given[command] = dict(word.partition("=")[::2] for word in words)
        if command in replies:
            print(replies[command], flush=True)
        elif command == "new-game":
            scan.ask("pong", "new", "ping")
        elif command == "go":
            position, seconds = given["pos"], float(given["level"]["move-time"])
            move, info = scan.think(position["pos"], position.get("moves", "").split(), seconds)
            if info:
                print(f"info depth={info[0]} score={int(info[2]) / 100}")
            print(f"done move={move}", flush=True)
        elif command == "quit":
            break
    scan.close()


if __name__ == "__main__":
    main()
