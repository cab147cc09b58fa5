"""The kinds of value that a battle file holds, with their limits."""

from typing import Annotated

from khgame.engine.loading.constraints import Names, Within

ArmyId = Annotated[str, Names("army")]
BattleId = Annotated[str, Names("Battle")]
KindId = Annotated[str, Names("kind")]
OptionId = Annotated[str, Names("option")]

Modifier = Annotated[int, Within(-9, 9)]
#: A roll to make or beat. The die shows 0 to 9.
Target = Annotated[int, Within(-1, 20)]
Small = Annotated[int, Within(0, 20)]
Count = Annotated[int, Within(1, 99)]
