"""The guide: lessons in what wins a chapter, each given when the position calls for it."""

from khgame.engine.decision import Decision
from khgame.engine.view import View
from khgame.games.outremer.view import PositionView

_PLAIN = {
    "keep": "The most influence wins. Your secret bull scores its better condition at the end, up to 12: keep one that"
    " suits you. On the map, S4 ♜2 is 4 Saracens in a city of level 2. {help} has the key to the rest.",
    "pay": "A coin or a spice can stand in for any good. {accept} pays with goods first. {orders} can make"
    " that automatic.",
    "column": "What you send stays in the city if you win, and must hold it. Leave enough at home for the raid: a"
    " warning shows if you do not.",
    "travel": "A holy land needs 2 faith, and more than any rival's. It need not be your city.",
    "maneuver": "Each side has two maneuvers. The Saracens block one half of each tactic that you play. The figure"
    " is your chance, if you play well afterwards.",
    "block": "A block spends a tactic until Income. With three, you can play two and block once, so a fourth"
    " is worth buying.",
    "retreat": "Send Saracens where they will trouble a rival. Each of their cities with 2 units adds 1 to"
    " the raids beside it.",
    "place-units": "Put them where the next raid will strike, marked !, or where your next attack starts.",
    "set-spy": "A spy pays you each time that its target does something. Nearly every state preaches every round.",
    "offer": "A coin is worth about half an influence early on, and nothing at the end.",
    "stir-unrest": "Unrest counts only if the next raid strikes the city. It is best when its holder has no"
    " order left.",
}
_PLANS = (
    "Each token is an order. A digit moves one: inner acts this round, and outer next round with 2 more points. Try"
    " Muster and Preach now, and March next round. {yes} seals the plan.",
    "Raids begin this round, and grow. The top line has the colours that the next one strikes, and !! marks a city"
    " that would fall. {threats} shows the sums.",
    "The arm with the fewest tokens is favoured, for 1 more point. Buildings that pay each round are worth little"
    " after this one: {market} shows the market.",
    "Four cities or five holy lands end the game, and gain 4. Watch Cit and Hol below the map, and {victory} for the"
    " score. End it only when you lead.",
    "An outer token is lost if the game ends this round. Raising a city scores 2 a level, and high buildings"
    " 3 or more.",
    "This is the last round, so spend everything. Coins and goods only break a tie, unless your bull counts them.",
)
_ORDERS = {
    "muster": "A Saracen city has a strength of about 7, and you need 1 or 2 more. One good tactic is worth two units,"
    " and is never lost. A boost buys a point for a coin.",
    "build": "A city of level 2 yields more, scores 3, and lets you buy tactics III. A building pays for each"
    " round left.",
    "preach": "A holy land gains 1 influence each round, and scores at the end. Promote your bishop to make"
    " your capital"
    " one. Steps are best when they jump shields.",
    "march": 'A capture gains influence, goods and a governor. Attack at 80% or better. "Short" means that'
    " the next raid would take a city: send fewer, or wait.",
}
_OTHERWISE = "Press the key beside a choice, or mark it and press {accept}. {help} opens the rule for this decision."


def lesson(decision: Decision, view: View) -> str:
    position: PositionView = view.position
    if decision.kind == "plan":
        return _PLANS[-1 if position.endings else min(position.round, len(_PLANS)) - 1]
    if decision.kind != "turn":
        return _ORDERS.get(decision.kind) or _PLAIN.get(decision.kind, _OTHERWISE)
    if any(option.verb == "play" for option in decision.options):
        return (
            "A rescript is free to play. One with a bonus lasts the round, so play it before the order. Or"
            " keep it to pay with."
        )
    if any(option.verb == "spy" for option in decision.options):
        return "A spy does nothing in your hand. Set it on a rival: that is free."
    return (
        "The states take turns, one order each. Muster before you march. {forces} shows each state's"
        " cards, and {undo} undoes."
    )


def closing_word(view: View) -> str:
    return "The game is over, and {victory} shows why. {menu} has the campaign: four chapters, each with new rules."
