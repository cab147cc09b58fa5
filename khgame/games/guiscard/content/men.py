"""One man, and how companies and militias are made up."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice

from khgame.engine.frozen import frozen
from khgame.games.guiscard.content.charts import Charts
from khgame.games.guiscard.content.scenario import Muster
from khgame.games.guiscard.content.terms import COMMANDER, Kind

SMALLEST_COMPANY, LARGEST_COMPANY, _REPEATED_LINE = 3, 12, 10
#: The troops that the rules name.
NAMED = COMMANDER, "archer", "peasant", "light-infantry", "medium-infantry", "light-cavalry", "medium-cavalry"


@frozen
class Man:
    troop: str
    wounded: bool = False
    #: Only a commander has these.
    name: str = ""
    prestige: int = 0


def _by_turns(line: Sequence[int], columns: Sequence[Sequence[str]]) -> Iterator[str]:
    for count, troops in zip(line, columns, strict=True):
        yield from islice(cycle(troops), count)


def company(charts: Charts, people: str, men: int) -> list[Man]:
    lines, wanted = charts.headcounts[charts.peoples[people].headcount], []
    while men > LARGEST_COMPANY:
        wanted.append(_REPEATED_LINE)
        men -= _REPEATED_LINE
    counts = map(sum, zip(*(lines[each - SMALLEST_COMPANY] for each in (*wanted, men)), strict=True))
    return [Man(troop) for troop in _by_turns(list(counts), charts.peoples[people].columns)]


def militia(charts: Charts, kind: Kind, level: int) -> list[Man]:
    village = kind in ("village", "priory")
    levy = ("peasant",) if village else ("light-infantry",) if kind == "castle" else ("peasant", "light-infantry")
    columns = ("archer",), levy, ("medium-infantry",), ("light-cavalry",), ("medium-cavalry",)
    line = [count * (2 if kind == "city" else 1) for count in charts.settlements.defenders[level - 1]]
    men = [Man(troop) for troop in _by_turns(line, columns)]
    return men[1::2] if village else men


def mustered(charts: Charts, muster: Muster) -> list[Man]:
    return [
        *([Man(COMMANDER, False, muster.commander, muster.prestige)] if muster.commander else ()),
        *(company(charts, muster.people, muster.company) if muster.people and muster.company else ()),
        *map(Man, Counter(muster.men).elements()),
    ]
