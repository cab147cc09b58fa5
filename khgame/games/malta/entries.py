"""The entries of a siege's log."""

from typing import Literal

from khgame.engine.frozen import frozen
from khgame.engine.log import Chain, Entry, Line, Modifiers, itemise, total
from khgame.engine.odds import Roll
from khgame.engine.wording import plural
from khgame.games.malta import words
from khgame.games.malta.content.bundle import Content
from khgame.games.malta.content.terms import CHRISTIAN, MUSLIM
from khgame.hexes.grid import Hex

Combat = Literal["bombardment", "fire", "shock"]
How = Literal["site", "redeploy", "land", "place", "move", "retreat", "advance"]
Cause = Literal["combat", "mine", "disease", "exhaustion", "trapped", "capture"]
#: Where the news has room for only some lines, these come first.
FALL, BLOW, HURT = 5, 4, 3

_RESULTS = {"M": "a morale check", "S": "a step lost", "E": "all are lost", "D": "wall damage", "B": "a breach"}
_HOW = {
    "site": "sited at",
    "redeploy": "to",
    "land": "arrive at",
    "place": "placed at",
    "move": "to",
    "retreat": "retreat to",
    "advance": "advance into",
}
_CAUSES = {
    "mine": " to the mine",
    "disease": " to disease",
    "exhaustion": " to exhaustion",
    "trapped": ", with nowhere to go",
    "capture": " to capture",
}


def combat_roll(kind: Combat, units: tuple[str, ...], hex: Hex, strength: int, shifts: Modifiers) -> Roll:
    return Roll(kind, f"{' '.join(units)} at {hex}", {"strength": strength, **dict(shifts)})


def countermine_roll(modifier: int) -> Roll:
    return Roll("countermine", "", {"modifier": modifier})


@frozen
class MaltaEntry(Entry):
    pass


@frozen
class WeekBegan(MaltaEntry):
    tag = "week"
    week: int
    #: Each side's steps of troops, in seat order.
    steps: tuple[int, ...]

    def line(self, content: Content) -> Line:
        return Line(f"Week {self.week}", heading=1)


@frozen
class HourBegan(MaltaEntry):
    tag = "hour"
    hour: int
    #: Which hour of the storm it is.
    number: int

    def line(self, content: Content) -> Line:
        night = ", night" * words.is_night(self.hour)
        return Line(f"Hour {self.number} of the storm: {words.time(self.hour)}{night}", heading=2)


@frozen
class Noted(MaltaEntry):
    tag = "noted"
    seat: str
    text: str
    hex: Hex = ""
    weight: int = 1

    def line(self, content: Content) -> Line:
        return Line(self.text, seat=self.seat, place=self.hex or None, weight=self.weight)


@frozen
class Moved(MaltaEntry):
    tag = "moved"
    unit: str
    to: Hex
    how: How = "move"

    def line(self, content: Content) -> Line:
        text = f"{content.unit_name(self.unit)} {_HOW[self.how]} {content.hex_name(self.to)}"
        entering = self.how == "advance" and self.to in content.harbour.inside
        return Line(text, seat=content.pieces[self.unit].seat, place=self.to, weight=HURT * entering)


@frozen
class Fought(MaltaEntry):
    tag = "fought"
    kind: Combat
    units: tuple[str, ...]
    hex: Hex
    strength: int
    shifts: Modifiers
    dice: tuple[int, int]
    #: The letters of the results that took effect.
    results: str = ""

    def outcome(self) -> str:
        return " and ".join(_RESULTS[sign] for sign in self.results) or "no effect"

    def sum(self, content: Content) -> str:
        table = content.charts.combat
        heading = table.heading(table.column(self.strength, total(self.shifts)))
        shifts = f", {itemise(self.shifts)}" * bool(self.shifts)
        return f"Strength {self.strength}{shifts}: rolled {self.dice[0]}+{self.dice[1]} on {heading}"

    def line(self, content: Content) -> Line:
        kind = "shock on" if self.kind == "shock" else "fire at"
        text = f"{words.units(content, self.units)}, {kind} {content.hex_name(self.hex)}: {self.outcome()}"
        return Line(text, (self.sum(content),), content.pieces[self.units[0]].seat, self.hex)

    def rolls(self, content: Content) -> tuple[Roll, ...]:
        return (combat_roll(self.kind, self.units, self.hex, self.strength, self.shifts),)


