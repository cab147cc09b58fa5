"""How many of an army's fresh units are near enough to strike at a hex, as the crow flies."""

from collections import defaultdict

from khgame.games.norman.bot.threats import CHARGE
from khgame.games.norman.content.areas import Area, areas_of
from khgame.games.norman.state import NormanState
from khgame.hexes.grid import Hex

#: More than can get at one unit.
MOST = 6


class Pressure(dict[Hex, int]):
    """For each hex, the most that any one Battle of `seat` has within reach of it."""

    def __init__(self, state: NormanState, seat: str) -> None:
        content, units = state.content, state.units
        self._areas = areas = areas_of(content.field)
        #: By Battle, and by how far they can strike.
        self._fresh: dict[str, dict[int, Area]] = {}
        for battle in content.scenario.armies[seat].battles:
            self._fresh[battle] = fresh = defaultdict[int, Area](int)
            for id in state.with_status(battle, "normal"):
                kind = content.charts.kinds[units[id].kind]
                fresh[kind.move + 1 + CHARGE * kind.mounted] |= areas.bit[units[id].hex]
        self._foes = areas.of([units[id].hex for id in state.fighting(content.enemy[seat])])
        self._readiness: dict[str, float] = {}

    def __missing__(self, hex: Hex) -> int:
        most, within = 0, self._areas.within
        for fresh in self._fresh.values():
            count = 0
            for reach, area in fresh.items():
                count += (within[hex, reach] & area).bit_count()
            most = max(most, count)
        self[hex] = most = min(most, MOST)
        return most

    def readiness(self, battle: str) -> float:
        """Its units that could strike at all, over those of the Battle that has most, which is the likeliest to act."""
        if not self._readiness:
            reaches = {reach for fresh in self._fresh.values() for reach in fresh}
            near = {reach: self._areas.grown(self._foes, reach) for reach in reaches}
            counts = {
                each: sum([(near[reach] & area).bit_count() for reach, area in fresh.items()])
                for each, fresh in self._fresh.items()
            }
            self._readiness = {each: count / max(*counts.values(), 1) for each, count in counts.items()}
        return self._readiness[battle]


def pressure_from(state: NormanState, seat: str) -> Pressure:
    if ("pressure", seat) not in state.memo:
        state.memo["pressure", seat] = Pressure(state, seat)
    return state.memo["pressure", seat]  # type: ignore[no-any-return]
