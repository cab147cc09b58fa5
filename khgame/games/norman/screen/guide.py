"""The guide: lessons in what wins a battle, each given when the position calls for it."""

from collections.abc import Callable, Iterator, Mapping

from khgame.engine.decision import Decision
from khgame.engine.view import View
from khgame.games.norman.content.bundle import Content
from khgame.games.norman.entries import Activated
from khgame.games.norman.view import PositionView, UnitFace

#: The guide ends once the player has had this many Activations, or with the first hour.
_ACTIVATIONS = 6

_PLAIN = {
    "move": "A digit takes up the position for the attack beside it. Or move the cursor to a lit hex and press"
    " {accept}. Entering an enemy's front ends a move.",
    "face": "A unit attacks, and stops enemies, only through its two front hexes. Face the nearest danger, with"
    " friends on your flanks.",
    "fire": "A shot may disorder its target, and a disordered unit is far easier to rout. Only missile units shoot"
    " back.",
    "choose-fight": "The order matters only for who has room to retreat or advance. A defender with no room to"
    " retreat is retired. {yes} takes them all.",
    "retreat": "The unit must give ground. {yes} takes the suggested hex, which is out of the enemy's front if any is.",
    "retreat-before-combat": "Horse may give ground to foot and not fight, at the risk of disorder. Stand, if the"
    " attack on them is a poor one.",
    "advance": "An advance takes the hex, but may leave the line and bare both flanks. Hold back unless friends are"
    " near.",
    "seize": "An Opportunity may take the turn, but if it fails he has a Free Activation. Keep it for when he is"
    " likely to continue. {no} plays none.",
    "negate": "Negation cancels his Opportunity, but you must still make your own roll. It is used once.",
    "sway": "Unsteady Troops is best just before you attack that unit. Battle Cry on a retired unit takes back its"
    " flight point. {no} keeps them.",
    "standard": "A rally turns the retired units beside it back to disordered, unless an enemy is next to them."
    " Guard it: if it is taken, they are lost.",
}
_OTHERWISE = "Press the key beside a choice, or mark it and press {accept}. {help} opens the rule for this decision."


class _Situation:
    """What the lessons ask about a seat's position. Each method gives its lessons, the most pressing first."""

    def __init__(self, view: View, seat: str) -> None:
        self.content: Content = view.content
        self.position: PositionView = view.position
        self.seat, self.enemy = seat, self.content.enemy[seat]
        seats = (self.content.seat_of[each.battle] for each in view.entries(0) if isinstance(each, Activated))
        #: How many Activations the seat has begun.
        self.activations = sum(each == seat for each in seats)

    def _units(self, group: str | None, *statuses: str) -> list[UnitFace]:
        units = (self.position.units[id] for id in self.content.roster[group or self.seat])
        return [unit for unit in units if unit.hex and unit.status in statuses]

    def deploy(self) -> Iterator[str]:
        level = self.position.armies[self.enemy].flight_level
        yield (
            "You win by breaking the enemy. Each unit retired or lost adds to its army's flight points, shown on top."
            f" He breaks when his, plus a roll, exceed {level}. {{stop}} accepts the set-up."
        )

    def activate(self) -> Iterator[str]:
        if self._units(None, "retired"):
            yield (
                "Each retired unit counts toward your own flight. To rally them, activate their Standard: it costs"
                " an Activation, and wins the points back."
            )
        if chance := self.position.armies[self.enemy].break_chance:
            yield (
                f"He is near breaking: {chance:.0%} at each loss check. Both armies make one after a Battle's or a"
                " Standard's Free Activation, so keep attacking."
            )
        if not self.activations:
            timed = self.content.scenario.timed == self.seat
            yield "One Battle acts at a time. " + (
                "The clock falls each hour and whenever he passes, and at 0 you lose: so it is you who must attack."
                if timed
                else "The clock falls each hour and whenever you pass, and at 0 he loses: so make him come to you."
            )
        yield (
            "Disorder scores nothing, a retired unit little, and a lost one most. Choose the Battle that can strike"
            " disordered enemies before they rally."
        )

    def carry_on(self) -> Iterator[str]:
        if self.activations < 2:
            yield (
                "Another Battle may act if its leader makes his roll, and each success makes the next harder. Failing"
                " costs no more than giving up the turn."
            )
        yield (
            "A leader rolls better within range of the overall commander. His charisma helps his unit, but he may"
            " fall with it, and that is flight points."
        )

    def orders(self) -> Iterator[str]:
        units = self._units(self.position.active, "normal", "disordered")
        if any(unit.shield_wall for unit in units):
            yield (
                "A shield wall cannot be charged, and blunts shock and arrows from ahead. A unit that moves, turns or"
                " attacks leaves it. {stop} stands fast."
            )
        if any(unit.out_of_command for unit in units):
            yield (
                "A unit marked ? is out of command, and cannot close or charge. Keep each in its leader's range, or in"
                " an unbroken line to one that is."
            )
        if any(unit.status == "disordered" for unit in units):
            yield (
                "A disordered unit is one hit from routing. It rallies if it does nothing and no enemy is beside it,"
                " so pull it back now and rest it next time."
            )
        if self.activations <= 1:
            yield (
                "Advance as one: in a line, friends guard each other's flanks. Horse charge across one or two empty"
                " hexes, so stop short. {stop} goes on to attack."
            )
        rates = self.content.charts.shock_modifiers
        yield (
            f"Go round the end of his line: a flank is {rates.flank:+}, a rear {rates.rear:+}, two sides at once"
            f" {rates.two_sides:+}. A capital and {{accept}} move one unit. Shoot before you attack."
        )

    def declare(self) -> Iterator[str]:
        if self.position.attacks:
            yield "A second unit on one enemy usually helps, most of all from another side. {stop} rolls the dice."
        if self._units(self.enemy, "disordered"):
            yield (
                "Flight points come from hitting a disordered unit (a small letter) again. Attack those first, and with"
                " two units where you can."
            )
        yield (
            "Attack where the first figure, hurting him, beats the second, disordering yourself. A capital marks a"
            " unit's attack and {accept} declares it."
        )


_BY_SITUATION: Mapping[str, Callable[[_Situation], Iterator[str]]] = {
    "deploy": _Situation.deploy,
    "activate": _Situation.activate,
    "continue": _Situation.carry_on,
    "orders": _Situation.orders,
    "declare": _Situation.declare,
}


def lesson(decision: Decision, view: View) -> str | None:
    situation = _Situation(view, decision.seat)
    if decision.kind == "activate" and (situation.activations >= _ACTIVATIONS or view.position.hour > 1):
        return None
    if decision.kind == "advance" and "pass" not in decision.ids:
        return "After a charge, or when the attack continues, one unit must take the hex. Send the fittest."
    if lessons := _BY_SITUATION.get(decision.kind):
        return next(lessons(situation))
    return _PLAIN.get(decision.kind, _OTHERWISE)


def closing_word(view: View) -> str:
    advice = "Keep your line, disorder his, strike again at a flank, and rally before you break."
    if view.result:
        return f"The battle is over, and {{victory}} shows why. {advice} {{menu}} has the other battles."
    return f"That was the last lesson. {advice} {{help}} has the rule for any decision."
