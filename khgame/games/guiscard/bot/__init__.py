"""How the bots campaign and fight."""
