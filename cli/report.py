"""`coffret report`."""


def report() -> None:
    """Write a tournament's report."""
