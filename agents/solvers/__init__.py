"""The `exact` agents. Each is imported only when asked for."""
