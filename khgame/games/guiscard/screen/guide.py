"""The guide: lessons in what wins a campaign and a fight, each given when the position calls for it."""

from khgame.engine.decision import Decision
from khgame.engine.view import View
from khgame.games.guiscard.view import PositionView

_PLAIN = {
    "detach": "Pick men and loads one at a time, and then say where they go. Two groups can take two places a turn, but"
    " a small one is easily beaten.",
    "land": "A group needs a commander to summon a place or to attack. Men who have none do best to join one.",
    "shelter": "Inside, your men add to the militia, and walls are worth about twice their number. Meet him only if you"
    " are plainly the stronger.",
    "engage": "Armoured men count for two or three of the rest. The figure beside Attack is how the fight"
    " went in trials.",
    "respond": "Refusing costs about three men in ten, most of them foot. A lost fight costs more, and a commander's"
    " prestige too.",
    "withdraw": "Get behind your own walls if you can, or else out of his reach. {threats} shows how far that is.",
    "loot": "Loot buys men now. The levels that it costs grow back, one in two turns, so loot early and spare late.",
    "recruit": "Recruits are poor fighters, but numbers count in every hostility test. From 10 men, a group"
    " needs loads.",
    "set-up": "{drill} hands the fight to the drill, which runs it at once; {watch} then plays it back. Or {yes}"
    " sets up, to fight by hand, which can do better.",
    "post": "Move the cursor to a lit hex, and press {accept}.",
    "shoot": "A shot is best at a man with no armour, in the open, who is not engaged. {yes} takes the proposal, and"
    " {whole_turn} plays the whole turn so.",
    "move-man": "Beside an enemy, the odds of a blow are shown. A rider who has come three hexes adds 1.",
    "strike": "Strikers of one man add their attacks. Gather two or three on one, and finish the wounded: a second harm"
    " kills, and only losses break a side.",
    "step-forward": "Step forward to get onto a wall. In the open it usually leaves a man surrounded.",
}
_LATER_MARCHES = (
    "He retakes what you leave weak, and a looted village is very weak. Towns score more, and are easier to keep.",
    "At each meeting or summons both sides roll their temper, from pragmatic to fanatical. A pragmatic"
    " commander attacks"
    " only at two to one, and breaks soonest.",
    "The top line has each side's score and deniers. {victory} shows how the scores are made up.",
    "A town falls soonest to a siege: each turn adds a work, and each work 2 to the summons. Begin it in time.",
    "Catch his group in the open, and you may take its commander, who scores 2 if he is not ransomed.",
    "A place that you take in the last turn cannot be retaken once he has marched. Men are worth nothing at the end.",
)
_OTHERWISE = "Press the key beside a choice, or mark it and press {accept}. {help} opens the rule for this decision."


def _muster(decision: Decision, position: PositionView) -> str:
    own = [each for each in position.groups if each.seat == decision.seat]
    if any(len(each.men) >= 10 and not each.loads for each in own):
        return (
            "Away from your own places, every 10 men eat a load a turn, or some desert. A place gives 3 loads for a"
            " level, which grows back. Draw some before you march."
        )
    if position.seats[decision.seat].purse >= 60:
        return (
            "Men hired early take more places than the money would score. From five men, a company has better troops."
        )
    return (
        "Before each march you may split or join groups, ransom a commander, draw loads and hire."
        " {yes} changes nothing."
    )


def _march(decision: Decision, position: PositionView) -> str:
    if "summon" in decision.ids:
        return (
            "A summons may win the place outright. If not, you can take tribute, assault it, or besiege"
            " it. {yes} summons."
        )
    if position.turn == 1:
        return (
            "You score the levels of the places that you hold, shown as ♜4. Villages, ⌂ and +, have no walls and few"
            " men. A digit marches to one, or use the cursor and {accept}."
        )
    if position.turn == 2:
        return "Groups march in order of prestige, as listed under the map. {threats} shows where the enemy can reach."
    return _LATER_MARCHES[(position.turn - 3) % len(_LATER_MARCHES)]


def lesson(decision: Decision, view: View) -> str:
    position: PositionView = view.position
    if decision.kind in ("reorganise", "ransom", "stores"):
        return _muster(decision, position)
    if decision.kind == "march":
        return _march(decision, position)
    if decision.kind == "terms":
        walled = view.content.scenario.places[view.content.country.place_at[position.meeting]].walled
        if walled:
            return (
                "Assault walls only at about two to one. Each turn of siege adds 2 to the next summons, and"
                " opens a way in."
            )
        return "A village has no walls, so an assault is an open fight. Tribute is safe, but the place stays his."
    if decision.kind == "move":
        return (
            "Whoever strikes first has the better of it. Wait just out of reach, which {threats} shows, and then charge"
            " together. Put the cursor on a man to move him yourself."
        )
    return _PLAIN.get(decision.kind, _OTHERWISE)


def closing_word(view: View) -> str:
    return (
        "The game is over, and {victory} shows why. {menu} has two longer campaigns, and skirmishes"
        " to learn the fight in."
    )
