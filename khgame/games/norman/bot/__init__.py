"""How the bots fight."""
