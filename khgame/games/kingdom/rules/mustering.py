"""Mustering: pieces go from the force pools to the map."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache

from khgame.engine.caching import remember_equal, remember_last
from khgame.engine.frozen import evolve, frozen
from khgame.engine.steps import Caption, Refusal, argument
from khgame.engine.wording import plural
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.terms import BOTH, ENEMY, NEUTRAL
from khgame.games.kingdom.entries import Moved
from khgame.games.kingdom.pieces import NOBODY, Force, face, together, without
from khgame.games.kingdom.rules import hands
from khgame.games.kingdom.rules.gather import Gather, best
from khgame.games.kingdom.rules.holding import set_garrison, settle
from khgame.games.kingdom.rules.replacements import powers_in_turn
from khgame.games.kingdom.rules.stacks import (
    UNLIMITED,
    closed_to,
    command,
    from_pool,
    has_units,
    outside,
    room_inside,
    station,
)
from khgame.games.kingdom.rules.steps import Automatic, Question, place_caption
from khgame.games.kingdom.state import KingdomState
from khgame.games.kingdom.words import force_text


@frozen
class Site:
    """What a stronghold can muster: so many units, and perhaps a leader with more up to his command."""

    units: int
    leader: bool

    @property
    def text(self) -> str:
        if self.units >= UNLIMITED:
            return "Any number"
        parts = [plural(self.units, "unit")] if self.units else []
        return ", and ".join(parts + ["a leader with his command"] * self.leader).capitalize()


ANY_NUMBER = Site(UNLIMITED, True)
_site = cache(Site)


@remember_last
def _strongholds(content: Content, owners: Mapping[str, str]) -> dict[str, list[str]]:
    """Each power's, in board order."""
    found: dict[str, list[str]] = {}
    for space in filter(owners.__contains__, content.strongholds):
        found.setdefault(owners[space], []).append(space)
    return found


def muster_sites(state: KingdomState, side: str, power: str, pool: Force) -> Mapping[str, Site]:
    closed = state.dormant.union(state.sieges) if state.sieges else state.dormant
    if state.bans:
        closed |= closed_to(state, pool)
    known = _sites_by_map(state.content, state.holder, state.owner, state.control)
    key = side, power, pool.leaders != (), pool.units != (), closed
    if key not in known:
        known[key] = _sites(state, *key)
    return known[key]


@remember_equal
def _sites_by_map(*_: object) -> dict[object, Mapping[str, Site]]:
    """It is empty again once any of these has changed."""
    return {}


def _sites(
    state: KingdomState, side: str, power: str, any_leaders: bool, any_units: bool, closed: frozenset[str]
) -> Mapping[str, Site]:
    content, holder, owner, control = state.content, state.holder, state.owner, state.control
    spaces, friendly = content.board.spaces, (side, BOTH)
    home, sites, abroad = content.powers[power].home, {}, []
    for space in _strongholds(content, owner).get(power, ()):
        if holder[space] in friendly and space not in closed:
            if spaces[space].province in home:
                sites[space] = ANY_NUMBER
            else:
                abroad.append(space)
    for province in home:
        # A box counts as a stronghold of the power that controls its province.
        capital = content.board.provinces[province].capital
        if spaces[capital].only == side and control.get(province) == power:
            sites[capital] = ANY_NUMBER
    if not sites:
        cities = [city for city in content.cities if holder[city] in friendly and city not in closed]
        return dict.fromkeys(abroad + cities, ANY_NUMBER)
    for space in abroad:
        units = 0 if space in content.castles else content.house.units_in_city
        leader = any_leaders and control.get(spaces[space].province or "") == power
        if leader or (units and any_units):
            sites[space] = _site(units, leader)
    return sites


def pool_of(state: KingdomState, power: str) -> Force:
    """The pieces that the power may muster in the ordinary way."""
    pool = state.pools.get(power, NOBODY)
    for rule in state.content.hooks["withholds"]:
        for leader in pool.leaders:
            if rule.withholds(state, leader):
                pool = Force(without(pool.leaders, (leader,)), pool.units)
    return pool


def muster(state: KingdomState, side: str, power: str, space: str, force: Force, how: str = "mustered") -> None:
    if force.units or force.leaders:
        from_pool(state, power, force)
        station(state, side, space, force)
        state.record(Moved(side, how, force, space))
        settle(state, space)


