"""What the screen and the lab ask of the game."""
