"""The two sides, and the kinds of value that a siege file holds, with their limits."""

from typing import Annotated, Literal

from khgame.engine.loading.constraints import Names, Within

CHRISTIAN, MUSLIM = SEATS = "christian", "muslim"
ENEMY = {CHRISTIAN: MUSLIM, MUSLIM: CHRISTIAN}
#: The most units in a hex.
STACKING = {CHRISTIAN: 6, MUSLIM: 1}

Side = Literal["christian", "muslim"]
TypeId = Annotated[str, Names("type")]
StrongpointId = Annotated[str, Names("strongpoint")]
Week = Annotated[int, Within(1, 52)]
Count = Annotated[int, Within(0, 99)]
Small = Annotated[int, Within(0, 20)]
Shift = Annotated[int, Within(-9, 9)]
