"""A battle's content: its scenario, charts and options, with the armies listed as pieces."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property

from khgame.engine.frozen import frozen
from khgame.games.norman.content.charts import Charts
from khgame.games.norman.content.field import Field
from khgame.games.norman.content.hooks import Special
from khgame.games.norman.content.scenario import UNIT, Battle, Scenario
from khgame.hexes.grid import Hex
from khgame.hexes.notation import hexes


@frozen
class Piece:
    """A unit as it is printed. Numbers repeat between Battles, so its id has its Battle, type and number."""

    id: str
    seat: str
    battle: str
    kind: str
    number: int
    defence: int
    hex: Hex | None
    facing: int
    #: Which of its Battle's lines it stands in.
    line: int
    may_dismount: bool


@frozen(eq=False, slots=False)
class Content:
    scenario: Scenario
    charts: Charts
    options: Mapping[str, str]

    @cached_property
    def field(self) -> Field:
        return Field(self.scenario.map, self.charts)

    @cached_property
    def seats(self) -> tuple[str, ...]:
        return tuple(self.scenario.armies)

    @cached_property
    def enemy(self) -> dict[str, str]:
        return dict(zip(self.seats, reversed(self.seats), strict=True))

    @cached_property
    def battles(self) -> dict[str, Battle]:
        return {id: battle for army in self.scenario.armies.values() for id, battle in army.battles.items()}

    @cached_property
    def seat_of(self) -> dict[str, str]:
        """By the id of a unit, a Battle or a Standard."""
        battles = {id: seat for seat, army in self.scenario.armies.items() for id in (seat, *army.battles)}
        return battles | {id: piece.seat for id, piece in self.pieces.items()}

    @cached_property
    def pieces(self) -> dict[str, Piece]:
        return {piece.id: piece for piece in self.unrolled()}

    @cached_property
    def roster(self) -> dict[str, tuple[str, ...]]:
        """The units of each Battle and of each army."""
        groups = *self.battles, *self.seats
        return {
            group: tuple(id for id, piece in self.pieces.items() if group in (piece.battle, piece.seat))
            for group in groups
        }

    @cached_property
    def missiles(self) -> dict[str, list[str]]:
        """The units of each army that can be missile units: as they are printed, or as any that lose their horses."""
        kinds = self.charts.kinds
        on_foot = any(kinds[id].fire for kind in kinds.values() for id in (kind.unhorsed, kind.dismounted) if id)
        return {
            seat: [id for id in self.roster[seat] if on_foot or kinds[self.pieces[id].kind].fire] for seat in self.seats
        }

    @cached_property
    def unlike(self) -> dict[str, list[str]]:
        """For each unit, those of its line that differ from it."""
        return {
            id: [
                other.id
                for other in map(self.pieces.__getitem__, self.roster[piece.battle])
                if other.line == piece.line and (other.kind, other.defence) != (piece.kind, piece.defence)
            ]
            for id, piece in self.pieces.items()
        }

    @cached_property
    def standard_of(self) -> dict[str, str]:
        """A Standard has the id of its Battle or, if it is shared, of its army."""
        return {id: id if battle.standard else self.seat_of[id] for id, battle in self.battles.items()}

    @cached_property
    def standards(self) -> dict[str, Hex]:
        """Where each starts."""
        homes = {id: each.standard for group in (self.scenario.armies, self.battles) for id, each in group.items()}
        return {id: hex for id in self.standard_of.values() if (hex := homes[id])}

    @cached_property
    def special(self) -> tuple[Special, ...]:
        """The special rules that the options leave in force."""
        return tuple(rule for rule in self.scenario.special if rule.when.items() <= self.options.items())

    @cached_property
    def closed(self) -> dict[str, frozenset[Hex]]:
        return {
            seat: frozenset(hex for rule in self.special for hex in rule.closed_to(self, seat)) for seat in self.seats
        }

    @cached_property
    def exits(self) -> dict[str, tuple[Hex, ...]]:
        return {seat: tuple(hex for rule in self.special for hex in rule.exits(self, seat)) for seat in self.seats}

    @cached_property
    def objectives(self) -> dict[Hex, str]:
        return {hex: name for rule in self.special for hex, name in rule.objectives().items()}

    def entrances(self, battle: str) -> list[Hex]:
        return [hex for rule in self.special for hex in rule.entrances(battle)]

    def standard_name(self, id: str) -> str:
        return f"{self.battles[id].name}'s Standard" if id in self.battles else f"The {id.title()} Standard"

    def unrolled(self) -> Iterator[Piece]:
        kinds = {kind.code: id for id, kind in self.charts.kinds.items()}
        compass = self.scenario.map.compass
        for seat, army in self.scenario.armies.items():
            for id, battle in army.battles.items():
                turned = {hex: point for point, listed in battle.facings.items() for hex in hexes(listed)}
                for index, line in enumerate(battle.lines):
                    places = hexes(line.hexes) if line.hexes else (None,) * len(line.units)
                    for text, hex in zip(line.units, places, strict=True):
                        code, number, defence = parse_unit(text)
                        facing = compass.corner(turned.get(hex or "", battle.facing or army.facing)) or 0
                        unit = f"{id}-{code.lower()}{number}"
                        yield Piece(unit, seat, id, kinds[code], number, defence, hex, facing, index, line.may_dismount)


def parse_unit(text: str) -> tuple[str, int, int]:
    """The type, number and defence in "PK 3 +1"."""
    ((code, number, defence),) = re.findall(UNIT, text)
    return code.upper(), int(number), int(defence.replace("−", "-"))
