"""Time from the command to the computer's first move, and peak memory, cold and warm. Unix only.

Usage: python -m benchmarks.startup [GAME...] [--runs N] [--hint]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time

from coffret.rules import load

from .figures import heading

MAXRSS_UNIT = 2**20 if sys.platform == "darwin" else 1024  # to a megabyte


def sit_down(name, cache, hint):
    """Seconds and megabytes to take the last seat, perhaps ask for a hint, and leave."""
    seat = str(load(name).players - 1)
    command = [sys.executable, "-m", "coffret.cli", "play", name, "--seat", seat, "--seed", "1"]
    began = time.perf_counter()
    child = subprocess.Popen(
        command,
        env={**os.environ, "COFFRET_CACHE": cache, "COFFRET_SAVES": cache},
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    child.stdin.write(b"hint\n" * hint + b"quit\n")
    child.stdin.close()
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed")
    return time.perf_counter() - began, usage.ru_maxrss / MAXRSS_UNIT


def span(values):
    return f"{sum(values) / len(values):.1f} ({min(values):.1f}-{max(values):.1f})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["chess", "backgammon", "rami"])
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--hint", action="store_true", help="which compiles a stronger agent")
    args = parser.parse_args()
    heading("Game", "Cold, s", "Warm, s", "Peak cold, MB", "Peak warm, MB")
    for name in args.games:
        cold, warm = [], []
        for _ in range(args.runs):
            with tempfile.TemporaryDirectory() as cache:
                cold.append(sit_down(name, cache, args.hint))
                warm.append(sit_down(name, cache, args.hint))
        times = " | ".join(span([seconds for seconds, _ in runs]) for runs in (cold, warm))
        memory = " | ".join(f"{max(peak for _, peak in runs):.0f}" for runs in (cold, warm))
        print(f"| {name} | {times} | {memory} |", flush=True)


if __name__ == "__main__":
    main()
