"""The special rules that a scenario file can name. Tags and parameters are file format."""

from khgame.games.kingdom.special import (
    arrivals,
    card_rules,
    civil_war,
    duties,
    limits,
    scoring,
    setup_choices,
)

__all__ = ["arrivals", "card_rules", "civil_war", "duties", "limits", "scoring", "setup_choices"]