def _free_castles(state: KingdomState, power: str, shifted: tuple[str, ...]) -> frozenset[str]:
    own = _strongholds(state.content, state.owner).get(power, ())
    return state.content.castles.intersection(own).difference(shifted, state.sieges, state.fixed_garrisons)


def _garrisons(state: KingdomState, power: str, shifted: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """The power's full castles and Low ones, between which a garrison step could move."""
    free = _free_castles(state, power, shifted)
    return sorted(free - state.low), sorted(free & state.low)


def _may_shift(state: KingdomState, power: str, shifted: tuple[str, ...]) -> bool:
    """Whether it has both kinds of `_garrisons`."""
    for space in state.low:
        if state.owner.get(space) == power:
            free = _free_castles(state, power, shifted)
            return not (free.isdisjoint(state.low) or free <= state.low)
    return False


@frozen
class Muster(Question):
    """One power's mustering. Each stronghold is visited once, and each garrison is changed once."""

    tag = "muster"
    topic = "A year"
    power: str
    visited: tuple[str, ...] = ()
    shifted: tuple[str, ...] = ()
    #: The most units that may still be mustered, when an event calls them up or the pool is shared.
    limit: int | None = None

    def pool(self, state: KingdomState) -> Force:
        pool = pool_of(state, self.power)
        return Force(pool.leaders) if self.limit == 0 else pool

    def sites(self, state: KingdomState) -> dict[str, Site]:
        pool = self.pool(state)
        if not (pool.units or pool.leaders):
            return {}
        sites = {**muster_sites(state, self.seat, self.power, pool)}
        for space in self.visited:
            sites.pop(space, None)
        return sites

    def options(self, state: KingdomState) -> Sequence[str]:
        options = []
        for space in self.sites(state):
            options.append("muster:" + space)
        if state.low and self.limit is None and _may_shift(state, self.power, self.shifted):
            options.append("shift")
        options.append("done")
        return options

    def answer(self, state: KingdomState, choice: str) -> None:
        if choice == "shift":
            state.push(ShiftGarrison(self.seat, self))
        elif choice != "done":
            space, pool = argument(choice), self.pool(state)
            site = muster_sites(state, self.seat, self.power, pool)[space]
            leaders = pool.leaders[: UNLIMITED if site.units == UNLIMITED else site.leader]
            chosen = Force(leaders, best(pool.units, self.room(state, space, site, leaders)))
            available = pool if site.leader else Force(units=pool.units)
            state.stack.append(MusterAt(self.seat, space, available, chosen, site, self))

    def room(self, state: KingdomState, space: str, site: Site, leaders: tuple[str, ...]) -> int:
        """For how many units, with these leaders."""
        most = UNLIMITED if site.units == UNLIMITED else site.units + command(state, leaders)
        if has_units(state, ENEMY[self.seat], space):
            most = min(most, room_inside(state, space))
        return most if self.limit is None else min(most, self.limit)

    def suggest(self, state: KingdomState, options: Sequence[str]) -> str:
        """The site nearest to an enemy stronghold that is worth VP, of those that can take most of the pool."""
        content, sites, pool = state.content, self.sites(state), self.pool(state)
        prizes = [space for space, vp in content.worth.items() if vp and state.holder.get(space) == ENEMY[self.seat]]

        def merit(space: str) -> tuple[object, ...]:
            site = sites[space]
            room = site.units + command(state, pool.leaders[: site.leader])
            unopposed = not has_units(state, ENEMY[self.seat], space)
            front = min((content.distance[prize][space] for prize in prizes), default=0)
            led = site.leader or not pool.leaders
            return unopposed, led, min(3 * room, 2 * len(pool.units)), -front, content.worth.get(space, 0)

        return "muster:" + max(sites, key=merit) if sites else "done"

    def prompt(self, state: KingdomState) -> str:
        asked = "muster where?" if self.sites(state) else "move a step from a full garrison to a Low one?"
        return f"{state.content.powers[self.power].name}: {asked}"

    def refusals(self, state: KingdomState) -> Sequence[Refusal]:
        sites, pool, refused = self.sites(state), self.pool(state), []
        for space, owner in sorted(state.owner.items()) if pool else ():
            if owner == self.power and space not in sites and space not in self.visited:
                reason = "Away from home, a castle musters only a leader's army, in a province that his power controls"
                if space in state.sieges or space in state.dormant or space in closed_to(state, pool):
                    reason = "It is besieged" if space in state.sieges else "It is closed to this power"
                refused.append(Refusal(state.content.place(space), reason, space))
        return refused

    def details(self, state: KingdomState) -> tuple[str, ...]:
        pool = self.pool(state)
        return (f"In the force pool: {force_text(state.content, pool)}",) if pool else ()

    def caption(self, state: KingdomState, option: str) -> Caption:
        if option == "done":
            return Caption("Muster no more", unsafe=bool(self.sites(state)))
        if option == "shift":
            return Caption("Move a garrison step", ("From a full castle to a Low one",))
        space = argument(option)
        return Caption(state.content.place(space), (self.sites(state)[space].text,), space)


@frozen
class MusterAt(Gather):
    tag = "muster-at"
    topic = "A year"
    site: Site
    muster: Muster

    def capacity(self, state: KingdomState, leaders: tuple[str, ...]) -> int:
        return self.muster.room(state, self.space, self.site, leaders)

    def may_lead(self, state: KingdomState, leaders: tuple[str, ...]) -> bool:
        return len(leaders) <= 1 or self.site.units == UNLIMITED

    def finish(self, state: KingdomState) -> None:
        hands.reveal(state)
        rest = self.muster
        limit = None if rest.limit is None else rest.limit - len(self.chosen.units)
        state.stack.append(evolve(rest, visited=(*rest.visited, self.space), limit=limit))
        muster(state, self.seat, rest.power, self.space, self.chosen)

    def prompt(self, state: KingdomState) -> str:
        return f"Who musters at {state.content.place(self.space)}?"

    def go_caption(self, state: KingdomState) -> Caption:
        return Caption("Muster these")


@frozen
class ShiftGarrison(Question):
    tag = "shift-garrison"
    topic = "A year"
    muster: Muster
    to: str | None = None

    def options(self, state: KingdomState) -> Sequence[str]:
        full, low = _garrisons(state, self.muster.power, self.muster.shifted)
        return ["from:" + space for space in full] if self.to else ["to:" + space for space in low]

    def answer(self, state: KingdomState, choice: str) -> None:
        space = argument(choice)
        if self.to is None:
            state.push(ShiftGarrison(self.seat, self.muster, space))
            return
        set_garrison(state, space, low=True)
        set_garrison(state, self.to, low=False)
        state.push(evolve(self.muster, shifted=(*self.muster.shifted, space, self.to)))

    def prompt(self, state: KingdomState) -> str:
        return f"Take the step for {state.content.place(self.to)} from where?" if self.to else "Fill which garrison?"

    def caption(self, state: KingdomState, option: str) -> Caption:
        return place_caption(state, option)


@frozen
class Mustering(Automatic):
    tag = "mustering"

    def run(self, state: KingdomState) -> None:
        state.phase = "mustering"
        steps = []
        for power, side in powers_in_turn(state):
            if side != NEUTRAL:
                steps.append(Muster(side, power))
            elif power in state.pools:
                _muster_as_set_up(state, power)
        state.push(*steps)


def _muster_as_set_up(state: KingdomState, power: str) -> None:
    """A neutral refills the strongholds where it began the game. A stand-in takes its first leader's place."""
    setup, leaders = state.content.powers[power], state.content.leaders
    wanted = Counter((entry.space, entry.type) for entry in setup.units for _ in range(entry.count))
    own = [space for space in _strongholds(state.content, state.owner).get(power, ()) if space not in state.shared]
    for (space, type), count in wanted.items():
        if space in own:
            present = [face(unit).type for unit in outside(state, NEUTRAL, space).units].count(type)
            spare = together(unit for unit in pool_of(state, power).units if face(unit).type == type)
            muster(state, NEUTRAL, power, space, Force(units=best(spare, max(count - present, 0))))
    for leader in pool_of(state, power).leaders:
        homes = [leaders[leader].start, *(each.space for each in setup.leaders.values()), *own]
        if home := next((space for space in homes if space in own), None):
            muster(state, NEUTRAL, power, home, Force((leader,)))