@frozen
class Checked(MaltaEntry):
    tag = "checked"
    seat: str
    hex: Hex
    die: int
    modifiers: Modifiers
    outcome: Literal["pass", "disorder", "retreat"]

    def line(self, content: Content) -> Line:
        told = {"pass": "stand firm", "disorder": "are disordered", "retreat": "are driven back"}[self.outcome]
        modifiers = f", {itemise(self.modifiers)}" * bool(self.modifiers)
        roll = f"Morale: rolled {self.die}{modifiers}; up to 5 passes"
        return Line(f"Those at {content.hex_name(self.hex)} {told}", (roll,), self.seat, self.hex)


@frozen
class Lost(MaltaEntry):
    tag = "lost"
    unit: str
    #: Empty in the camp.
    hex: Hex
    steps: int
    eliminated: bool
    cause: Cause = "combat"

    def line(self, content: Content) -> Line:
        where = f"at {content.hex_name(self.hex)}" if self.hex else "in camp"
        text = f"{content.unit_name(self.unit)} {where}: {'lost' if self.eliminated else 'a step lost'}"
        seat = content.pieces[self.unit].seat
        return Line(text + _CAUSES.get(self.cause, ""), seat=seat, place=self.hex or None, weight=HURT)


@frozen
class WallChanged(MaltaEntry):
    tag = "wall"
    hex: Hex
    damage: int
    repaired: bool = False

    def breached(self, content: Content) -> bool:
        return self.damage == content.strongpoint_at(self.hex).strength

    def line(self, content: Content) -> Line:
        name, strength = content.hex_name(self.hex), content.strongpoint_at(self.hex).strength
        if self.breached(content):
            return Line(f"{name} is breached", seat=MUSLIM, place=self.hex, weight=BLOW)
        text = f"{name} is {'repaired' if self.repaired else 'damaged'}: {self.damage}/{strength}"
        return Line(text, seat=CHRISTIAN if self.repaired else MUSLIM, place=self.hex)


@frozen
class Fell(MaltaEntry):
    tag = "fell"
    strongpoint: str

    def line(self, content: Content) -> Line:
        hex = min(content.harbour.hexes[self.strongpoint])
        return Line(f"{content.strongpoint_name(self.strongpoint)} falls", seat=MUSLIM, place=hex, weight=FALL)


@frozen
class Sickened(MaltaEntry):
    tag = "sickened"
    die: int
    modifier: int
    steps: int

    def line(self, content: Content) -> Line:
        roll = f"Rolled {self.die}" + f", +{self.modifier} for the week" * bool(self.modifier)
        return Line(f"Disease costs {plural(self.steps, 'step') if self.steps else 'nothing'}", (roll,), MUSLIM)


@frozen
class Countermined(MaltaEntry):
    tag = "countermined"
    die: int
    modifier: int
    outcome: Literal["missed", "weakened", "ended"]

    def line(self, content: Content) -> Line:
        told = {"missed": "misses the mine", "weakened": "weakens the mine", "ended": "destroys the mine"}
        roll = f"Rolled {self.die}" + f", +{self.modifier} for making no repair" * bool(self.modifier)
        return Line(f"The countermine {told[self.outcome]}", (f"{roll}; 5 weakens and 6 destroys",), CHRISTIAN)

    def rolls(self, content: Content) -> tuple[Roll, ...]:
        return (countermine_roll(self.modifier),)


def storm_toll(log: Chain, content: Content) -> str:
    """What the storm at the end of a log has cost."""
    steps = dict.fromkeys((CHRISTIAN, MUSLIM), 0)
    while log is not None:
        entry, log = log
        if isinstance(entry, HourBegan) and entry.number == 1:
            break
        if isinstance(entry, Lost):
            steps[content.pieces[entry.unit].seat] += entry.steps
    return f"Steps lost: Christian {steps[CHRISTIAN]}, Muslim {steps[MUSLIM]}"
