"""The small types that content is written in."""

from typing import Annotated, Final, Literal

from khgame.engine.loading.constraints import Names, Shaped, Within

CHRISTIAN: Final = "christian"
MUSLIM: Final = "muslim"
NEUTRAL: Final = "neutral"
#: Holds a stronghold that is friendly to both sides at once, as in a civil war.
BOTH: Final = "both"
SIDES: Final = (CHRISTIAN, MUSLIM)
ENEMY: Final[dict[str, str]] = {CHRISTIAN: MUSLIM, MUSLIM: CHRISTIAN}

Side = Literal["christian", "muslim"]
Alignment = Literal["christian", "muslim", "neutral"]
Faith = Literal["catholic", "orthodox", "muslim", "mongol"]

#: Where a piece may start, other than on the board.
FORCE_POOL: Final = "force-pool"
PLAYER_CHOICE: Final = "player-choice"
RESERVE: Final = "reserve"

SpaceId = Annotated[str, Names("space")]
#: A space, or one of the three places above.
StartId = Annotated[str, Names("place")]
ProvinceId = Annotated[str, Names("province")]
PowerId = Annotated[str, Names("power")]
LeaderId = Annotated[str, Names("leader")]
CardId = Annotated[str, Names("card")]
SettingId = Annotated[str, Names("option")]
#: A unit's two sides, as strength-movement: "2-6/1-6".
UnitType = Annotated[str, Shaped(r"[0-9]-[1-9]/[0-9]-[1-9]", 'a unit such as "2-6/1-6"')]
Rate = Annotated[str, Shaped(r"[0-9]{1,2}(/[1-9])?", 'a rate such as "2" or "1/3"')]
NewId = Annotated[str, Shaped(r"[a-z0-9]+(-[a-z0-9]+)*", "an id of lower-case letters, digits and hyphens")]

Count = Annotated[int, Within(0, 60)]
Positive = Annotated[int, Within(1, 60)]
Amount = Annotated[int, Within(-20, 20)]
Points = Annotated[int, Within(0, 500)]
