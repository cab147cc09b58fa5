"""The entries of a battle's log. Units go by the names that they had at the time."""

from typing import Literal

from khgame.engine.frozen import frozen
from khgame.engine.log import Entry, Line, Modifiers
from khgame.engine.odds import Roll
from khgame.engine.wording import listed
from khgame.games.norman import words
from khgame.games.norman.content.bundle import Content
from khgame.games.norman.content.charts import Outcomes
from khgame.hexes.grid import Hex

How = Literal["free", "continued", "seized"]
Shot = Literal["fire", "return fire", "reaction fire"]
#: What a preview of an attack cannot know: that a defender will retreat before combat.
WITHDRAWAL = "withdrawal"
#: Where the news has room for only some lines, those that cost flight points come first, and then those that hurt.
LOSS, _HURT = 4, 3


def _weight(outcomes: Outcomes, otherwise: int) -> int:
    if "eliminated" in outcomes or "retired" in outcomes:
        return LOSS
    return _HURT if any("attacker" not in each for each in outcomes) else otherwise


def attack_roll(hex: Hex, round: int, charge: bool, disordered: bool, modifiers: Modifiers) -> Roll:
    """Shocks and charges are one kind, so that a roll on the wrong table is caught."""
    figures = {"charge table": int(charge), "disordered column": int(disordered), **dict(modifiers)}
    return Roll("attack", f"{hex} in round {round}", figures)


def shot_roll(shot: Shot, name: str, hex: Hex, modifiers: Modifiers) -> Roll:
    return Roll(shot, f"{name} at {hex}", dict(modifiers))


@frozen
class NormanEntry(Entry):
    pass


@frozen
class HourBegan(NormanEntry):
    tag = "hour"
    hour: int
    #: Each seat's flight points, in seat order.
    flight: tuple[int, ...]

    def line(self, content: Content) -> Line:
        return Line(f"Hour {self.hour}", heading=1)


@frozen
class Noted(NormanEntry):
    tag = "noted"
    seat: str
    text: str
    hex: Hex = ""
    weight: int = 1
    adds: str | None = None

    def line(self, content: Content) -> Line:
        return Line(self.text, seat=self.seat, place=self.hex or None, weight=self.weight)

    def addition(self, content: Content) -> str | None:
        return self.adds


@frozen
class Activated(NormanEntry):
    tag = "activated"
    battle: str
    how: How

    def line(self, content: Content) -> Line:
        how = {"free": "Free Activation", "continued": "Continuation", "seized": "Seizure"}[self.how]
        seat = content.seat_of[self.battle]
        return Line(f"{seat.title()} {how}: {content.battles[self.battle].name}", seat=seat, heading=2)

    def ends_previews(self) -> bool:
        return True


@frozen
class Spent(NormanEntry):
    """A Free Activation that went to no Battle."""

    tag = "spent"
    seat: str
    on: str
    hex: Hex = ""

    def line(self, content: Content) -> Line:
        text = f"{self.seat.title()} Free Activation: {self.on}"
        return Line(text, seat=self.seat, place=self.hex or None, heading=2)


@frozen
class Moved(NormanEntry):
    tag = "moved"
    seat: str
    name: str
    to: Hex

    def line(self, content: Content) -> Line:
        return Line(f"{self.name} moves to {self.to}", seat=self.seat, place=self.to, weight=0)


@frozen
class Rolled(NormanEntry):
    tag = "rolled"
    seat: str
    #: What came of it.
    text: str
    die: int
    #: What was needed, in words.
    needed: str
    modifiers: Modifiers = ()
    hex: Hex = ""
    weight: int = 1
    #: For a roll that an option may have foretold.
    roll: Roll | None = None

    def rolls(self, content: Content) -> tuple[Roll, ...]:
        return (self.roll,) if self.roll else ()

    def line(self, content: Content) -> Line:
        details = (f"{words.throw(self.die, self.modifiers)}; {self.needed}",)
        return Line(self.text, details, self.seat, self.hex or None, weight=self.weight)


@frozen
class Fired(NormanEntry):
    tag = "fired"
    seat: str
    shot: Shot
    name: str
    target: str
    hex: Hex
    die: int
    modifiers: Modifiers
    outcomes: Outcomes

    def rolls(self, content: Content) -> tuple[Roll, ...]:
        return (shot_roll(self.shot, self.name, self.hex, self.modifiers),)

    def line(self, content: Content) -> Line:
        verb = {"fire": "fires at", "return fire": "returns the fire of", "reaction fire": "reacts with fire at"}
        text = f"{self.name} {verb[self.shot]} {self.target}: {words.outcome(self.outcomes)}"
        details = (words.throw(self.die, self.modifiers),)
        return Line(text, details, self.seat, self.hex, weight=_weight(self.outcomes, 1))


@frozen
class Fought(NormanEntry):
    tag = "fought"
    seat: str
    table: Literal["shock", "charge"]
    attackers: tuple[str, ...]
    defender: str
    hex: Hex
    #: The column that was read.
    disordered: bool
    die: int
    modifiers: Modifiers
    outcomes: Outcomes
    #: Of continued attack.
    round: int = 0

    def rolls(self, content: Content) -> tuple[Roll, ...]:
        return (attack_roll(self.hex, self.round, self.table == "charge", self.disordered, self.modifiers),)

    def line(self, content: Content) -> Line:
        verb = ("charge" if self.table == "charge" else "attack") + "s" * (len(self.attackers) == 1)
        split = " (split attack)" * ("two targets" in dict(self.modifiers))
        text = f"{listed(self.attackers)} {verb} {self.defender}{split}: {words.outcome(self.outcomes)}"
        column = f"{self.table} table, {'disordered' if self.disordered else 'normal'} defender"
        details = (f"{words.throw(self.die, self.modifiers)}; {column}",)
        return Line(text, details, self.seat, self.hex, weight=_weight(self.outcomes, 2))


@frozen
class LeaderLost(NormanEntry):
    tag = "leader-lost"
    battle: str
    name: str
    fate: Literal["falls", "is captured", "rides off in pursuit"]
    hex: Hex

    def line(self, content: Content) -> Line:
        why = ": every way out holds an enemy, or is in front of one" * (self.fate == "is captured")
        return Line(f"{self.name} {self.fate}{why}", seat=content.seat_of[self.battle], place=self.hex, weight=LOSS)


@frozen
class Drew(NormanEntry):
    tag = "drew"
    seat: str
    counters: tuple[str, ...]

    def line(self, content: Content) -> Line:
        return Line(f"You draw {listed(content.charts.counters[id].name for id in self.counters)}", seat=self.seat)


@frozen
class Played(NormanEntry):
    tag = "played"
    seat: str
    counter: str
    #: The unit or Battle that it is played on.
    on: str = ""
    hex: Hex = ""

    def addition(self, content: Content) -> str:
        return content.charts.counters[self.counter].effect

    def line(self, content: Content) -> Line:
        text = f"{self.seat.title()} plays {content.charts.counters[self.counter].name}{self.on and f' on {self.on}'}"
        return Line(text, seat=self.seat, place=self.hex or None, weight=2)
