"""What all games share: the contract, its engines, and the public `Game`, `State` and `View`."""
