"""The choices of a meeting, and of a summons."""

from collections.abc import Sequence

from khgame.engine.steps import argument, arguments
from khgame.games.guiscard.bot.marches import Marches
from khgame.games.guiscard.bot.outlook import Outlook
from khgame.games.guiscard.rules import aftermath, flight, meetings, places, summons
from khgame.games.guiscard.rules.steps import DONE
from khgame.games.guiscard.state import GuiscardState


def meeting(state: GuiscardState, step: meetings.MeetingQuestion) -> str:
    outlook, which = Outlook(state, step.seat), step.which(state)
    own, other = (meetings.men_of(state, each) for each in (which, 1 - which))
    bands = (state.met.bands[which], state.met.bands[1 - which])
    if isinstance(step, meetings.Shelter):
        return (
            "meet"
            if own[0].prestige and min(outlook.fight(own, other, each) for each in (False, True)) > 1
            else "inside"
        )
    if isinstance(step, meetings.Engage):
        place = state.content.country.place_at.get(state.met.hex)
        winning = outlook.estimates.winning(
            outlook.estimates.strength(own), outlook.estimates.strength(other), None, bands
        )
        prize = 0.3 * outlook.place(place) * (winning - 0.5) if place and which == aftermath.MOVER else 0
        return meetings.ATTACK if outlook.fight(own, other, True, bands) + prize > 0 else meetings.HOLD
    fates = flight.expected(state, own)
    refusal = -outlook.men(own) * (fates["prisoner"] * 1.2 + fates["killed"] + fates["wounded"] / 3) / len(own)
    return meetings.REFUSE if refusal > outlook.fight(own, other, False, bands) else meetings.FIGHT


def withdrawal(state: GuiscardState, step: aftermath.Withdraw, options: Sequence[str]) -> str:
    """Behind walls if it can, and otherwise wherever a march would have gone, but far from the victor."""
    marches, distance = Marches(state, state.group(step.group)), state.content.country.grid.distance

    def worth(option: str) -> float:
        hex = argument(option)
        walls = places.at_own_walls(state, step.seat, hex)
        own = not state.content.country.place_at.get(hex) or places.own_place(state, step.seat, hex)
        return 3 * walls + 0.3 * distance(hex, state.met.hex) + (marches.worth(option, {}) / 2 if own else 0)

    return max(options, key=worth)


def at_place(state: GuiscardState, step: summons.PlaceQuestion, options: Sequence[str]) -> str:
    outlook = Outlook(state, step.seat)
    if isinstance(step, summons.Terms):
        return max(options, key=lambda each: outlook.terms(state.group(state.met.mover), step.at, each, step.made))
    if isinstance(step, summons.Recruit):
        marches = Marches(state, state.group(step.group))
        return max(options, key=lambda each: 0 if each == DONE else marches.recruits(arguments(each)))
    return options[-1] if outlook.loot(step.at) > 0 else options[0]
