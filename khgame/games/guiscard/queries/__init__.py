"""What the screen and the commands ask of a game."""
