"""Drawing a hex map and picking hexes on it, for any hex game."""
