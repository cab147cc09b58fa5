"""What the screen and the command line ask of a battle."""
