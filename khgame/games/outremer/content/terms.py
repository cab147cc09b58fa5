"""The game's fixed words, and the kinds of value that its files hold."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from khgame.engine.loading.constraints import Names, Within

#: The holder of a city that no state holds, and the owner of their cards.
SARACENS = ""
HIGHEST_LEVEL, HIGHEST_RATE = 3, 3
FEWEST_SEATS, MOST_SEATS = 2, 4

Colour = Literal["iron", "horses", "stone", "wine"]
Good = Literal[Colour, "spice"]
Order = Literal["muster", "build", "preach", "march"]
Terrain = Literal["harbour", "mountains", "forest", "desert", "river"]
Quality = Literal["shrewdness", "piety", "leadership", "belligerence", "temperance"]
Half = Literal["top", "bottom"]
Thing = Literal["influence", "coins", Good, "any", "units", "steps", "spies", "rescripts"]
Payable = Literal["coins", Colour, "any", "units", "rescripts"]
Figure = Literal[Order, "attack", "defence", "tax", "fee"]
Measure = Literal[
    "cities",
    "inner_cities",
    "outer_cities",
    "homs",
    "levels",
    "great_cities",
    "city_colours",
    "frontier",
    "holy_lands",
    "holy_homs",
    "bishops",
    "ranks",
    "units",
    "coins",
    "goods",
    "rescripts",
    "spies",
    "buildings",
    "great_buildings",
    "building_colours",
    "tactics",
    "one_colour",
    "wins",
    "captures",
    "raises",
    "enhanced",
    "steps",
]

COLOURS: tuple[Colour, ...] = get_args(Colour)
GOODS: tuple[Good, ...] = get_args(Good)
ORDERS: tuple[Order, ...] = get_args(Order)
HALVES: tuple[Half, ...] = get_args(Half)
QUALITIES: tuple[Quality, ...] = get_args(Quality)
#: The order in which things are gained, lost and listed.
THINGS: tuple[Thing, ...] = get_args(Thing)

Count = Annotated[int, Within(0, 20)]
Positive = Annotated[int, Within(1, 20)]
Change = Annotated[int, Within(-20, 20)]
Level = Annotated[int, Within(1, HIGHEST_LEVEL)]
Tier = Annotated[int, Within(0, 4)]
CityId = Annotated[str, Names("city")]

Gain = Mapping[Thing, Change]
Cost = Mapping[Payable, Positive]
#: A gain or a cost that the rules have worked out.
Things = Mapping[str, int]
