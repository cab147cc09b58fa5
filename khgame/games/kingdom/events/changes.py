"""The changes that can be made to a position by hand: in the sandbox, and for a card that has only its text."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from khgame.engine.errors import IllegalChoice
from khgame.engine.frozen import evolve, frozen
from khgame.engine.tagged import Tagged
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.terms import NEUTRAL, SIDES
from khgame.games.kingdom.events import castles
from khgame.games.kingdom.pieces import Force, face, make_unit, tally
from khgame.games.kingdom.rules import victory
from khgame.games.kingdom.rules.alignment import evict, realign
from khgame.games.kingdom.rules.holding import set_control, set_garrison, set_owner, settle
from khgame.games.kingdom.rules.stacks import (
    all_stacks,
    closed_to,
    count_losses,
    displace,
    eliminate,
    enrol,
    from_pool,
    lift,
    put,
    take,
    to_pool,
)
from khgame.games.kingdom.state import KingdomState
from khgame.games.kingdom.words import unit_name

_USUAL_UNITS = ("2-4/1-4", "3-4/2-4", "2-6/1-6", "3-6/2-6")
_MOST_RESISTANCE = 60


@frozen
class Change(Tagged):
    """A save holds those that are proposed, so their tags and fields are file format."""

    def make(self, state: KingdomState) -> None:
        """Raises `IllegalChoice`, with the reason, if it cannot be made."""
        raise NotImplementedError

    def text(self, content: Content) -> str:
        raise NotImplementedError

    @property
    def place(self) -> str | None:
        """Where on the map it shows."""
        return getattr(self, "space", None)

    def note(self, state: KingdomState) -> str:
        """A word to stand beside it in a list."""
        return ""


Menus = Mapping[str, Callable[[], Iterator[Change]]]


def _station(state: KingdomState, power: str, space: str, force: Force) -> None:
    side, name = state.alignment[power], state.content.place(space)
    holder = state.holder.get(space, side)
    besieging = space in state.sieges and state.sieges[space].besieger == side
    others = [each for each in state.forces if each != side and space in state.forces[each]]
    within = holder == side and space in state.sieges
    if (others and not within) or (holder != side and not besieging and space not in state.shared):
        raise IllegalChoice(f"{name} is another side's. Change its owner, or clear it, first.")
    if state.content.board.spaces[space].only not in (None, side):
        raise IllegalChoice(f"That side may not enter {name}.")
    if space in closed_to(state, force):
        raise IllegalChoice(f"A special rule or an event keeps that power out of {name}.")
    put(state, side, space, force, within)


@frozen
class AddUnit(Change):
    tag = "add-unit"
    unit: str
    space: str

    def make(self, state: KingdomState) -> None:
        enrol(state, (self.unit,))
        _station(state, face(self.unit).power, self.space, Force(units=(self.unit,)))

    def text(self, content: Content) -> str:
        shown = face(self.unit)
        return f"Add 1 x {content.powers[shown.power].adjective} {shown.type} at {content.place(self.space)}"


@frozen
class MusterUnit(Change):
    tag = "muster-unit"
    unit: str
    space: str

    def make(self, state: KingdomState) -> None:
        power, one = face(self.unit).power, Force(units=(self.unit,))
        from_pool(state, power, one)
        _station(state, power, self.space, one)

    def text(self, content: Content) -> str:
        return f"From the force pool to {content.place(self.space)}: 1 x {unit_name(content, self.unit)}"


@frozen
class OnUnit(Change):
    unit: str
    side: str
    space: str
    inside: bool

    def lift(self, state: KingdomState) -> Force:
        one = Force(units=(self.unit,))
        take(state, self.side, self.space, one, self.inside)
        return one

    def named(self, content: Content) -> str:
        return f"1 x {unit_name(content, self.unit)} {'inside' if self.inside else 'at'} {content.place(self.space)}"

    def note(self, state: KingdomState) -> str:
        stack = state.inside[self.space] if self.inside else state.forces[self.side][self.space]
        return f"x{stack.units.count(self.unit)}"


@frozen
class FlipUnit(OnUnit):
    tag = "flip-unit"

    def make(self, state: KingdomState) -> None:
        shown = face(self.unit)
        put(
            state, self.side, self.space, Force(units=(shown.full if shown.is_reduced else shown.reduced,)), self.inside
        )
        self.lift(state)
        count_losses(state, self.side, int(not shown.is_reduced and self.side in SIDES))

    def text(self, content: Content) -> str:
        return f"Flip {self.named(content)}"


@frozen
class TakeUnit(OnUnit):
    """`fate` is "remove", for good; "eliminate", so that it may be rebuilt; or "pool"."""

    tag = "take-unit"
    fate: str

    def make(self, state: KingdomState) -> None:
        one = self.lift(state)
        if self.fate == "pool":
            to_pool(state, one)
        elif self.fate == "eliminate":
            eliminate(state, one.units)
            count_losses(state, self.side, tally(one.units).steps * (self.side in SIDES))
        else:
            enrol(state, one.units, -1)
        settle(state, self.space)

    def text(self, content: Content) -> str:
        named = self.named(content)
        return f"Send {named} to the force pool" if self.fate == "pool" else f"{self.fate.title()} {named}"


@frozen
class MoveUnit(OnUnit):
    tag = "move-unit"
    to: str

    @property
    def place(self) -> str:
        return self.to

    def make(self, state: KingdomState) -> None:
        _station(state, face(self.unit).power, self.to, self.lift(state))
        settle(state, self.space)

    def text(self, content: Content) -> str:
        return f"From {content.place(self.space)} to {content.place(self.to)}: 1 x {unit_name(content, self.unit)}"


@frozen
class BringLeader(Change):
    tag = "bring-leader"
    leader: str
    space: str

    def make(self, state: KingdomState) -> None:
        found = lift(state, self.leader)
        _station(state, state.content.leaders[self.leader].power, self.space, Force((self.leader,)))
        if found:
            settle(state, found[1])

    def text(self, content: Content) -> str:
        return f"Bring {content.leaders[self.leader].name} to {content.place(self.space)}"

    def note(self, state: KingdomState) -> str:
        return state.content.leaders[self.leader].ratings


@frozen
class TakeLeader(Change):
    """`fate` is "pool", "prisoner" or "dead"."""

    tag = "take-leader"
    leader: str
    fate: str

    def make(self, state: KingdomState) -> None:
        found = lift(state, self.leader)
        if self.fate == "pool":
            to_pool(state, Force((self.leader,)))
        elif self.fate == "prisoner":
            state.prisoners += (self.leader,)
        else:
            state.fallen += (self.leader,)
        if found:
            settle(state, found[1])

    def text(self, content: Content) -> str:
        words = {"pool": "Send {} to the force pool", "prisoner": "{} is taken prisoner", "dead": "{} dies"}
        return words[self.fate].format(content.leaders[self.leader].name)


@frozen
class HandOver(Change):
    tag = "hand-over"
    space: str
    power: str

    def make(self, state: KingdomState) -> None:
        evicted = evict(state, self.space, state.alignment[self.power])
        set_owner(state, self.space, self.power)
        if province := state.content.board.capital_of.get(self.space):
            set_control(state, province, self.power)
        for side, origin, force in evicted:
            displace(state, side, origin, force)
        settle(state, self.space)
        victory.rescore(state, self.space)

    def text(self, content: Content) -> str:
        return f"{content.place(self.space)} passes to {content.powers[self.power].name}"


@frozen
class SetGarrison(Change):
    tag = "set-garrison"
    space: str
    low: bool

    def make(self, state: KingdomState) -> None:
        set_garrison(state, self.space, self.low)

    def text(self, content: Content) -> str:
        return f"Give {content.place(self.space)} {'a Low Garrison' if self.low else 'a full garrison'}"


@frozen
class SetResistance(Change):
    tag = "set-resistance"
    space: str
    to: int

    def make(self, state: KingdomState) -> None:
        state.sieges = {**state.sieges, self.space: evolve(state.sieges[self.space], resistance=self.to)}

    def text(self, content: Content) -> str:
        return f"Make the resistance of {content.place(self.space)} {self.to}"


@frozen
class SetCastle(Change):
    """With no `power`, the castle is razed."""

    tag = "set-castle"
    space: str
    power: str | None

    def make(self, state: KingdomState) -> None:
        if self.power is None:
            castles.raze(state, self.space)
        else:
            castles.build(state, self.space, self.power, low=False)

    def text(self, content: Content) -> str:
        name = content.place(self.space)
        return f"Build a castle at {name} for {content.powers[self.power].name}" if self.power else f"Raze {name}"


@frozen
class AddVp(Change):
    tag = "add-vp"
    side: str
    by: int

    def make(self, state: KingdomState) -> None:
        victory.award(state, self.side, 2 * self.by, "changes by hand")

    def text(self, content: Content) -> str:
        return f"{self.side.title()} VP {self.by:+}"


@frozen
class Realign(Change):
    tag = "realign"
    power: str
    side: str

    def make(self, state: KingdomState) -> None:
        realign(state, self.power, self.side)

    def text(self, content: Content) -> str:
        return f"{content.powers[self.power].name} turns {self.side.title()}"


@frozen
class GiveAdvantage(Change):
    tag = "give-advantage"
    side: str | None

    def make(self, state: KingdomState) -> None:
        state.advantage = self.side

    def text(self, content: Content) -> str:
        return f"{(self.side or 'nobody').title()} holds the Diplomatic Advantage"


def menus_at(state: KingdomState, place: str) -> Menus:
    """The changes at one place, under their headings, some of which may be empty."""
    name = state.content.place(place)
    lists = {
        f"Add a unit at {name}": _new_units,
        f"Flip or remove a piece at {name}": _pieces,
        f"Bring a leader to {name}": _leaders,
        f"Change the owner of {name}": _owners,
        f"Move a unit to {name}": _arrivals,
        f"Change the walls or garrison of {name}": _walls,
    }
    return {title: partial(each, state, place) for title, each in lists.items()}


def general_menus(state: KingdomState) -> Menus:
    return {"Change VP": partial(_points, state), "Diplomacy": partial(_diplomacy, state)}


def _new_units(state: KingdomState, space: str) -> Iterator[Change]:
    for id, power in state.content.powers.items():
        for type in dict.fromkeys(entry.type for entry in power.units) or _USUAL_UNITS:
            yield AddUnit(make_unit(id, type), space)


def _pieces(state: KingdomState, place: str) -> Iterator[Change]:
    for side, space, inside, force in all_stacks(state):
        for unit in tally(force.units).kinds if space == place else ():
            yield FlipUnit(unit, side, space, inside)
            yield from (TakeUnit(unit, side, space, inside, fate) for fate in ("remove", "eliminate", "pool"))
        for leader in force.leaders if space == place else ():
            fates = ("pool", "dead") if side == NEUTRAL else ("pool", "prisoner", "dead")
            yield from (TakeLeader(leader, fate) for fate in fates)


def _leaders(state: KingdomState, space: str) -> Iterator[Change]:
    for id, leader in state.content.leaders.items():
        # An event or a special rule expects to find the others waiting.
        if id not in state.offstage and leader.power not in state.divided:
            yield BringLeader(id, space)


def _arrivals(state: KingdomState, to: str) -> Iterator[Change]:
    near = state.content.distance[to]
    for side, space, inside, force in sorted(all_stacks(state), key=lambda stack: near[stack[1]]):
        units = (unit for unit in tally(force.units).kinds if face(unit).power not in state.divided)
        yield from (MoveUnit(unit, side, space, inside, to) for unit in units if space != to)
    for _, pool in sorted(state.pools.items()):
        yield from (MusterUnit(unit, to) for unit in tally(pool.units).kinds)


def _owners(state: KingdomState, space: str) -> Iterator[Change]:
    if space in state.owner and space not in state.shared:
        yield from (HandOver(space, power) for power in state.content.powers if power != state.owner[space])


def _walls(state: KingdomState, space: str) -> Iterator[Change]:
    if space in state.content.castles and space in state.owner:
        yield SetGarrison(space, space not in state.low)
    if siege := state.sieges.get(space):
        figures = (siege.resistance + by for by in (-1, 1))
        yield from (SetResistance(space, to) for to in figures if 0 <= to <= _MOST_RESISTANCE)
    if castles.may_raze(state, space):
        yield SetCastle(space, None)
    powers = state.content.powers
    yield from (SetCastle(space, id) for id in powers if castles.may_build(state, state.alignment[id], space))


def _points(state: KingdomState) -> Iterator[Change]:
    return (AddVp(side, by) for side in sorted(state.half_vp) for by in (1, -1, 5, -5))


def _diplomacy(state: KingdomState) -> Iterator[Change]:
    for id, power in state.content.powers.items():
        if power.diplomacy and id not in state.divided:
            yield from (Realign(id, side) for side in (*SIDES, NEUTRAL) if side != state.alignment[id])
    yield from (GiveAdvantage(side) for side in (*SIDES, None) if side != state.advantage)
