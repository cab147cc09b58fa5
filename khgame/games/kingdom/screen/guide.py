"""The guide: a lesson for each kind of decision, as it comes up in a first year of play."""

from khgame.engine.decision import Decision
from khgame.engine.view import View
from khgame.games.kingdom.view import PositionView

_ROUNDS = (
    "A year has seven rounds, and you play one card in each. Its OPs pay for one action, or you play its "
    "event instead. Press the number of a card with 2 or 3 OPs.",
    "{victory} shows what wins, and how things stand. Arrow keys move the cursor over the map, {zoom} zooms, "
    "and {find} finds a place. Then play a card to march on.",
    "{threats} shows where the enemy can reach, and {forces} lists every army. {help} opens the rule for "
    "whatever you are asked. Play a card when you are ready.",
    'A card marked "event" can be played for its text now. {next} moves down the list to read each one. '
    "{hint} asks a bot what it would do.",
    "Strongholds give VP: {inspect} tells all about the place under the cursor. A siege is pressed with "
    "any card, and each card has its own siege event.",
    "Winter is near. An army outside a friendly stronghold's space then rolls for attrition, so plan where "
    "yours will end the year.",
    "The last round of the year. {log} opens the whole log, with every die. The game saves itself after "
    "each decision, so {quit} loses nothing.",
)
_LESSONS = {
    "use": "A leader reads strategy/battle/command. It takes OPs equal to his strategy to activate him. "
    "Choices marked × say why they are not allowed. {back} goes back to the cards.",
    "form-column": "Pick who marches. More than four units must forage, and foot slows the army. The arrow "
    "keys change the pick. {accept} takes it as it stands.",
    "march": "Lit places are in reach. Press one's capital letter, or move the cursor to it, to see the "
    "route and its risks; {accept} marches. A digit takes one step. {stop} stops. {undo} undoes.",
    "summon": "You are at an enemy stronghold. A call for surrender costs nothing to try. If it refuses, "
    "lay siege, which ends the march, or go on past it.",
    "embark": "A 3-OP card sails leaders and up to five units from one port to another, with no foraging. "
    "{accept} takes the pick as it stands.",
    "land": "Choose a lit port. A landing at an enemy's port may have to fight.",
    "intercept": "An army next to a marching enemy may try to intercept and force a battle. The odds of "
    "both are shown. {yes} tries it and {no} lets him pass.",
    "defend": "You are attacked. Stand and fight, roll to slip away, or withdraw inside your walls, which "
    "needs no roll. {next} shows the odds of each.",
    "battle-card": "Each side may play one battle card. Then each rolls in its strength's column, and the "
    "higher result wins. {no} plays none.",
    "response-card": "Some cards can be played when the enemy activates a leader. They are not replaced. "
    "{no} plays none.",
    "siege-card": "When your stronghold is pressed, you may answer with a card's siege event. {no} plays none.",
    "take-loss": "Each unit has two steps. {yes} takes the losses that cost the least strength, or pick your own.",
    "retreat": "The loser retreats, or goes inside a friendly stronghold. After a major victory the winner pursues.",
    "fortunes": "Fortunes of War is a gamble that more often lowers the resistance than not. The lower it "
    "is, the better an assault's odds.",
    "assault": "An assault must inflict double what it takes. A failure raises the resistance, so it often "
    "pays to wait for better odds.",
    "vassal": "A vassal move takes a few units, with no leader, through friendly country. It suits garrisons.",
    "quarter": "In winter most units go home to the force pool. A few may stay in each city. {yes} accepts "
    "the suggestion for every stack.",
    "replace": "A new year. Each power's replacement points mend its units and garrisons. {yes} accepts the "
    "suggestion.",
    "muster": "Pieces in the force pool now muster in their power's strongholds. {yes} accepts the suggestion.",
    "first": "The higher roll chooses who plays first. Playing second gives you the last word of the year.",
}
_OPENING = "This is the First Crusade. You lead it from Constantinople toward Antioch and Jerusalem. "
_OTHERWISE = "Press the key beside a choice, or {next} and {accept}. {help} opens the rule for this decision."
_FAREWELL = (
    "That was a whole year, and the guide ends here. Play on: {victory} shows what wins, {scenario} the "
    "special rules, and {palette} lists every command."
)


def lesson(decision: Decision, view: View) -> str | None:
    position: PositionView = view.position
    if position.turn > 1 and position.round:
        return _FAREWELL if (position.turn, position.round) == (2, 1) else None
    if decision.kind == "card":
        text = _ROUNDS[min(position.round, len(_ROUNDS)) - 1]
        crusading = position.round == 1 and (position.scenario, decision.seat) == ("A", "christian")
        return _OPENING + text if crusading else text
    summoning = decision.kind == "march" and {"summon", "besiege"} & set(decision.ids)
    return _LESSONS.get("summon" if summoning else decision.kind, _OTHERWISE)
