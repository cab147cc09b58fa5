"""Where to site the guns, and what to bombard."""

from collections.abc import Mapping, Sequence, Set
from functools import lru_cache

from khgame.games.malta.bot import approaches, works
from khgame.games.malta.content.bundle import Content
from khgame.games.malta.rules import camp, combat, storm
from khgame.games.malta.state import MaltaState
from khgame.hexes.grid import Hex

#: What the second objective's walls are worth beside the first's, and so on.
_LATER = 0.6
#: A gun stays if its site is worth this share of the one that it could have, since a move costs a week.
_GOOD_ENOUGH = 0.55
_CANDIDATES = 12
#: Guns are sited only against walls of at least this worth.
AIMED = 0.3
#: What a step of the garrison is worth beside a point of damage to the best wall.
_STEP = 2


def aims(state: MaltaState, first: Sequence[str]) -> dict[Hex, float]:
    """What each wall of the objectives is worth, with those of `first` ahead."""
    later = [id for id in approaches.objectives(state) if id not in first]
    shares = [*((id, 1.0) for id in first), *((id, _LATER ** (n + bool(first))) for n, id in enumerate(later))]
    return {wall: share * worth for id, share in shares for wall, worth in approaches.wall_worth(state, id).items()}


@lru_cache(maxsize=128)
def _vantages(content: Content, wall: Hex) -> dict[Hex, float]:
    """The hexes from which the ground lets a wall be hit, each with how well."""
    harbour, found = content.harbour, {}
    for site in sorted(
        harbour.near(wall, content.charts.gun_range) & harbour.land - harbour.hexes[harbour.inside[wall]]
    ):
        if harbour.sight(site, wall, frozenset()) is not None:
            distance = harbour.grid.distance(site, wall)
            shift = (harbour.height[site] > harbour.height[wall]) - (distance >= combat.LONG_RANGE)
            # So near, it is in the way of the storm, and a sortie can reach it.
            found[site] = (1.4 if shift > 0 else 1.0 if shift == 0 else 0.4) * (0.5 if distance <= 2 else 1)
    return found


class _Sites:
    def __init__(self, state: MaltaState, aims: Mapping[Hex, float]) -> None:
        self._harbour, self.aims = state.content.harbour, {wall: each for wall, each in aims.items() if each >= AIMED}
        self._vantages = {wall: _vantages(state.content, wall) for wall in self.aims}
        self._wanted = storm.mustering_points(state).union(works.lane(state, max(aims, key=aims.__getitem__)))

    def hits(self, site: Hex, occupied: Set[Hex]) -> list[tuple[float, Hex, list[Hex]]]:
        """What it is worth to fire at each wall in sight, the best first, with the line to it."""
        found = [
            (worth * self._vantages[wall][site], wall, line)
            for wall, worth in self.aims.items()
            if site in self._vantages[wall] and (line := self._harbour.sight(site, wall, occupied)) is not None
        ]
        return sorted(found, reverse=True)

    def worth(self, site: Hex, occupied: Set[Hex]) -> float:
        worth = sum([hit[0] * share for hit, share in zip(self.hits(site, occupied), (1, 0.4, 0.2), strict=False)])
        return worth * (0.6 if site in self._wanted else 1)

    def candidates(self, legal: Set[Hex], occupied: Set[Hex]) -> list[Hex]:
        worth = {site: self.worth(site, occupied) for site in set[Hex]().union(*self._vantages.values()) & legal}
        best = (sorted(each.keys() & legal, key=lambda site: (-worth[site], site)) for each in self._vantages.values())
        return sorted({site for sites in best for site in sites[:_CANDIDATES]})


def sitings(state: MaltaState, strongpoint: str, kept: float = 0) -> dict[str, Hex]:
    """New sites for the guns that do too little against a strongpoint, but for a share that is `kept` where it is."""
    ready = state.content.guns - state.acted
    sited = {id: hex for hex, (id,) in sorted(state.muslims.items()) if id in ready}
    guns = sorted([*(id for id in state.camp if id in ready), *sited], key=lambda id: -state.fire(id))
    if not guns:
        return {}
    sites, occupied = _Sites(state, aims(state, (strongpoint,))), state.christians.keys() | state.muslims.keys()
    free = sites.candidates(camp.gun_sites(state), occupied)
    on_offer = sorted([sites.worth(site, occupied) for site in free], reverse=True)[: len(guns)]
    least = _GOOD_ENOUGH * (on_offer[len(on_offer) // 2] if on_offer else 0)
    moving = [id for id in guns if id not in sited or sites.worth(sited[id], occupied) < least]
    stay = [id for id in moving if id in sited][: round(kept * len(guns))]
    moving = [id for id in moving if id not in stay]
    lines: set[Hex] = set()

    def take(site: Hex) -> None:
        """No later gun may block its sight, and the next is better used on another wall."""
        hits = sites.hits(site, occupied)
        lines.update(*(line for _, _, line in hits[:2]))
        for _, wall, _ in hits[:1]:
            sites.aims[wall] *= 0.88

    for id in sited:
        if id not in moving:
            take(sited[id])
    found = {}
    for id in moving:
        worth = {site: sites.worth(site, occupied) for site in free if site not in lines and site not in occupied}
        best = max(worth, key=worth.__getitem__, default=None)
        if best and worth[best] > (sites.worth(sited[id], occupied) if id in sited else 0):
            found[id] = best
            occupied = occupied - {sited.get(id, "")} | {best}
            take(best)
    return found


def bombard_worth(state: MaltaState, attack: combat.Attack, aims: Mapping[Hex, float], at_men: bool) -> float:
    """A wall is worth the more, the nearer it is to a breach, so that the guns finish one before the next."""
    hex, chances = attack.hex, combat.chances(state, attack)
    worth = chances.step + chances.eliminated * state.steps(state.christians.get(hex, ()))
    worth *= _STEP * (3 if at_men else 1)
    if chances.damage or chances.breach:
        strength, damage = state.content.strongpoint_at(hex).strength, state.damage_at(hex)
        points = chances.damage + chances.breach * (strength - damage)
        worth += aims.get(hex, 0.05) * points * (1 + damage / strength)
    return worth
