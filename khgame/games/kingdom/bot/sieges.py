"""The chance of carrying a siege, by its resistance and the cards that are left to press it with."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import ceil, floor

from khgame.games.kingdom.content.bundle import Content

#: What putting something off for one card leaves of its value.
CARD_DISCOUNT: float = 0.86
#: More cards than this are as good as any number, and more resistance as bad.
MOST_CARDS, MOST_RESISTANCE = 8, 9
#: How often a card's siege event takes a point off the resistance.
WEAKENS = 0.45
#: Failed assaults and hunger wear the defenders down, which is counted as this much more chance for each assault.
WEAR = 0.06
#: What the besiegers' own losses in a failed assault leave of their chances.
BLED = 0.9


#: Each change to the resistance by the Fortunes of War, with its chance. What is left over is a surrender.
Fortunes = tuple[tuple[int, float], ...]


def fortunes(content: Content) -> Fortunes:
    found: dict[int, float] = {}
    rows = content.house.fortunes
    for roll in (one + other for one in range(1, 7) for other in range(1, 7)):
        fortune = next((row for row in rows if roll <= row.up_to), rows[-1])
        if not fortune.surrender:
            found[fortune.resistance] = found.get(fortune.resistance, 0) + 1 / 36
    return tuple(found.items())


class SiegeOdds:
    """For one army before one garrison. Each figure is a chance, discounted for the cards that it takes.

    `assaults` is the chance of an assault at each resistance.
    """

    def __init__(self, fortunes: Fortunes, assaults: tuple[float, ...]) -> None:
        self._rolls, self._surrender = _rolls(fortunes)
        self._assaults = [chance and chance + WEAR * (1 - chance) for chance in assaults]
        waits = [0.0] * len(assaults)
        by_cards = [waits]
        for _ in range(MOST_CARDS):
            pressed = self._pressed(waits, True)
            waits = [
                CARD_DISCOUNT * (WEAKENS * lower + (1 - WEAKENS) * same)
                for lower, same in zip([pressed[0], *pressed], pressed, strict=False)
            ]
            by_cards.append(waits)
        #: By resistance, and then by the cards left.
        self.falls: list[Sequence[float]] = list(zip(*by_cards, strict=True))

    def _pressed(self, waits: list[float], may_assault: bool) -> list[float]:
        """By resistance, the chance after a press, given the chances that would be left for later cards."""
        if may_assault:
            waits = [
                max(wait, carried + (1 - carried) * BLED * repulsed)
                for wait, carried, repulsed in zip(waits, self._assaults, [*waits[1:], waits[-1]], strict=True)
            ]
        return [self._surrender + sum([chance * waits[now] for now, chance in rolls]) for rolls in self._rolls]

    def waiting(self, resistance: int, cards: int) -> float:
        return self.falls[min(resistance, MOST_RESISTANCE)][min(cards, MOST_CARDS)]

    def press(self, resistance: float, cards: int, may_assault: bool) -> float:
        """After a press now, with so many cards to follow. A fraction of resistance is the chance of a point."""
        pressed = self._pressed([row[min(cards, MOST_CARDS)] for row in self.falls], may_assault)
        resistance = min(max(resistance, 0), MOST_RESISTANCE)
        return pressed[floor(resistance)] * (1 - resistance % 1) + pressed[ceil(resistance)] * (resistance % 1)


@cache
def _rolls(fortunes: Fortunes) -> tuple[list[list[tuple[int, float]]], float]:
    """From each resistance, what the Fortunes of War may leave it at; and the chance of a surrender."""
    rolls = [
        [(min(max(resistance + change, 0), MOST_RESISTANCE), chance) for change, chance in fortunes]
        for resistance in range(MOST_RESISTANCE + 1)
    ]
    return rolls, 1 - sum([chance for _, chance in fortunes])


siege_odds = lru_cache(maxsize=2048)(SiegeOdds)
