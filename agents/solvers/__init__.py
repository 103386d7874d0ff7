"""`exact`: a solver for each game that is small enough. Each is imported only when asked for."""
