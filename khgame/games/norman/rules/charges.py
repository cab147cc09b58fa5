"""The path of a charge, and the counter-charge against those who shoot."""

from collections.abc import Sequence

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption
from khgame.games.norman import words
from khgame.games.norman.entries import Moved
from khgame.games.norman.rules import melee, results, zones
from khgame.games.norman.rules.odds import named
from khgame.games.norman.rules.steps import PASS, Check, Question
from khgame.games.norman.state import NormanState, Strike
from khgame.hexes.grid import SIX, Hex, aspect, corners_apart

Path = tuple[Hex, ...]
#: How far off the target of a charge can be.
REACH = 3
_BEST_SIDE = {"rear": 0, "flank": 1, "front": 2}


def fit_to_charge(state: NormanState, id: str) -> bool:
    kind = state.kind(id)
    return kind.mounted and bool(kind.attacks) and state.units[id].status in ("normal", "waiting")


def may_evade(state: NormanState, id: str, from_horse: bool) -> bool:
    """Horse in good order need not stand against foot alone, nor horse archers against anybody."""
    kind = state.kind(id)
    return kind.mounted and state.units[id].status == "normal" and (kind.evades is not None or not from_horse)


def evasion(state: NormanState, id: str) -> Check:
    """The roll to keep its order."""
    own = state.kind(id).evades
    return Check("withdrawal", id, state.content.charts.rolls.withdraw_in_order if own is None else own)


def paths(state: NormanState, id: str, origin: Hex, facing: int, taken: Sequence[Hex] = ()) -> dict[str, Path]:
    """The best path to each enemy that a unit could charge from `origin`.

    It crosses one or two open, empty hexes, each in its front, and may turn one corner at the end. `taken` are the
    hexes in which other charges will end.
    """
    content, field = state.content, state.content.field
    seat = content.seat_of[id]
    if zones.near_enemy(state, seat, origin):
        return {}
    threatened = zones.threatened(state, seat)

    def onward(hex: Hex) -> list[Hex]:
        return [
            each
            for each in field.fronts[hex][facing]
            if _open(state, hex, each) and state.occupant.get(each, id) == id
            if each not in taken and each not in content.closed[seat]
        ]

    runs: list[Path] = [(first,) for first in onward(origin)]
    runs += [(first, second) for (first,) in runs if first not in threatened for second in onward(first)]
    found: dict[str, tuple[int, Path]] = {}
    for path in runs:
        end = path[-1]
        for enemy in zones.enemies_in(state, seat, tuple(field.steps[1][end])):
            target = state.units[enemy]
            ahead = aspect(facing, field.grid.direction(end, target.hex)) != "rear"
            if ahead and not target.shield_wall and _open(state, end, target.hex):
                rank = _BEST_SIDE[aspect(target.facing, field.grid.direction(target.hex, end))]
                if enemy not in found or rank < found[enemy][0]:
                    found[enemy] = rank, path
    return {enemy: path for enemy, (_, path) in found.items()}


def _open(state: NormanState, origin: Hex, hex: Hex) -> bool:
    field = state.content.field
    return field.terrain[hex].open and (origin, hex) not in field.streams and field.height[hex] <= field.height[origin]


def close_in(state: NormanState, strike: Strike) -> None:
    """Put the charger at the end of its path, turned as little as will bring its target into its front."""
    id, end, target = strike.unit, strike.path[-1], state.units[strike.targets[0]].hex
    able = [facing for facing in SIX if target in state.content.field.fronts[end][facing]]
    state.change(id, facing=min(able, key=lambda facing: corners_apart(facing, state.units[id].facing)))
    state.record(Moved(state.content.seat_of[id], state.name(id), end))
    results.place_with_leaders(state, id, end)


def daunted(state: NormanState, strike: Strike) -> bool:
    """Whether a charge comes at the front of pikes, so that the horses may refuse."""
    target = strike.targets[0]
    return (
        state.kind(target).daunts
        and state.units[target].status != "retired"
        and strike.path[-1] in zones.front(state, target)
    )


def reluctance(state: NormanState, id: str) -> Check:
    """The roll to charge home on pikes."""
    return Check("reluctance", id, state.content.charts.rolls.charge_pike)


def counter_charge(state: NormanState, id: str) -> Check:
    """Better men counter-charge more readily."""
    modifiers = named(("defence", melee.defence(state, id)))
    return Check("counter-charge", id, state.content.charts.rolls.counter_charge, modifiers)


def roll_counter_charge(state: NormanState, id: str) -> bool:
    name = state.name(id)
    told = f"{name} tries to counter-charge: it rides out", f"{name} tries to counter-charge: it is too slow"
    return counter_charge(state, id).make(state, state.content.seat_of[id], told, state.units[id].hex)


def path_to(state: NormanState, id: str, target: str) -> Path | None:
    """The charge that a unit could make as it stands."""
    unit = state.units[id]
    return paths(state, id, unit.hex, unit.facing).get(target) if fit_to_charge(state, id) else None


@frozen
class CounterCharge(Question):
    """Horsemen who are shot at, and are still in good order, may try to ride the shooters down."""

    tag = "counter-charge"
    topic = "Charges"
    unit: str
    firer: str

    def _strike(self, state: NormanState) -> Strike | None:
        path = path_to(state, self.unit, self.firer)
        return Strike(self.unit, (self.firer,), path) if path else None

    def options(self, state: NormanState) -> Sequence[str]:
        return ["charge", PASS] if self._strike(state) else []

    def answer(self, state: NormanState, choice: str) -> None:
        if choice != PASS and (strike := self._strike(state)) and roll_counter_charge(state, self.unit):
            close_in(state, strike)
            state.push(melee.Fight((strike,)))

    def prompt(self, state: NormanState) -> str:
        return f"{state.name(self.unit)} is under fire from {state.name(self.firer)}. Counter-charge?"

    def caption(self, state: NormanState, option: str) -> Caption:
        if option == PASS or (strike := self._strike(state)) is None:
            return Caption("Stand")
        check, closed = counter_charge(state, self.unit), state.clone()
        close_in(closed, strike)
        fight = melee.odds(closed, [strike], self.firer)
        return Caption(
            f"Counter-charge: rides out on {words.needs(check.needs)}",
            (f"If it does, it {fight.headline}", *fight.lines),
            state.units[self.firer].hex,
            unsafe=not check.chance or fight.rash,
            odds=(check.preview(), melee.preview(state, fight, self.firer)),
        )

    def place(self, state: NormanState) -> str:
        return state.units[self.unit].hex
