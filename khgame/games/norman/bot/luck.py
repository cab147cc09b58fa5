"""How much the dice have given a side, beyond what the odds promised."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from statistics import fmean

from khgame.engine.log import Entry, total
from khgame.engine.odds import Roll
from khgame.games.norman import words
from khgame.games.norman.content.bundle import Content
from khgame.games.norman.content.charts import FACES
from khgame.games.norman.entries import Fired, Fought, Rolled
from khgame.games.norman.rules import leaders

#: About what each outcome is worth to the side that rolled it, in flight points; against the shaken, and the fit.
_ON_SHAKEN = {"attacker-disordered": -0.7, "retired": 0.8, "eliminated": 2.1}
_ON_FIT = {"attacker-disordered": -0.7, "disordered": 0.9, "unhorsed": 1.6, "continue": 0.4}
#: A shot's entry does not name its table, so each pip of its die counts this much.
_PIP = 0.2
#: What it is worth to make each of these rolls, and a leader's life over an ordinary leader's flight points.
_CHECKS, _LEADER = {"reluctance": 0.65, "counter-charge": 0.2, "withdrawal": 0.85}, 1.7
#: What an Activation is worth to the side that rolls for it.
_TURN = 3.5


@lru_cache(maxsize=1024)
def _surprises(content: Content, table: str, shaken: bool, modifier: int) -> list[float]:
    """By the face of the die."""
    worth, results = _ON_SHAKEN if shaken else _ON_FIT, getattr(content.charts, table)
    worths = [sum([worth.get(outcome, 0) for outcome in results.read(shaken, die + modifier)]) for die in FACES]
    return [each - fmean(worths) for each in worths]


def _needs(entry: Rolled, roll: Roll) -> int:
    return roll.figures["at most"] - total(entry.modifiers)


def _beyond_its_chance(die: int, needs: int) -> float:
    return (die <= needs) - words.chance(needs)


def in_combat(content: Content, entries: Iterable[Entry], seat: str) -> float:
    """In flight points."""
    found = 0.0
    for entry in entries:
        if isinstance(entry, Fought):
            gain = _surprises(content, entry.table, entry.disordered, total(entry.modifiers))[entry.die]
        elif isinstance(entry, Fired):
            gain = _PIP * (entry.die - fmean(FACES))
        elif isinstance(entry, Rolled) and entry.roll and entry.roll.kind in _CHECKS:
            gain = _CHECKS[entry.roll.kind] * _beyond_its_chance(entry.die, _needs(entry, entry.roll))
        elif isinstance(entry, Rolled) and leaders.is_risk(entry):
            # Only its words tell which of the two rolls it was.
            rolls = content.charts.rolls.leader_survives, content.charts.rolls.leader_survives_rout
            gain = (
                _LEADER * content.charts.flight.leader * fmean([_beyond_its_chance(entry.die, each) for each in rolls])
            )
        else:
            continue
        found += gain if entry.seat == seat else -gain
    return found


def with_the_turn(entries: Iterable[Entry], seat: str) -> float:
    """In Activations."""
    found = 0.0
    for entry in entries:
        if isinstance(entry, Rolled) and entry.roll and entry.roll.kind in ("continuation", "seizure"):
            found += _beyond_its_chance(entry.die, _needs(entry, entry.roll)) * (1 if entry.seat == seat else -1)
    return found


def luck(content: Content, entries: Sequence[Entry], seat: str) -> float:
    """Of the combat and the tries for the turn among `entries`, in flight points. On average it is nothing."""
    return in_combat(content, entries, seat) + _TURN * with_the_turn(entries, seat)
