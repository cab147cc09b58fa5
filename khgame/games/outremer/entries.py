"""The entries of the log."""

from collections.abc import Mapping

from khgame.engine.frozen import frozen
from khgame.engine.log import Entry, Line, Modifiers, itemise, total
from khgame.engine.odds import Roll
from khgame.engine.wording import listed, plural
from khgame.games.outremer import card_text, words
from khgame.games.outremer.achievements import ACHIEVEMENTS
from khgame.games.outremer.content.bundle import Content
from khgame.games.outremer.content.cards import OutcomeTier
from khgame.games.outremer.content.terms import ORDERS, Order
from khgame.games.outremer.pieces import Score, Token


@frozen
class OutremerEntry(Entry):
    pass


@frozen
class RoundBegan(OutremerEntry):
    tag = "round"
    round: int
    initiative: tuple[str, ...]
    #: In seat order.
    influence: tuple[int, ...]

    def line(self, content: Content) -> Line:
        return Line(f"Round {self.round}", (f"Initiative: {words.titled(self.initiative)}.",), heading=1)


#: The words and the weight of each kind of `Noted`.
_NOTES = {
    "income": ("Income", 1),
    "scoring": ("The final scoring", 1),
    "token": ("The next raid token shows {what}.", 1),
    "reinforced": ("Each Saracen city of {what} gains a unit.", 0),
    "saracens": ("Each Saracen city changes by {count:+} unit.", 0),
    "automa": ("Automa tokens stand on {what}.", 0),
    "favoured": ("{what} is favoured.", 1),
    "rates": ("Trade rates: {what}.", 1),
    "recruit": ("{seat} musters a unit in {city}.", 1),
    "place": ("{seat} adds {units} to {city}.", 0),
    "disband": ("{seat} loses {units} from {city}.", 1),
    "raise": ("{seat} raises {city} to level {count}.", 2),
    "ordain": ("{seat} ordains a bishop in {city}.", 1),
    "promote": ("{seat} promotes a bishop in {city}.", 1),
    "travel": ("{seat} moves a bishop from {what} to {city}.", 1),
    "holy": ("{city} is now {seat}'s holy land.", 2),
    "unholy": ("{city} is no longer {seat}'s holy land.", 2),
    "steps": ("{seat} moves to sainthood space {count}.", 0),
    "march": ("{seat} moves {units} from {what} to {city}.", 1),
    "enhance": ("{seat} enhances its {what}.", 1),
    "unrest": ("{seat} stirs unrest {count} in {city}.", 2),
    "pass": ("{seat} plays no tactic.", 0),
    "ship": ("{seat} ships a unit from {what} to {city}.", 1),
    "retreat": ("Retreat of {seat}: {units} to {city}.", 0),
    "desert": ("The desert costs {seat} a unit.", 1),
    "cut-off": ("With no retreat open to {seat}, {units} cannot be saved.", 1),
    "volley": ("A volley costs {seat} {units}.", 1),
    "capture": ("{seat} takes {city} from {other}, and gains {count} influence.", 3),
    "granted": ("{seat} starts with {city}, and {units} there.", 2),
    "level": ("{city} starts at level {count}.", 1),
    "workshop": ("{city} has a workshop of {what}.", 1),
    "on-cross": ("{seat}'s {what} token starts on the cross.", 1),
    "peek": ("{seat} sees the first {count} raid tokens, and orders them.", 1),
    "peeked": ("You have ordered the raid tokens: {what}.", 1),
    "no-oath": ("{seat} asks nothing of its vassal, {other}.", 1),
    "oath-kept": ("{seat} keeps its oath to {other}.", 2),
    "oath-refused": ("{seat} refuses its oath to {other}.", 2),
    "oath-broken": ("{seat} has broken its oath to {other}.", 2),
    "zengi": ("Zengi moves to {city}.", 2),
    "zengi-joins": ("Zengi joins the Saracens at {city}.", 2),
    "zengi-destroyed": ("Zengi has nowhere to go, and is destroyed.", 3),
    "ending": ("{what} is met by {seat}. This round is the last.", 3),
    "story": ("{what}", 1),
}
_HEADINGS = {"income": 2, "scoring": 1}


