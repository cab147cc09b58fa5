"""The entries of the log, and how each reads."""

from khgame.engine.frozen import frozen
from khgame.engine.log import Entry, Line, Modifiers, itemise, total
from khgame.engine.odds import Roll
from khgame.engine.wording import listed, plural
from khgame.games.kingdom import rolls as previews
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.charts import Table
from khgame.games.kingdom.content.terms import ENEMY, NEUTRAL, SIDES
from khgame.games.kingdom.pieces import Force
from khgame.games.kingdom.words import force_text, points


@frozen
class KingdomEntry(Entry):
    """The family of this game's entries."""


def _sum(dice: tuple[int, ...], modifiers: Modifiers) -> str:
    rolled = f"die {dice[0]}" if len(dice) == 1 else f"dice {'+'.join(map(str, dice))}"
    if modifiers:
        return f"{rolled}, {itemise(modifiers)} = {sum(dice) + total(modifiers)}"
    return rolled if len(dice) == 1 else f"{rolled} = {sum(dice)}"


@frozen
class YearBegan(KingdomEntry):
    tag = "year"
    year: int

    def line(self, content: Content) -> Line:
        turn = self.year - content.scenario.first_year + 1
        return Line(f"{self.year}: turn {turn} of {content.scenario.turns}", heading=1)


@frozen
class RoundBegan(KingdomEntry):
    tag = "round"
    round: int

    def line(self, content: Content) -> Line:
        return Line(f"Round {self.round}", heading=2, weight=0)

    def ends_previews(self) -> bool:
        return True


_USES = {
    "activate": "to activate a leader",
    "sail": "to sail",
    "vassals": "for a vassal move",
    "press": "to press a siege",
    "envoy": "for diplomacy",
    "event": "as its event",
    "siege": "for its siege event",
    "pass": "to pass",
}


def _quoted(text: str) -> str:
    """A card speaks to its player as "you", and the log is read by both."""
    return f'The card says: "{text}"'


@frozen
class CardPlayed(KingdomEntry):
    tag = "card"
    side: str
    card: str
    use: str

    def line(self, content: Content) -> Line:
        card = content.cards[self.card]
        details = (_quoted(card.text(content)),) if self.use == "event" else ()
        text = f"{self.side.title()} plays {card.name} [{card.ops}] {_USES[self.use]}"
        return Line(text, details, self.side, weight=2)

    def addition(self, content: Content) -> str | None:
        out_of_turn = self.use == "siege" or (self.use == "event" and content.cards[self.card].timing != "action")
        return previews.CARD if out_of_turn else None


@frozen
class Idle(KingdomEntry):
    """An effect that could do nothing."""

    tag = "idle"
    side: str
    #: The name of the event, and the text of the effect.
    card: str
    effect: str

    def line(self, content: Content) -> Line:
        return Line(f'{self.card}: nothing comes of "{self.effect}"', seat=self.side)


@frozen
class SiegeEventPlayed(KingdomEntry):
    tag = "siege-event"
    side: str
    space: str
    event: str

    def line(self, content: Content) -> Line:
        event = content.siege_events[self.event]
        details = (_quoted(event.text(content)),)
        return Line(f"{event.name} at {content.place(self.space)}", details, self.side, self.space)


@frozen
class CardsSeen(KingdomEntry):
    """`what` is "drawn", "ransom", "spied" or "discarded"."""

    tag = "cards"
    side: str
    what: str
    cards: tuple[str, ...]

    def line(self, content: Content) -> Line:
        names = listed(content.cards[card].name for card in self.cards)
        wording = {
            "drawn": f"You draw {names}",
            "ransom": f"The ransom is {names}",
            "spied": f"The {self.side.title()} hand holds {names}",
            "discarded": f"{self.side.title()} discards {names}",
        }
        return Line(wording[self.what], seat=self.side)


@frozen
class Marched(KingdomEntry):
    tag = "marched"
    side: str
    leader: str
    origin: str
    to: str

    def line(self, content: Content) -> Line:
        text = f"{content.leaders[self.leader].name}: {content.place(self.origin)} › {content.place(self.to)}"
        return Line(text, seat=self.side, place=self.to)

    def addition(self, content: Content) -> str:
        return previews.MARCH


