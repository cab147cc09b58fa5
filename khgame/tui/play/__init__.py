"""A game on the screen, played or replayed. A game's own part is its presenter."""