@frozen
class Noted(OutremerEntry):
    tag = "noted"
    kind: str
    seat: str = ""
    city: str = ""
    count: int = 0
    #: A name or a list, in words.
    what: str = ""
    other: str = ""

    def line(self, content: Content) -> Line:
        text, weight = _NOTES[self.kind]
        text = text.format(
            seat=words.side(self.seat),
            other=words.side(self.other),
            city=self.city and content.name(self.city),
            count=self.count,
            units=plural(self.count, "unit"),
            what=self.what,
        )
        return Line(text, (), self.seat or None, self.city or None, _HEADINGS.get(self.kind, 0), weight)


#: For each kind of `CardNoted`: its words, its weight, and whether the card's text follows.
_CARD_NOTES = {
    "event": ("Event: {card}.", 2, True),
    "buy": ("{seat} buys {card}.", 2, True),
    "given": ("{seat} takes {card}.", 1, True),
    "draw": ("{seat} draws {card}.", 0, False),
    "play": ("{seat} plays {card}.", 1, True),
    "discard": ("{seat} discards {card}.", 0, False),
    "governor": ("{card} governs {city}.", 1, True),
    "handed": ("{seat} hands {card} to {other}.", 1, True),
    "spy": ("{seat} sets its {card} on {other}.", 2, True),
    "rebel": ("{seat} raises {card} against {other}.", 2, True),
    "quell": ("{seat} puts down {card}.", 1, False),
    "epithet": ("{seat} is called {card}.", 2, True),
    "oath": ("{seat} asks {card} of its vassal, {other}.", 2, True),
    "oath-dealt": ("You hold the oath {card}.", 0, True),
    "tactic": ("{seat}: {card}.", 0, True),
    "block": ("Blocked by {seat}, with {card}: {what}.", 0, False),
}


@frozen
class CardNoted(OutremerEntry):
    tag = "card"
    kind: str
    seat: str
    #: The kind of card, and its id.
    deck: str
    card: str
    city: str = ""
    other: str = ""
    #: The half that is blocked, in words.
    what: str = ""

    def line(self, content: Content) -> Line:
        (text, weight, in_full), card = _CARD_NOTES[self.kind], content.scenario.cards(self.deck)[self.card]
        text = text.format(
            seat=words.side(self.seat),
            other=words.side(self.other),
            card=card.name,
            what=self.what,
            city=self.city and content.name(self.city),
        )
        details = (card_text.of_card(card),) * in_full
        return Line(words.sentence(text), details, self.seat or None, self.city or None, weight=weight)


@frozen
class ZengiLed(OutremerEntry):
    tag = "commander"
    card: str
    in_raid: bool

    def line(self, content: Content) -> Line:
        card = content.scenario.commander[self.card]
        return Line(f"Zengi's {card.name}: {card_text.of_effect(card.top if self.in_raid else card.bottom)}.")


@frozen
class Gained(OutremerEntry):
    tag = "gained"
    seat: str
    things: Mapping[str, int]
    source: str

    def line(self, content: Content) -> Line:
        text = f"{self.seat.title()} {words.gain_or_loss(self.things, ('gains', 'loses'))} ({self.source})."
        return Line(text, seat=self.seat, weight=int("influence" in self.things or min(self.things.values()) < 0))


@frozen
class Paid(OutremerEntry):
    tag = "paid"
    seat: str
    things: Mapping[str, int]
    what: str

    def line(self, content: Content) -> Line:
        return Line(f"{self.seat.title()} pays {words.things(self.things)} for {self.what}.", seat=self.seat, weight=0)


@frozen
class BullShown(OutremerEntry):
    tag = "bull"
    seat: str
    bull: str
    #: It is only one of those that the seat may keep.
    dealt: bool = False

    def line(self, content: Content) -> Line:
        bull = content.scenario.bulls[self.bull]
        text = f"You are dealt the bull {bull.name}." if self.dealt else f"{self.seat.title()}'s bull is {bull.name}."
        return Line(text, (card_text.of_bull(bull),), self.seat, weight=int(not self.dealt))


