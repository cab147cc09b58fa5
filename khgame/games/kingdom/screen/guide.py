"""The guided first year: what wins, and a lesson for each kind of decision as it comes up.

An action's id in braces stands for its key.
"""

from khgame.engine.decision import Decision
from khgame.engine.view import View
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.queries.goals import simplest_win
from khgame.games.kingdom.screen.wording import score
from khgame.games.kingdom.view import PositionView

_PRIZES_NAMED = 6
_ROUNDS = (
    "A stronghold falls to a call for surrender, or to a siege, which takes more cards. Castles with no VP "
    "can be marched past, at a cost in foraging. Save your cards for what scores.",
    "An enemy army within a move, of half your strength, takes 2 off a call for surrender. It can also relieve "
    "a siege, at +1, and the garrison may join in. {threats} shows its reach.",
    'A card marked "event" can be played for its text. An event seldom beats a march toward VP. {scenario} '
    "shows this scenario's special rules, and {victory} how you stand.",
    "Winter follows the last round. Most units go home, but Crusaders and both sides of a siege stay. A force "
    "that stays anywhere but at a friendly stronghold rolls for attrition.",
    "Your last card this year. End at a friendly stronghold, or in a siege worth the attrition: it lasts over "
    "winter, and keeps its resistance. Cards left over are lost.",
)
_LESSONS = {
    "use": "A leader reads strategy/battle/command. He needs a card of as many OPs as his strategy. Battle is "
    "his skill, and command how many units he leads. Type his name, then {accept}. {back} goes back.",
    "press": "Any card presses a siege. Wear the resistance down, then assault: each point of it shifts you a "
    "column left. An assault needs a card of as many OPs as your commander's strategy.",
    "form-column": "Pick who marches. Each unit over four adds to the foraging roll, but fewer than six take 2 "
    "off a call for surrender. Arrows change the pick, and {accept} takes it.",
    "march": "Type a place's name, with a capital, to see the route. {accept} marches, {stop} stops. Foraging is "
    "rolled at the end: passes, desert and enemy strongholds add to it, and your own take from it.",
    "summon": "A refused call for surrender takes 1 off later calls, on this march and here this year. On the "
    "lowest roll that succeeds, your march ends. You can still lay siege after a refusal.",
    "besiege": "It will not yield on this march. A siege ends the march, and later cards press it. Lay one if the "
    "place scores, and march on if it does not.",
    "embark": "A 3-OP card sails leaders and up to five units from port to port, with no foraging and no "
    "interception. {accept} takes the pick as it stands.",
    "land": "Choose a lit port. A landing at an enemy's port may have to fight, and goes back if it is beaten.",
    "intercept": "You may try to intercept and force a battle, in which you get +1 and win a tie. It pays only "
    "if the battle's odds are good. {yes} tries it and {no} lets him pass.",
    "defend": "Stand and fight, roll to slip away, or withdraw inside, which needs no roll. Units inside make "
    "a stronghold harder to take, but one left empty may yield at once.",
    "battle-card": "Each side may play one battle card, then rolls in its strength's column. The higher result "
    "wins. A card played here is one fewer for your rounds, unless it draws. {no} plays none.",
    "response-card": "Some cards can be played when the enemy activates a leader. One played here is one fewer "
    "for your own rounds, unless it draws. {no} plays none.",
    "siege-card": "Your stronghold is pressed, and you may answer with a card's siege event. To end the siege, "
    "bring an army to attack the besiegers. {no} plays none.",
    "take-loss": "A full unit has two steps. {yes} takes the losses that cost the least strength, or pick your own.",
    "retreat": "The loser retreats, or goes inside a friendly stronghold. After a major victory the winner pursues.",
    "fortunes": "Fortunes of War lowers the resistance more often than not, but risks camp fever or a sortie. "
    "The lower the resistance, the better an assault's odds.",
    "assault": "An assault must inflict double what it takes, or leave no defender. A failure costs steps and "
    "raises the resistance, so at poor odds wait for another card.",
    "vassal": "A vassal move takes a few units, with no leader, past no enemy. It suits garrisons for what scores.",
    "quarter": "Winter: pick who stays. The others go to the force pool, and muster in their power's strongholds "
    "next year, which may be far from here. {yes} accepts the suggestion for every stack.",
    "replace": "A new year. Each power's replacement points mend its units and garrisons. {yes} accepts the "
    "suggestion.",
    "muster": "Pieces in the force pool now muster in their power's strongholds. Put them near the VP that you "
    "mean to take or hold. {yes} accepts the suggestion.",
    "offer-card": "Take this card, and you choose when to play it, but are dealt one fewer. If neither side takes "
    "it, it takes effect now if it can. {question} shows all of its text.",
    "first": "The higher roll chooses who plays first. Playing second gives you the last word of the year.",
}
_OTHERWISE = "Press the key beside a choice, or mark it and press {accept}. {help} opens the rule for this decision."


