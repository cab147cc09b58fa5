"""The cities, the states and the game's figures."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import Factory

from khgame.engine.frozen import frozen
from khgame.engine.loading.constraints import Name, Within
from khgame.games.outremer.content.terms import Change, CityId, Colour, Count, Good, Level, Order, Positive, Terrain

#: The largest `x` and `y` of a city.
BOARD_WIDTH, BOARD_HEIGHT = 40, 12


@frozen(kw_only=True)
class Site:
    name: Name
    zone: Literal["capital", "outer", "inner", "centre"]
    colour: Colour | None = None
    terrain: tuple[Terrain, ...] = ()
    #: What its holy land needs.
    faith: Positive = 2
    saracen_level: Level = 2
    saracen_units: Positive = 4
    x: Annotated[int, Within(0, BOARD_WIDTH)]
    y: Annotated[int, Within(0, BOARD_HEIGHT)]

    @property
    def good(self) -> Good:
        return self.colour or "spice"


@frozen(kw_only=True)
class StartingState:
    name: Name
    capital: CityId
    level: Level
    units: Count
    coins: Count
    goods: Mapping[Good, Count] = Factory(dict)
    bishops: Count


@frozen(kw_only=True)
class Numbers:
    """data/outremer/board.toml says what the lists are indexed by."""

    rounds: Annotated[int, Within(1, 12)]
    fees: tuple[Count, Count, Count, Count]
    outer_fee: Count
    points: Mapping[Order, Count]
    order_goods: Mapping[Order, Colour]
    enhanced_points: Count
    favour_points: Count
    max_boosts: Count
    automa_tokens: Annotated[int, Within(0, 4)]
    raise_cost: tuple[Positive, Positive]
    level_for_tactic: tuple[Level, Level, Level, Level]
    spy_points: Positive
    ordain_points: Positive
    promote_points: Positive
    max_attacks: Count
    max_units: Positive
    max_bishops: Annotated[int, Within(1, 9)]
    spy_slots: Annotated[int, Within(1, 6)]
    max_saracens: Positive
    market_low: Annotated[int, Within(1, 6)]
    market_high: Annotated[int, Within(1, 6)]
    second_rescripts_from_round: Positive
    raid_power: tuple[Count, ...]
    last_stand: Count
    hold_losses: Count
    raid_garrison: Positive
    defence_influence: Count
    base_tax: Count
    yield_by_level: tuple[Count, Count, Count]
    holy_land_influence: Count
    supremacy_cities: Positive
    ending_influence: Count
    end_by_level: tuple[Count, Count, Count]
    landless_influence: Change
    max_bull: Positive
    sanctity_holy_lands: tuple[Positive, Positive, Positive]
    end_per_holy_land: tuple[Count, Count, Count]
    trade_rates: tuple[Positive, Positive]
    automa_trade_coins: Count
    oath_vassal: Change
    oath_sovereign: Change
    oath_broken: Change
    zengi_influence: Count
    united_per_seat_and_round: Count
    zengi_toll: Count
    saracen_defence: Count
    shut_gates_faith: tuple[Count, Count, Count]
    shut_gates_faith_apart: Count
