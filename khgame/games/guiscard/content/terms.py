"""The game's fixed words and limits, and the kinds of value that a scenario file holds."""

from typing import Annotated, Literal, get_args

from khgame.engine.loading.constraints import Names, Within

COMMANDER = "commander"
#: As a seat: the owner of an independent place.
NOBODY = ""
#: The sides of a fight.
ATTACKER, DEFENDER = SIDES = 0, 1
#: Money is counted in tenths of this.
DENIER = 10
MOST_MEN, MOST_LOADS, MOST_GROUPS, MOST_CONVOYS, HIGHEST = 30, 6, 8, 3, 10

Band = Literal["pragmatic", "moderate", "warlike", "fanatical"]
BANDS: tuple[Band, ...] = get_args(Band)
PRAGMATIC, MODERATE, WARLIKE, FANATICAL = range(4)
Kind = Literal["village", "priory", "castle", "town", "port", "city"]
Cover = Literal["none", "light", "medium", "heavy"]

TroopId = Annotated[str, Names("troop")]
PeopleId = Annotated[str, Names("people")]
HeadcountId = Annotated[str, Names("headcount")]
WeaponId = Annotated[str, Names("weapon")]
PlaceId = Annotated[str, Names("place")]
SheetId = Annotated[str, Names("sheet")]
SeatId = Annotated[str, Names("seat")]
Level = Annotated[int, Within(1, HIGHEST)]
Count = Annotated[int, Within(0, MOST_MEN)]
Turn = Annotated[int, Within(1, 60)]
Modifier = Annotated[int, Within(-99, 99)]
