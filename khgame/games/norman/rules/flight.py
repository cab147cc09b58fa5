"""How a battle ends: flight points and loss checks, and the clock."""

from khgame.engine.frozen import frozen
from khgame.engine.log import Entry
from khgame.games.norman.content.charts import FACES
from khgame.games.norman.entries import LOSS, Noted, Rolled
from khgame.games.norman.rules.steps import Automatic
from khgame.games.norman.state import IN_PLAY, NormanState

_POINTS = "flight points"


def points(state: NormanState, seat: str) -> int:
    content, units, found = state.content, state.units, state.dismay.get(seat, 0)
    for id in content.roster[seat]:
        if (status := units[id].status) == "eliminated":
            found += state.kind(id).points
        elif status == "retired":
            found += content.charts.flight.retired
    return found + sum([state.leaders[battle].points for battle in content.scenario.armies[seat].battles])


def _counted(state: NormanState, die: int) -> int:
    for rule in state.content.special:
        die = rule.loss_die(die)
    return die


def worst_die(state: NormanState) -> int:
    """The most that the die of a loss check can add."""
    return _counted(state, max(FACES))


def break_chance(state: NormanState, seat: str) -> float:
    if not state.has_any(seat, IN_PLAY):
        return 1
    margin = state.content.scenario.armies[seat].flight_level - points(state, seat)
    if worst_die(state) <= margin:
        return 0
    return sum([_counted(state, die) > margin for die in FACES]) / len(FACES)


def win(state: NormanState, seat: str, why: str) -> None:
    state.finish((seat,), f"{seat.title()} victory. {why}.")


def _breaks(state: NormanState, seat: str) -> bool:
    """An army that no roll could break rolls no die."""
    if not state.has_any(seat, IN_PLAY):
        return True
    if not break_chance(state, seat):
        return False
    die, lost, level = state.die(), points(state, seat), state.content.scenario.armies[seat].flight_level
    counted = _counted(state, die)
    broken = counted + lost > level
    modifiers = (*[("halved", counted - die)] * (counted != die), (_POINTS, lost))
    text = f"Loss check: the {seat.title()} army {'breaks' if broken else 'holds'}"
    state.record(Rolled(seat, text, die, f"it breaks above {level}", modifiers, weight=LOSS if broken else 2))
    return broken


def is_loss_check(entry: Entry) -> bool:
    return isinstance(entry, Rolled) and _POINTS in dict(entry.modifiers)


def broke(check: Entry) -> bool:
    """Of a loss check."""
    return isinstance(check, Rolled) and check.weight == LOSS


@frozen
class LossCheck(Automatic):
    tag = "loss-check"

    def run(self, state: NormanState) -> None:
        broken = [seat for seat in state.content.seats if _breaks(state, seat)]
        if len(broken) == 1:
            win(state, state.content.enemy[broken[0]], f"The {broken[0].title()} army has broken")
        elif broken:
            state.finish((), "A draw. Both armies have broken.")


def clock_after(state: NormanState, spaces: int) -> int:
    """What the clock will show if it falls this far and a Free Activation follows, which may begin a new hour."""
    new_hour = sum(state.free_activations.values()) % state.content.charts.hour == 0
    return max(state.clock - spaces - new_hour, 0)


def run_clock(state: NormanState, spaces: int) -> None:
    timed = state.content.scenario.timed
    state.clock = max(state.clock - spaces, 0)
    state.record(Noted(timed, f"The clock falls to {state.clock}"))
    if not state.clock:
        win(state, state.content.enemy[timed], f"The {timed.title()} army has run out of time")