def lesson(decision: Decision, view: View) -> str | None:
    """None once the guide is over."""
    position: PositionView = view.position
    if position.turn > 1 and position.round:
        return None
    if decision.kind == "card":
        return _round(view, decision.seat)
    verbs = {option.verb for option in decision.options}
    if decision.kind == "march" and "summon" in verbs:
        return _LESSONS["summon"]
    if decision.kind == "march" and "besiege" in verbs:
        return _LESSONS["besiege"]
    if decision.kind == "use" and position.hand_sizes[decision.seat] == 1 and position.round > 2:
        # A last card chooses itself, so this is the first question of the round.
        return _round(view, decision.seat)
    if decision.kind == "use" and "press" in verbs:
        return _LESSONS["press"]
    return _LESSONS.get(decision.kind, _OTHERWISE)


def closing_word(view: View) -> str:
    if view.result:
        return "The game is over, and the guide ends here. {victory} shows how the VP went, year by year."
    goal = _goal(view, view.seat) if view.seat else "{victory} shows what wins."
    return f"That was a whole year, and the guide ends here. {goal} {{help}} has the rules. Good luck!"


def _round(view: View, seat: str) -> str:
    position: PositionView = view.position
    if position.round <= 1:
        return (
            f"{_goal(view, seat)} The map shows VP as ♛5. Play one card a round: one of 2 or 3 OPs moves most leaders."
        )
    if position.round == 2:
        return f"{_prizes(view, seat)} {{victory}} has the score, {{find}} finds a place and {{zoom}} zooms."
    # However long the year is, its last two lessons are about winter.
    left = view.content.house.rounds - position.round
    return _ROUNDS[-1 - left] if left < 2 else _ROUNDS[min(position.round - 3, len(_ROUNDS) - 3)]


def _goal(view: View, seat: str) -> str:
    position: PositionView = view.position
    content: Content = view.content
    scenario = content.scenario
    needs = simplest_win(content, seat)
    if not needs:
        return "{victory} shows what wins."
    tracked = seat if position.vp[seat] is not None else next(iter(scenario.vp), None)
    now = f" {'You have' if tracked == seat else 'He has'} {score(position.vp[tracked])}." if tracked else ""
    return _literal(f"You win if, at the end of {scenario.first_year + scenario.turns - 1}, {needs}.{now}")


def _prizes(view: View, seat: str) -> str:
    """The richest strongholds that are not yet the seat's, or its own if it has no VP to gain."""
    position: PositionView = view.position
    gaining = position.vp[seat] is not None
    found = [
        (space, each.vp) for space, each in position.strongholds.items() if each.vp and (each.side != seat) == gaining
    ]
    found.sort(key=lambda prize: (position.strongholds[prize[0]].side == "neutral", -prize[1]))
    named = ", ".join(f"{view.content.place(space)} {vp}" for space, vp in found[:_PRIZES_NAMED])
    more = ", and others" if len(found) > _PRIZES_NAMED else ""
    return _literal(f"VP to {'take' if gaining else 'deny him'}: {named}{more}.") if found else ""


def _literal(text: str) -> str:
    """A scenario's own words must not be taken for the name of a key."""
    return text.replace("{", "{{").replace("}", "}}")
