"""The special rules that a battle file can name. Importing a module is what makes its rules known."""

from khgame.games.norman.special import arrivals, exits, feigned_flight, objectives, openings, pause, pursuit, wavering

__all__ = ["arrivals", "exits", "feigned_flight", "objectives", "openings", "pause", "pursuit", "wavering"]
