"""A game looked back on: each seat's chances, the turning points and the luck. It names no game, and draws nothing."""
