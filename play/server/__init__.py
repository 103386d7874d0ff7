"""The table in the browser: a small JSON service, and the page in `../web` that calls it."""
