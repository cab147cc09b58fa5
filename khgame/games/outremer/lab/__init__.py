"""What the scenario lab asks of the game."""
