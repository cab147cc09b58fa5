"""The entries of the log."""

from khgame.engine.frozen import frozen
from khgame.engine.log import Entry, Line, Modifiers, itemise, total
from khgame.engine.odds import Roll
from khgame.games.guiscard import words
from khgame.games.guiscard.content.bundle import Content
from khgame.games.guiscard.content.terms import BANDS
from khgame.hexes.grid import Hex

#: Where the news has room for only some lines, these come first.
GREAT, HURT = 4, 3


def _sum(die: int, modifiers: Modifiers) -> str:
    return f"Rolled {die}" + f", {itemise(modifiers)}: {die + total(modifiers)}" * bool(modifiers)


@frozen
class GuiscardEntry(Entry):
    pass


@frozen
class TurnBegan(GuiscardEntry):
    tag = "turn"
    turn: int
    #: In seat order.
    scores: tuple[int, ...]

    def line(self, content: Content) -> Line:
        return Line(f"Turn {self.turn}", heading=1)

    def ends_previews(self) -> bool:
        return True


@frozen
class Noted(GuiscardEntry):
    """Something done on the campaign's map."""

    tag = "noted"
    seat: str
    #: One word, by which a batch of games counts it.
    what: str
    text: str
    hex: Hex = ""
    weight: int = 1
    details: tuple[str, ...] = ()

    def line(self, content: Content) -> Line:
        return Line(self.text, self.details, self.seat or None, self.hex or None, weight=self.weight)


def hostility_roll(who: str, modifiers: Modifiers) -> Roll:
    return Roll("hostility", who, dict(modifiers))


@frozen
class Tested(GuiscardEntry):
    tag = "tested"
    seat: str
    who: str
    die: int
    modifiers: Modifiers

    def line(self, content: Content) -> Line:
        chart = content.charts.hostility
        level = chart.level(self.die + total(self.modifiers))
        text = f"{self.who}: hostility {level}, {BANDS[chart.band(level)]}"
        return Line(text, (_sum(self.die, self.modifiers),), self.seat or None)

    def rolls(self, content: Content) -> tuple[Roll, ...]:
        return (hostility_roll(self.who, self.modifiers),)


@frozen
class Summoned(GuiscardEntry):
    tag = "summoned"
    seat: str
    place: str
    die: int
    modifiers: Modifiers

    def line(self, content: Content) -> Line:
        place, offer = (
            content.scenario.places[self.place],
            content.charts.settlements.offer(self.die + total(self.modifiers)),
        )
        text = f"{place.name} is summoned, and offers {f'{offer}%' if offer else 'nothing'}"
        return Line(text, (_sum(self.die, self.modifiers),), self.seat, place.hex, weight=2)


@frozen
class FightEntry(GuiscardEntry):
    """Something that happens on the field."""


@frozen
class FightBegan(GuiscardEntry):
    tag = "fight"
    seats: tuple[str, str]
    men: tuple[int, int]
    sheet: str
    #: On the campaign's map.
    hex: Hex = ""

    def line(self, content: Content) -> Line:
        attacker, defender = (f"{seat.title() or 'Town'} {men}" for seat, men in zip(self.seats, self.men, strict=True))
        where = content.hex_name(self.hex) if self.hex else content.scenario.sheets[self.sheet].title.lower()
        return Line(f"A fight at {where}: {attacker} against {defender}", place=self.hex or None, heading=2)


@frozen
class RoundBegan(FightEntry):
    tag = "round"
    round: int

    def line(self, content: Content) -> Line:
        return Line(f"Round {self.round}", heading=2, weight=0)


@frozen
class Told(FightEntry):
    tag = "told"
    seat: str
    text: str
    weight: int = 0

    def line(self, content: Content) -> Line:
        return Line(self.text, seat=self.seat or None, weight=self.weight)

    def ends_previews(self) -> bool:
        return True


def attack_roll(kind: str, attackers: str, target: str, modifiers: Modifiers) -> Roll:
    return Roll(kind, f"{attackers} at {target}", dict(modifiers))


@frozen
class Attacked(FightEntry):
    """A shot or a blow."""

    tag = "attacked"
    seat: str
    kind: str
    attackers: str
    target: str
    die: int
    modifiers: Modifiers
    #: What came of it, such as "wounded" or "striker killed".
    result: str

    def line(self, content: Content) -> Line:
        verb = "shoots" if self.kind == "shot" else "strikes" if " and " not in self.attackers else "strike"
        harm = self.result.endswith(("killed", "wounded", "stunned", "unhorsed"))
        text = f"{self.attackers} {verb} {self.target}: {self.result}"
        return Line(text, (_sum(self.die, self.modifiers),), self.seat or None, weight=HURT if harm else 0)

    def rolls(self, content: Content) -> tuple[Roll, ...]:
        return (attack_roll(self.kind, self.attackers, self.target, self.modifiers),)


@frozen
class FightEnded(GuiscardEntry):
    tag = "fought"
    seats: tuple[str, str]
    loser: int
    ending: str
    rounds: int
    #: For each side, its dead, and its living who were wounded in this fight.
    dead: tuple[int, int]
    wounded: tuple[int, int]
    hex: Hex = ""

    def text(self, content: Content) -> str:
        told = {"beaten": "is beaten", "gave up": "gives up", "overrun": "is overrun", "drew off": "draws off"}
        return words.sentence(f"{content.seat_name(self.seats[self.loser])} {told[self.ending]} in round {self.rounds}")

    def line(self, content: Content) -> Line:
        tolls = zip(self.seats, self.dead, self.wounded, strict=True)
        toll = "; ".join(f"{seat.title() or 'Town'} {dead} dead, {wounded} wounded" for seat, dead, wounded in tolls)
        return Line(
            f"{self.text(content)}. {toll}", (), self.seats[1 - self.loser] or None, self.hex or None, weight=GREAT
        )
