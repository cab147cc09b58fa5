"""Questions that a screen asks about a position. They call the rules, change nothing and need no secret."""
