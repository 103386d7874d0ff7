"""The `coffret` command: parses, calls, prints."""

import sys

__all__ = ["main"]


def main() -> None:
    try:
        from .app import run  # inside the try: importing takes long enough to be interrupted

        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
