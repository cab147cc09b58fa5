"""The guide: a lesson for each kind of decision, for the first hour of a battle."""

from khgame.engine.decision import Decision
from khgame.engine.view import View

_LESSONS = {
    "activate": "An army moves one Battle at a time. Break the enemy's army before the clock runs out: {victory} shows"
    " how near each is. Choose a Battle.",
    "orders": "Move the Battle as one, or press a unit's capital to move it alone. Horse charge from two or"
    " three hexes off, and never uphill. {stop} goes on to the attacks.",
    "move": "Lit hexes are in reach: move the cursor to one and press {accept}. A digit takes up a position for the"
    " blow beside it. {back} goes back.",
    "face": "A unit attacks, and stops enemies, through its two front hexes. Its flanks and rear are weak. {accept}"
    " takes the marked facing.",
    "fire": "Missiles disorder an enemy, and a second hit may rout it. Shoot before the others attack.",
    "declare": 'Declare every attack, then {stop} rolls them. "Hurts" is the chance of harming the defender, and'
    ' "risk" of disordering yourself. Two sides at once is +4.',
    "choose-fight": "The order matters only for who has room to retreat or advance. {accept} takes the first.",
    "retreat": "The unit must give ground. {yes} takes the safest hex.",
    "advance": "The defender has gone, and one attacker may take its hex. That may leave a gap in your line.",
    "continue": "Another Battle may act, if its leader makes his roll. Each success makes the next harder. There is"
    " no harm in trying.",
    "seize": "An Opportunity counter can take the turn from the enemy, but a failure gives him a Free Activation."
    " {no} plays none.",
    "sway": "Battle Cry rallies a unit, and Unsteady Troops disorders an enemy. Each is used once. {no} plays none.",
    "standard": "Retired units gather at their Standard. Rallying them takes back their flight points.",
}
_OTHERWISE = "Press the key beside a choice, or {next} and {accept}. {help} opens the rule for this decision."


def _briefing(seat: str, view: View) -> str:
    content = view.content
    level, timed = view.position.armies[content.enemy[seat]].flight_level, content.scenario.timed == seat
    return (
        f"You lead the {seat.title()} army. Losses are flight points: from {max(level - 8, 0)} on, a die may break the"
        f" enemy. The clock runs against {'you' if timed else 'him'}. "
        "{zoom} zooms, and {help} explains every sign. The set-up is sound: {stop} accepts it."
    )


def lesson(decision: Decision, view: View) -> str | None:
    if decision.kind == "deploy":
        return _briefing(decision.seat, view)
    return _LESSONS.get(decision.kind, _OTHERWISE) if view.position.hour <= 1 else None
