"""A game being played, with no screen: its seats, bots, save and standing orders, and each client's handle on it."""
