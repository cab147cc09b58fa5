"""What to do with a Standard: rally at it, carry it to those who have retired, or out of the enemy's reach."""

from khgame.games.norman.bot import values
from khgame.games.norman.bot.survey import Survey
from khgame.games.norman.content.areas import FAR
from khgame.games.norman.rules import movement, rally
from khgame.hexes.grid import Hex

#: The chance that the enemy takes a Standard in its reach, and the share of a rally that bringing one near is worth.
_TAKEN, _NEARLY = 0.4, 0.4


def rally_worth(survey: Survey) -> float:
    """For each unit."""
    return survey.weights.rally * survey.values.own_loss * (1 + 2 / values.margin(survey.state, survey.seat))


def best_move(survey: Survey, standard: str) -> tuple[float, Hex]:
    """What the best move would gain over staying, and where it goes."""
    state, here = survey.state, survey.state.standards[standard]
    retired = {state.units[id].hex for id in rally.clear_of_enemy(state, state.retired_to(standard))}
    exposed = survey.threats.posts & ~survey.mobility.own
    if not survey.areas.bit[here] & exposed and retired.issubset(survey.field.grid.within(here, 1)):
        return 0, here
    risk, gain = _TAKEN * survey.standard_worth(standard), _NEARLY * rally_worth(survey)

    def value(hex: Hex) -> float:
        near = len(retired.intersection(survey.field.grid.within(hex, 1)))
        return gain * near - risk * bool(survey.areas.bit[hex] & exposed) + 0.001 * min(survey.gaps.get(hex, FAR), 20)

    best = max(
        [here, *movement.ride(state, survey.seat, here, state.content.charts.movement.standard, False)], key=value
    )
    return value(best) - value(here), best