_MOVES = {
    "activated": "Activated at {space}: {force}",
    "regrouped": "Going on from {space}: {force}",
    "sailed": "By sea from {origin} to {space}: {force}",
    "vassal": "From {origin} to {space}: {force}",
    "intercepted": "Intercepting from {origin} at {space}: {force}",
    "avoided": "Falling back from {origin} to {space}: {force}",
    "withdrew": "Inside the walls of {space}: {force}",
    "joined": "Out of {space} to join the battle: {force}",
    "retreated": "Retreating from {origin} to {space}: {force}",
    "mustered": "Mustered at {space}: {force}",
    "placed": "Placed at {space}: {force}",
    "arrived": "Arriving at {space}: {force}",
    "displaced": "Moved from {origin} to {space}: {force}",
    "pooled": "From {space} to the force pool: {force}",
    "left": "Leaving the game from {space}: {force}",
}


@frozen
class Moved(KingdomEntry):
    tag = "moved"
    side: str
    how: str
    force: Force
    space: str
    origin: str | None = None
    #: Interceptors other than those whom the previews counted on.
    repicked: bool = False

    def addition(self, content: Content) -> str | None:
        named = {"regrouped": previews.REGROUPING, "withdrew": previews.WITHDRAWAL, "avoided": previews.AVOIDED}
        return previews.OTHER_INTERCEPTORS if self.repicked else named.get(self.how)

    def ends_previews(self) -> bool:
        return self.how == "activated"

    def line(self, content: Content) -> Line:
        text = _MOVES[self.how].format(
            force=force_text(content, self.force),
            space=content.place(self.space),
            origin=self.origin and content.place(self.origin),
        )
        return Line(text, seat=self.side if self.side in SIDES else None, place=self.space)


_ROLL_KINDS = {
    "Call for surrender": "surrender",
    "Interception": "interception",
    "Avoiding battle": "avoiding",
    "Shadowing": "avoiding",
    "Blockade": "blockade",
    "Diplomacy": "diplomacy",
    "Fortunes of War": "fortunes",
}


@frozen
class Rolled(KingdomEntry):
    """A roll against a number, or on a short table."""

    tag = "rolled"
    side: str
    what: str
    outcome: str
    dice: tuple[int, ...]
    modifiers: Modifiers = ()
    space: str | None = None
    at_most: int | None = None
    over: int | None = None

    def rolls(self, content: Content) -> tuple[Roll, ...]:
        kind, number = _ROLL_KINDS.get(self.what, "event"), self.at_most or self.over or 0
        return (previews.die_roll(kind, self.side, self.space, number, self.modifiers),)

    def addition(self, content: Content) -> str | None:
        failures = {"interception": previews.FAILED_INTERCEPTION, "avoiding": previews.FAILED_AVOIDING}
        return failures.get(_ROLL_KINDS.get(self.what, "")) if self.outcome == "fails" else None

    def line(self, content: Content) -> Line:
        where = f" at {content.place(self.space)}" if self.space else ""
        needs = "" if self.at_most is None else f"; needs {self.at_most} or less"
        needs += "" if self.over is None else f"; needs more than {self.over}"
        return Line(
            f"{self.what}{where}: {self.outcome}",
            (_sum(self.dice, self.modifiers) + needs,),
            self.side,
            self.space,
        )


@frozen
class RolledEach(KingdomEntry):
    """A die for each unit of a force, which loses a step for each that is high enough."""

    tag = "rolled-each"

    side: str
    what: str
    space: str
    dice: tuple[int, ...]
    at_least: int

    @property
    def steps(self) -> int:
        return sum(die >= self.at_least for die in self.dice)

    def line(self, content: Content) -> Line:
        struck = f"{self.steps} of {plural(len(self.dice), self.side.title() + ' unit')}"
        detail = f"dice {' '.join(map(str, self.dice))}; a step is lost for each {self.at_least} or more"
        return Line(f"{self.what} at {content.place(self.space)} strikes {struck}", (detail,), self.side, self.space)


@frozen
class Stance:
    """How one side rolls on a table: worked out once, for the odds and for the roll itself."""

    strength: int
    column: int
    modifiers: Modifiers

    def result(self, table: Table, die: int) -> int:
        return table.result(self.column, die + total(self.modifiers))

    def text(self, table: Table) -> str:
        return f"strength {self.strength}, column {table.heading(self.column)}"


def combat_roll(kind: str, side: str, space: str, attack: Stance, defence: Stance) -> Roll:
    """`kind` is "battle" or "assault", and `side` is the attacker."""
    return previews.roll_at(
        kind,
        side,
        space,
        attack=attack.strength,
        attack_column=attack.column,
        attack_modifier=total(attack.modifiers),
        defence=defence.strength,
        defence_column=defence.column,
        defence_modifier=total(defence.modifiers),
    )


