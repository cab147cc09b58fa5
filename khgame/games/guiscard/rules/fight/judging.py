"""Losses, breaking, and the ends of a fight."""

from khgame.games.guiscard.content.terms import ATTACKER, DEFENDER, SIDES
from khgame.games.guiscard.entries import FightEnded
from khgame.games.guiscard.state import Ending, Fight, GuiscardState

ROUNDS, _BEHIND_WALLS = 10, 20


def losses(fight: Fight, side: int) -> float:
    men = fight.fighters[fight.attackers :] if side else fight.fighters[: fight.attackers]
    return sum([1 + bool(each.man.prestige) if each.dead else (each.wounded > each.man.wounded) / 2 for each in men])


def breaking_point(state: GuiscardState, side: int) -> float:
    fight = state.fighting
    share = state.content.charts.hostility.breaks_at[fight.bands[side]] + _BEHIND_WALLS * (side and state.ground.walled)
    return share * len(fight.side(side)) / 100


def _beaten(state: GuiscardState, side: int) -> bool:
    """A side with nobody left is beaten, even if all of it came wounded."""
    fight, skirmish = state.fighting, state.content.scenario.skirmish
    leader = fight.fighters[fight.side(side)[0]]
    if skirmish and skirmish.duel and leader.dead and leader.man.prestige:
        return True
    return losses(fight, side) >= breaking_point(state, side) or all(
        fight.fighters[each].dead for each in fight.side(side)
    )


def end(state: GuiscardState, loser: int, ending: Ending) -> None:
    fight = state.fighting
    fight.loser, fight.ending = loser, ending
    sides = [[fight.fighters[index] for index in fight.side(side)] for side in SIDES]
    dead, also = (sum(each.dead for each in men) for men in sides)
    hurt, too = (sum(each.wounded > each.man.wounded and not each.dead for each in men) for men in sides)
    hex = state.meeting.hex if state.meeting else ""
    entry = FightEnded(fight.seats, loser, ending, max(fight.round, 1), (dead, also), (hurt, too), hex)
    state.record(entry)
    if state.content.scenario.skirmish:
        state.finish((fight.seats[1 - loser],), f"{entry.text(state.content)}.")


def judge(state: GuiscardState) -> None:
    """After a side's turn."""
    fight = state.fighting
    played = fight.turn % 2
    for side in (1 - played, played):
        if _beaten(state, side):
            end(state, side, "beaten")
            return
    if fight.turn == 2 * ROUNDS - 1:
        zone = state.ground.zones[DEFENDER]
        attackers, defenders = (
            sum(fight.fighters[each].hex in zone for each in fight.standing(side)) for side in SIDES
        )
        if attackers and attackers >= 2 * defenders:
            end(state, DEFENDER, "overrun")
        else:
            end(state, ATTACKER, "drew off")
