"""A game as a terminal holds it: its seats, its bots and its save."""
