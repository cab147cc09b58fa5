"""The guide: lessons in what wins a siege, each given when the position calls for it."""

from khgame.engine.decision import Decision
from khgame.engine.view import View
from khgame.games.malta.content.terms import CHRISTIAN
from khgame.games.malta.view import PositionView

_PLAIN = {
    "site-gun": "Move the cursor, and the walls that the gun would see are lit. High ground within four hexes is best,"
    " and any unit in between blocks its sight.",
    "redeploy": "Every week that a fort holds costs him time, and costs you men. Keep enough for St Angelo: when a fort"
    " is a ruin, its digit leaves one unit there. {yes} accepts.",
    "land": "Relief comes only to a strongpoint that you still hold. {yes} posts it where his guns see least.",
    "repair": "A closed breach is a whole wall again, until two more hits. With no repair, your countermine is"
    " likelier to work. {yes} accepts.",
    "obstacles": "An obstacle in front of a breach costs him an hour under your fire, and he has only six that are"
    " free. {yes} accepts.",
    "dig": "Each hour of a storm, every empty trench can send out one unit. More trenches, and nearer, mean more men"
    " at the wall sooner. {yes} digs the best.",
    "mine": "A mine needs two weeks, and may be found first. It makes two breaches at once, when you choose.",
    "prepare": "Troops go from the camp to the trenches, the best first. While St Elmo stands, ten units must stay to"
    " guard the fleet. {yes} places them.",
    "declare": "Attackers on one hex add their strengths, and a breach gives no cover against shock. From 17 up, a"
    " high roll kills the whole stack. {yes} rolls.",
    "lose": "The owner chooses who loses the step. Standing orders ({orders}) can do it for you, weakest first.",
}
_PLAIN["resolve"] = _PLAIN["declare"]
_OTHERWISE = "Press the key beside a choice, or mark it and press {accept}. {help} opens the rule for this decision."


def _week(decision: Decision, view: View) -> str | None:
    position: PositionView = view.position
    first, last = view.content.scenario.weeks
    breached = any(each.breaches for each in position.strongpoints.values() if each.holder == CHRISTIAN)
    match decision.kind:
        case "site-guns" if position.week == first:
            return (
                f"You win by taking the fort by week {last}. Guns make the way in, but one that moves cannot fire that"
                " week. {yes} takes a proposal; the rows below it change it."
            )
        case "site-guns":
            return "Leave the guns where they are, since one that moves loses a week. {sight} shows what they can hit."
        case "dig" if position.week == first:
            return (
                "On the map, ▇5A is a wall with five Christian units of morale A, and ♜20 a gun. On top, Elm 15 is the"
                " garrison, and ∴ will count its breaches. {yes} digs a trench."
            )
        case "dig" if position.week > first + 1:
            return (
                "The Camp line counts your units by their letters: J3 is three of Janissaries. {forces} lists them all."
            )
        case "bombard":
            return (
                "Finish one wall before the next: he repairs a little each week. Hits kill men too. {yes} fires every"
                " gun, and a digit turns them all on one hex."
            )
        case "track" if breached:
            return (
                "A breach lets your shock tell. To take the fort you must kill its whole garrison, which may need two"
                " storms. Dawn is the usual time."
            )
        case "track":
            return "Whole walls waste men: shock loses four columns against them. {no} waits for the guns to do more."
    return None


def _storm(decision: Decision, view: View) -> str | None:
    position: PositionView = view.position
    christian = decision.seat == CHRISTIAN
    match decision.kind:
        case "move" if christian:
            return (
                "Put Knights in each front stack, since the best unit checks morale for all. Four or more in a hex are"
                " easier to hit. {yes} moves; {fight_on} fights on."
            )
        case "move" if position.stormed < 2:
            return "You move twice an hour. Beside an enemy or an obstacle you stop, and by day you cannot leave."
        case "move":
            return (
                "{fight_on} plays every proposal, hour after hour, and stops when a wall changes hands or a stack dies."
            )
        case "declare" | "resolve" if not christian and position.obstacles and position.stormed < 2:
            return "Obstacles bar the moat, and only shock clears them. That takes an hour, under fire. {yes} rolls."
        case "fire":
            return "Fire seldom kills, but a disordered unit has half strength, and falls back if it fails again."
        case "next-hour" if position.price:
            return (
                "Each further hour costs more steps, as the top line shows. Buy one only to finish a garrison: when the"
                " storm ends, all your troops go back to camp."
            )
        case "next-hour":
            return (
                f"The first {view.content.charts.free_hours} hours are free. Every step that he loses is gone for good."
            )
    return None


def lesson(decision: Decision, view: View) -> str:
    return _week(decision, view) or _storm(decision, view) or _PLAIN.get(decision.kind, _OTHERWISE)


def closing_word(view: View) -> str:
    return (
        "The siege is over. Mass the guns, storm at a breach, combine your attacks, and buy hours only to finish."
        " {menu} has the Great Siege, with all four strongpoints."
    )