@frozen
class Inherited(OutremerEntry):
    tag = "outcome"
    seat: str
    bull: str
    tier: OutcomeTier

    def line(self, content: Content) -> Line:
        bull = content.scenario.bulls[self.bull]
        about = words.sentence(card_text.of_outcome(bull.outcome(self.tier)))
        return Line(f"{self.seat.title()} has outcome {bull.code(self.tier)}, of {bull.name}.", (about,), self.seat)


@frozen
class Planned(OutremerEntry):
    tag = "planned"
    seat: str
    tokens: Mapping[Order, Token]
    cost: int

    def line(self, content: Content) -> Line:
        later = {"basic": "", "outer": " (next round)"}
        placed = [each.title() + later[self.tokens[each]] for each in ORDERS if each in self.tokens]
        paid = f", for {plural(self.cost, 'coin')}" * bool(self.cost)
        return Line(f"{self.seat.title()} plans {listed(placed) if placed else 'nothing'}{paid}.", seat=self.seat)


@frozen
class OrderBegan(OutremerEntry):
    tag = "order"
    seat: str
    order: Order
    points: Modifiers

    def line(self, content: Content) -> Line:
        more = itemise(tuple(each for each in self.points[1:] if each[1]))
        worth = plural(max(total(self.points), 0), "point") + f" ({more})" * bool(more)
        return Line(f"{self.seat.title()}'s {self.order.title()}: {worth}.", seat=self.seat)


@frozen
class RaidJudged(OutremerEntry):
    tag = "raid"
    seat: str
    city: str
    power: Modifiers
    defence: Modifiers
    held: bool

    def line(self, content: Content) -> Line:
        figures = f"{total(self.power)} against {max(total(self.defence), 0)}"
        return Line(
            f"{content.name(self.city)} {'holds against' if self.held else 'falls to'} a raid, {figures}.",
            (f"Power {words.summed(self.power)}.", f"Defence {words.summed(self.defence)}."),
            self.seat,
            self.city,
            weight=2 if self.held else 3,
        )


@frozen
class BattleBegan(OutremerEntry):
    tag = "battle"
    sides: tuple[str, str]
    city: str
    strengths: tuple[int, int]

    def line(self, content: Content) -> Line:
        (attacker, defender), (attack, defence) = self.sides, self.strengths
        text = f"{attacker.title()} attacks {words.side(defender)} at {content.name(self.city)}, {attack} to {defence}."
        return Line(text, seat=attacker, place=self.city, weight=2)

    def rolls(self, content: Content) -> tuple[Roll, ...]:
        return (battle_roll(self.city, self.strengths),)


def battle_roll(city: str, strengths: tuple[int, int]) -> Roll:
    return Roll("battle", city, dict(zip(("attack", "defence"), strengths, strict=True)))


@frozen
class BattleEnded(OutremerEntry):
    tag = "battle-ended"
    sides: tuple[str, str]
    city: str
    attack: Modifiers
    defence: Modifiers
    won: bool

    def line(self, content: Content) -> Line:
        return Line(
            f"{self.sides[0].title()} {'wins' if self.won else 'is beaten'} at {content.name(self.city)}.",
            (f"Attack {words.summed(self.attack)}.", f"Defence {words.summed(self.defence)}."),
            self.sides[0],
            self.city,
            weight=2,
        )


@frozen
class Scored(OutremerEntry):
    tag = "scored"
    seat: str
    score: Score

    def line(self, content: Content) -> Line:
        parts = ", ".join(f"{name} {value}" for name, value in self.score.parts)
        text = f"{self.seat.title()} scores {total(self.score.parts)}."
        return Line(text, (words.sentence(parts),), self.seat, weight=3)


@frozen
class Achieved(OutremerEntry):
    tag = "achieved"
    seat: str
    achievement: str

    def line(self, content: Content) -> Line:
        name, about = ACHIEVEMENTS[self.achievement]
        return Line(words.sentence(f"{self.seat.title()} earns the achievement {name}"), (f"{about}.",), self.seat)
