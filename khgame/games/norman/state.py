"""The position in a battle."""

from collections.abc import Hashable, Mapping
from typing import Any, Literal

from attrs import Factory, define, field, setters

from khgame.engine.frozen import COPIERS, evolve, frozen
from khgame.engine.log import Modifiers
from khgame.engine.state import State
from khgame.games.norman.content.bundle import Content
from khgame.games.norman.content.charts import Kind
from khgame.hexes.grid import Hex

#: The first three are on the map. A unit that is waiting has yet to arrive; the rest have gone for good.
Status = Literal["normal", "disordered", "retired", "waiting", "eliminated", "pursuing", "melted", "exited"]
FIGHTING = "normal", "disordered"
#: A Battle with such a unit can be activated.
FIT = (*FIGHTING, "waiting")
IN_PLAY = (*FIGHTING, "retired", "waiting")
#: The hex of whatever is not on the map.
NOWHERE = ""
#: A battle that began under edition 1 keeps those of its rules that gave more options, since a save must open at the
#: question at which it stopped: where leaders start, and what becomes of a charger that is driven back.
EDITION = 2


@frozen
class Unit:
    kind: str
    hex: Hex = NOWHERE
    facing: int = 0
    status: Status = "normal"
    shield_wall: bool = False


@frozen
class Leader:
    hex: Hex = NOWHERE
    #: How many leaders this Battle has had before him.
    replaced: int = 0
    #: What those cost in flight points.
    points: int = 0
    #: How he left the field once his Battle had no units.
    gone: Literal["withdrawn", "exited"] | None = None


@frozen
class Strike:
    """One unit's part in the Shock Phase."""

    unit: str
    targets: tuple[str, ...]
    #: The hexes of its charge, for as long as it is charging.
    path: tuple[Hex, ...] = ()
    #: The targets that have ridden out to meet it.
    countered: tuple[str, ...] = ()


@frozen
class Activation:
    """What the active Battle has done so far. Its leader goes by the Battle's id."""

    battle: str
    phase: Literal["move", "shock"] = "move"
    out_of_command: frozenset[str] = frozenset()
    #: Movement points, for each that has done anything at all.
    spent: Mapping[str, int] = Factory(dict)
    finished: frozenset[str] = frozenset()
    #: The enemy units that have made their reaction fire, and their return fire.
    reacted: frozenset[str] = frozenset()
    replied: frozenset[str] = frozenset()
    #: The direction of its last step in formation.
    stepped: int | None = None
    wheels: int = 0
    strikes: tuple[Strike, ...] = ()
    #: How many rounds of continued attack have begun, and who will attack in the next.
    round: int = 0
    pressing: tuple[str, ...] = ()
    #: It is a Free Activation.
    free: bool = False
    #: The leaders who have fled since this round's attacks were declared. They take no part in them.
    fled: frozenset[str] = frozenset()
    #: By defender, from the first fight of a round to its last.
    modifiers: Mapping[str, Modifiers] = Factory(dict)


@define(on_setattr=setters.NO_OP, kw_only=True)
class NormanState(State):
    units: Mapping[str, Unit]
    leaders: Mapping[str, Leader]
    #: A Standard that has been taken is not here.
    standards: Mapping[str, Hex]
    clock: int
    #: How many Free Activations each seat has begun.
    free_activations: Mapping[str, int]
    hands: Mapping[str, tuple[str, ...]]
    played: Mapping[str, tuple[str, ...]]
    activation: Activation | None = None
    #: Successful continuations in a row.
    streak: int = 0
    #: By seat, flight points that are for neither units nor leaders.
    dismay: Mapping[str, int] = Factory(dict)
    #: What special rules need to remember.
    notes: frozenset[str] = frozenset()
    #: The edition of the rules under which the battle began.
    edition: int = 1

    content: Content = field(init=False, default=None, eq=False, repr=False)
    occupant: Mapping[Hex, str] = field(init=False, eq=False, repr=False)
    #: What has been worked out from `units`, by a key of all else that it rests on. Copies share it until one changes.
    memo: dict[Hashable, Any] = field(init=False, factory=dict, eq=False, repr=False)
    #: By seat, what has been worked out from that army's units alone. It outlasts the other army's moves.
    army_memo: dict[str, Any] = field(init=False, factory=dict, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        self.occupant = {unit.hex: id for id, unit in self.units.items() if unit.hex}

    def change(self, id: str, **changes: Any) -> None:
        self.replace({id: evolve(self.units[id], **changes)})

    def replace(self, changed: Mapping[str, Unit]) -> None:
        """Change some units at once."""
        before, kept, occupant = self.units, self.army_memo.copy(), None
        self.units, self.memo, self.army_memo = {**before, **changed}, {}, kept
        for id, unit in changed.items():
            kept.pop(self.content.seat_of[id], None)
            if unit.hex != (left := before[id].hex):
                if occupant is None:
                    occupant = self.occupant = {**self.occupant}
                if occupant.get(left) == id:
                    del occupant[left]
                if unit.hex:
                    occupant[unit.hex] = id

    def change_leader(self, battle: str, **changes: Any) -> None:
        self.leaders = {**self.leaders, battle: evolve(self.leaders[battle], **changes)}

    @property
    def active(self) -> Activation:
        assert self.activation is not None
        return self.activation

    def note(self, **changes: Any) -> None:
        # As `evolve`, without passing the changes on, which would cost as much again.
        self.activation = activation = COPIERS[Activation](self.activation)
        for name in changes:
            setattr(activation, name, changes[name])

    @property
    def round(self) -> int:
        """Of continued attack."""
        return self.activation.round if self.activation else 0

    @property
    def hour(self) -> int:
        """From 1, or 0 before the first Activation."""
        return -(-sum(self.free_activations.values()) // self.content.charts.hour)

    def die(self, *about: str) -> int:
        """`about` tells it from the other dice of its Activation and round."""
        if self.trial and about:
            return self.trial_die(10, (about, self.round, self.streak, *self.free_activations.values()))
        return self.roll(10, 0)

    def kind(self, id: str) -> Kind:
        return self.content.charts.kinds[self.units[id].kind]

    def shaken(self, id: str) -> bool:
        return self.units[id].status in ("disordered", "retired")

    def name(self, id: str) -> str:
        piece = self.content.pieces[id]
        return f"{self.content.battles[piece.battle].name} {self.kind(id).code} {piece.number}"

    def fighting(self, group: str) -> list[str]:
        """The units of a Battle or an army that are on the map and not retired."""
        units = self.units
        return [id for id in self.content.roster[group] if units[id].status in FIGHTING]

    def retired_to(self, standard: str) -> list[str]:
        content = self.content
        retired = self.with_status(standard, "retired")
        return [id for id in retired if content.standard_of[content.pieces[id].battle] == standard]

    def has_any(self, group: str, statuses: tuple[str, ...]) -> bool:
        units = self.units
        for id in self.content.roster[group]:  # noqa: SIM110 - it is asked at every Activation, of every Battle
            if units[id].status in statuses:
                return True
        return False

    def with_status(self, group: str, *statuses: str) -> list[str]:
        units = self.units
        return [id for id in self.content.roster[group] if units[id].status in statuses]
