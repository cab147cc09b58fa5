"""The kinds of card."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Literal

from attrs import Factory

from khgame.engine.frozen import frozen
from khgame.engine.loading.constraints import Name, NewId, Within
from khgame.games.outremer.content.effects import Effect, Outcome
from khgame.games.outremer.content.terms import (
    FEWEST_SEATS,
    MOST_SEATS,
    Colour,
    Cost,
    Count,
    Gain,
    Half,
    Measure,
    Order,
    Positive,
    Quality,
    Tier,
)

#: Which of a bull's outcomes a state has earned.
OutcomeTier = Literal["a", "low", "high"]


@frozen(kw_only=True)
class Card:
    name: Name
    set: NewId = "base"
    copies: Annotated[int, Within(1, 6)] = 1
    tier: Tier = 0
    effects: tuple[Effect, ...] = ()

    @cached_property
    def bonuses(self) -> tuple[Effect, ...]:
        return tuple(each for each in self.effects if each.bonus)

    @cached_property
    def at(self) -> Mapping[str | None, tuple[Effect, ...]]:
        """What it does at each moment, and under None what it does at once."""
        acting = [each for each in self.effects if each.touches_state or each.touches_board]
        return {each.on: tuple(other for other in acting if other.on == each.on) for each in acting}


@frozen(kw_only=True)
class Building(Card):
    colours: tuple[Colour, ...] = ()
    cost: Cost = Factory(dict)
    influence: Count = 0


@frozen(kw_only=True)
class Tactic(Building):
    top: Effect
    bottom: Effect


@frozen(kw_only=True)
class SaracenCard(Card):
    """One of their tactics, or a commander card, whose top is for raids and whose bottom is for battles."""

    top: Effect
    bottom: Effect
    #: The half of a state's tactic that it blocks.
    mark: Half
    middle: bool = False


@frozen(kw_only=True)
class Rescript(Card):
    symbols: Mapping[Colour, Positive] = Factory(dict)


@frozen(kw_only=True)
class Spy(Card):
    rebel: bool = False
    quell: Cost = Factory(dict)


@frozen(kw_only=True)
class Task:
    pay: Cost = Factory(dict)
    order: Order | None = None
    points: Count = 0
    deed: Literal["win", "spy_on_third", "attack_third", "bishop_to_third"] | None = None


@frozen(kw_only=True)
class Oath(Card):
    task: Task
    reward: Gain = Factory(dict)
    min_seats: Annotated[int, Within(FEWEST_SEATS, MOST_SEATS)] = FEWEST_SEATS


@frozen(kw_only=True)
class Epithet(Card):
    metal: Literal["gold", "silver"]
    quality: Quality


@frozen(kw_only=True)
class FixedCondition:
    if_: Mapping[Measure, Positive]
    influence: Positive
    quality: Quality
    outcome: Outcome


@frozen(kw_only=True)
class CountedCondition:
    influence: Positive
    per: Measure
    each: Positive = 1
    quality: Quality
    low: Outcome
    high_from: Positive
    high: Outcome


@frozen(kw_only=True)
class Bull:
    number: Annotated[int, Within(1, 99)]
    name: Name
    a: FixedCondition
    b: CountedCondition

    def outcome(self, tier: OutcomeTier) -> Outcome:
        return self.a.outcome if tier == "a" else self.b.low if tier == "low" else self.b.high

    def quality(self, tier: OutcomeTier) -> Quality:
        return self.a.quality if tier == "a" else self.b.quality

    def code(self, tier: OutcomeTier) -> str:
        return f"{self.number}{'a' if tier == 'a' else 'b'}"