@frozen
class Fought(KingdomEntry):
    """A battle or an assault. Each pair has the attacker's first."""

    tag = "fought"
    side: str
    space: str
    stances: tuple[Stance, Stance]
    dice: tuple[int, int]
    won: bool
    major: bool = False
    assault: bool = False

    def rolls(self, content: Content) -> tuple[Roll, ...]:
        return (combat_roll("assault" if self.assault else "battle", self.side, self.space, *self.stances),)

    def addition(self, content: Content) -> str:
        return previews.BATTLE

    def line(self, content: Content) -> Line:
        table, sides = content.charts.combat, (self.side, ENEMY[self.side])
        details = tuple(
            f"{side.title()}: {stance.text(table)}; {_sum((die,), stance.modifiers)};"
            f" inflicts {stance.result(table, die)}"
            for side, stance, die in zip(sides, self.stances, self.dice, strict=True)
        )
        place = content.place(self.space)
        if self.assault:
            text = f"Assault on {place}: {'the walls are carried' if self.won else 'thrown back'}"
        else:
            text = f"Battle of {place}: {sides[not self.won].title()} {'major ' * self.major}victory"
        return Line(text, details, self.side, self.space, weight=2)


@frozen
class Pursued(KingdomEntry):
    tag = "pursued"
    side: str
    space: str
    stance: Stance
    die: int

    def line(self, content: Content) -> Line:
        table = content.charts.pursuit
        text = f"Pursuit inflicts {self.stance.result(table, self.die)}"
        detail = f"{self.stance.text(table)}; {_sum((self.die,), self.stance.modifiers)}"
        return Line(text, (detail,), self.side, self.space)


@frozen
class Attrited(KingdomEntry):
    tag = "attrition"
    side: str
    space: str
    cause: str
    parts: Modifiers
    column: int
    die: int
    #: The name of the card, if an event is the cause.
    card: str = ""

    def rolls(self, content: Content) -> tuple[Roll, ...]:
        return (previews.roll_at(self.cause, self.side, self.space, value=total(self.parts)),)

    def addition(self, content: Content) -> str | None:
        return previews.CROSSING if self.cause == "crossing" else None

    def line(self, content: Content) -> Line:
        table = content.charts.attrition
        steps = table.result(self.column, self.die)
        text = f"{self.card or self.cause.capitalize()} at {content.place(self.space)}: "
        # Only a crowd inside the walls shifts the column.
        shift = self.column - table.column(total(self.parts))
        detail = f"value {total(self.parts)} ({itemise(self.parts)}), "
        detail += f"{plural(shift, 'column')} right for the crowd, " * (shift > 0)
        detail += f"column {table.heading(self.column)}; die {self.die}"
        return Line(text + (plural(steps, "step") if steps else "no loss"), (detail,), self.side, self.space, weight=0)


@frozen
class Lost(KingdomEntry):
    tag = "lost"
    side: str
    space: str
    steps: int
    cause: str
    wiped_out: bool = False
    #: The name of the card, if an event is the cause.
    card: str = ""

    def line(self, content: Content) -> Line:
        steps, cause = plural(self.steps, "step"), self.card or self.cause
        text = f"{self.side.title()} loses {steps} at {content.place(self.space)} ({cause})"
        return Line(
            text + (": no unit is left" if self.wiped_out else ""),
            seat=self.side,
            place=self.space,
            weight=2 if self.wiped_out else 0,
        )


@frozen
class LeaderLost(KingdomEntry):
    """`fate` is "dies", "is taken prisoner", "escapes" or "leaves the game"."""

    tag = "leader"
    side: str
    leader: str
    fate: str
    dice: tuple[int, ...] = ()
    modifiers: Modifiers = ()
    to: str | None = None

    def addition(self, content: Content) -> str | None:
        return previews.ESCAPED if self.fate == "escapes" else None

    def line(self, content: Content) -> Line:
        text = f"{content.leaders[self.leader].name} {self.fate}"
        text += f" to {content.place(self.to)}" if self.to else ""
        details = (_sum(self.dice, self.modifiers),) if self.dice else ()
        return Line(text, details, self.side if self.side in SIDES else None, self.to, weight=2)


@frozen
class Captured(KingdomEntry):
    """`how` is "surrender", "assault" or "treaty"."""

    tag = "captured"
    side: str
    space: str
    power: str
    how: str

    def line(self, content: Content) -> Line:
        verb = {"surrender": "surrenders", "assault": "is stormed", "treaty": "changes hands"}[self.how]
        text = f"{content.place(self.space)} {verb}; now held by {content.powers[self.power].name}"
        return Line(text, seat=self.side if self.side in SIDES else None, place=self.space, weight=2)


