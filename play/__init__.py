"""A person at the table. It is reached through the `coffret` command, and exports nothing."""

__all__: list[str] = []
