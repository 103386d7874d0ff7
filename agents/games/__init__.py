"""What is known about playing each game: one module per game, named as its rules package."""