@frozen
class Scored(KingdomEntry):
    tag = "scored"
    side: str
    halves: int
    now: int
    space: str | None = None
    award: str | None = None

    def line(self, content: Content) -> Line:
        source = content.place(self.space) if self.space else self.award
        change = f"{'+' * (self.halves > 0)}{points(self.halves)}"
        return Line(
            f"{self.side.title()} VP {change} for {source}: now {points(self.now)}", (), self.side, self.space, weight=2
        )


@frozen
class Realigned(KingdomEntry):
    tag = "realigned"
    power: str
    alignment: str

    def line(self, content: Content) -> Line:
        name = content.powers[self.power].name
        if self.alignment == NEUTRAL:
            return Line(f"{name}: now neutral", weight=2)
        return Line(f"{name}: now pro-{self.alignment.title()}", seat=self.alignment, weight=2)


_NOTES = {
    "dealt": "{side} is dealt {cards}",
    "draws": "{side} draws {cards}",
    "reshuffled": "The discards are shuffled into the deck",
    "no-card": "{side} has no card, and passes",
    "first": "{side} plays first this year",
    "siege": "{side} lays siege to {space}: resistance {number}",
    "resistance": "The resistance of {space} is now {number}",
    "siege-ends": "The siege of {space} is over",
    "blockade": "{space} is blockaded",
    "blockade-broken": "The blockade of {space} is broken",
    "low": "{space} has a Low Garrison",
    "full": "{space} has a full garrison",
    "province": "The province of {text} passes to {power}",
    "advantage": "{side} holds the Diplomatic Advantage",
    "advantage-spent": "{side} gives up the Diplomatic Advantage",
    "embassy": "{side} sends an embassy to {power}",
    "attacked": "{side} attacks a neutral: {power}",
    "restored": "{power}: a reduced unit is restored",
    "rebuilt": "{power}: an eliminated unit returns to the force pool, reduced",
    "pooled": "{leader} joins the force pool",
    "recruited": "{power}: {units} added to the force pool",
    "ill": "{leader} falls ill",
    "halted": "{leader} is kept from leaving {space}",
    "freed": "{leader} is set free",
    "ransomed": "{leader} is ransomed, and appears at {space}",
    "delayed": "The battle at {space} waits for the second army",
    "takes-card": "{side} takes {card} in place of a dealt card",
    "event": "{card} takes effect",
    "no-event": "{card} does not take effect: it does so only if {text}",
    "built": "A castle is built at {space} for {power}",
    "razed": "The castle at {space} is razed",
    "proposed": "{side} proposes: {text}",
    "agreed": "{side} agrees",
    "refused": "{side} does not agree",
    "changed": "By hand: {text}",
    "crusade": "The Crusade arrives",
    "joins": "{leader} sides with the {side} player",
    "special": "{text}",
}


_WEIGHTS = dict.fromkeys(
    (
        "siege",
        "attacked",
        "crusade",
        "event",
        "ill",
        "halted",
        "joins",
        "special",
        "no-event",
        "built",
        "razed",
        "changed",
    ),
    2,
) | dict.fromkeys(("dealt", "draws", "reshuffled", "no-card", "low", "full", "restored", "rebuilt", "province"), 0)


@frozen
class Noted(KingdomEntry):
    """A small happening, worded by `what`."""

    tag = "noted"
    what: str
    side: str | None = None
    space: str | None = None
    number: int = 0
    power: str | None = None
    leader: str | None = None
    card: str | None = None
    text: str = ""

    def addition(self, content: Content) -> str | None:
        return previews.TAKING_SIDES if self.what == "joins" else None

    def ends_previews(self) -> bool:
        return self.what == "delayed"

    def line(self, content: Content) -> Line:
        text = _NOTES[self.what].format(
            side=self.side and self.side.title(),
            space=self.space and content.place(self.space),
            number=self.number,
            cards=plural(self.number, "card"),
            units=plural(self.number, "unit"),
            power=self.power and content.powers[self.power].name,
            leader=self.leader and content.leaders[self.leader].name,
            card=self.card and content.cards[self.card].name,
            text=self.text,
        )
        return Line(
            text, seat=self.side if self.side in SIDES else None, place=self.space, weight=_WEIGHTS.get(self.what, 1)
        )
