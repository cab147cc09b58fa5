"""Warnings about a battle that is valid, but unlikely to be what its author meant."""

from collections.abc import Iterator

from khgame.games.norman.content.bundle import Content
from khgame.games.norman.special.pursuit import Impetuous


def warnings(content: Content) -> Iterator[str]:
    """Each starts with the path of what it is about."""
    for number, rule in enumerate(content.scenario.special, 1):
        if not isinstance(rule, Impetuous):
            continue
        for group in (rule.army, *rule.battles):
            if not any(content.charts.kinds[content.pieces[id].kind].mounted for id in content.roster[group]):
                yield f"special[{number}]: only mounted units pursue, and {group} has none"
