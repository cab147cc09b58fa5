"""A chapter, as its file gives it, with the board and the cards that it stands on."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import Factory

from khgame.engine.frozen import frozen
from khgame.engine.loading.constraints import Name, NewId, ScenarioId, Within
from khgame.games.outremer.content.board import Numbers, Site, StartingState
from khgame.games.outremer.content.cards import Building, Bull, Card, Epithet, Oath, Rescript, SaracenCard, Spy, Tactic
from khgame.games.outremer.content.terms import CityId, Colour, Gain, Positive, Quality, Tier

DeckName = Literal[
    "events",
    "buildings_low",
    "buildings_high",
    "tactics_low",
    "tactics_high",
    "rescripts_low",
    "rescripts_high",
    "spies",
    "governors",
    "saracen_tactics",
    "commander",
    "oaths",
]
MARKET_ROWS = "buildings_low", "buildings_high", "tactics_low", "tactics_high"


def kind_in(deck: str) -> str:
    """The kind of card that a deck holds."""
    return deck.removesuffix("_low").removesuffix("_high")


@frozen(kw_only=True)
class DeckPart:
    set: NewId
    #: With none, every tier.
    tiers: tuple[Tier, ...] = ()
    #: Only so many, at random. The rest sit out unseen.
    take: Positive | None = None


@frozen(kw_only=True)
class Finale:
    """It makes a chapter co-operative."""

    #: Where he starts.
    zengi: CityId
    great_victory: str = ""
    minor_victory: str = ""
    defeat: str = ""
    epilogues: Mapping[Quality, str] = Factory(dict)


@frozen(kw_only=True)
class Scenario:
    format: int
    game: Literal["outremer"]
    id: ScenarioId
    title: Name
    chapter: Name
    date: Name
    background: str = ""
    #: What errata have changed, in words.
    corrections: tuple[str, ...] = ()
    #: Where play starts, if not from the set-up. The sandbox writes it.
    position: str = ""
    #: It is shown only after the scoring.
    closing: str = ""
    #: The chapter that follows it in a campaign.
    next: ScenarioId | None = None
    trade: bool = False
    #: Whether each state begins with a bull's outcome.
    outcomes: bool = False
    standalone_epithets: Annotated[int, Within(0, 3)] = 0
    finale: Finale | None = None
    decks: Mapping[DeckName, tuple[DeckPart, ...]]

    numbers: Numbers
    cities: Mapping[NewId, Site]
    links: tuple[tuple[CityId, CityId], ...]
    states: Mapping[NewId, StartingState]
    sainthood: tuple[Gain, ...]
    raid_tokens: tuple[tuple[Colour, Colour], ...]

    buildings: Mapping[NewId, Building]
    tactics: Mapping[NewId, Tactic]
    saracen_tactics: Mapping[NewId, SaracenCard]
    commander: Mapping[NewId, SaracenCard]
    rescripts: Mapping[NewId, Rescript]
    spies: Mapping[NewId, Spy]
    governors: Mapping[NewId, Card]
    events: Mapping[NewId, Card]
    oaths: Mapping[NewId, Oath]
    bulls: Mapping[NewId, Bull]
    epithets: Mapping[NewId, Epithet]

    def cards(self, kind: str) -> Mapping[str, Card]:
        found: Mapping[str, Card] = getattr(self, kind)
        return found

    def cards_in(self, deck: str, part: DeckPart) -> list[str]:
        """Each copy. Every state has its own tier 0 tactics, so they are in no deck."""
        kind = kind_in(deck)
        return [
            id
            for id, card in self.cards(kind).items()
            if card.set == part.set and card.tier in (part.tiers or (card.tier,)) and (card.tier or kind != "tactics")
            for _ in range(card.copies)
        ]
