"""How much the dice have given a side, beyond what the odds promised."""

from collections.abc import Iterable
from statistics import fmean

from khgame.engine.log import Entry, total
from khgame.engine.odds import Roll
from khgame.games.norman import words
from khgame.games.norman.bot.fights import OUTCOMES, Table, chances
from khgame.games.norman.content.bundle import Content
from khgame.games.norman.entries import Fired, Fought, Played, Rolled
from khgame.games.norman.rules import leaders
from khgame.games.norman.state import NormanState

#: What it is worth to make each of these rolls, and a leader's life over an ordinary leader's flight points.
_CHECKS, _LEADER = {"reluctance": 0.4, "counter-charge": 0.5, "withdrawal": 1.1, "bad ground": -1.0}, 1.2


def _worths(start: NormanState, victim: str, attackers: Iterable[str], shot: bool) -> dict[str, float]:
    """About what each outcome gains the side that rolled it, as rounded from a regression on captains' games."""
    content, kind, unit = start.content, start.kind(victim), start.units[victim]
    led = 0.35 * any(leader.hex == unit.hex for leader in start.leaders.values() if leader.hex)
    eliminated = 0.65 * kind.points + led - (1 if unit.status == "retired" else 0.2)
    homeless = content.standard_of[content.pieces[victim].battle] not in start.standards
    return {
        "attacker-disordered": -sum([0.8 + 0.25 * start.kind(id).mounted for id in attackers]),
        "disordered": 0.9 + 0.3 * kind.mounted + 0.3 * shot + led,
        "retreats": eliminated if unit.status == "retired" else 0.1,
        "unhorsed": 1.9,
        "retired": eliminated if homeless or unit.status == "retired" else 0.65 - 0.45 * shot + led,
        "eliminated": eliminated,
        "continue": 0.55,
    }


def _surprise(content: Content, entry: Fought | Fired, table: Table, shaken: bool, worths: dict[str, float]) -> float:
    modifier = total(entry.modifiers)
    came = getattr(content.charts, table).read(shaken, entry.die + modifier)
    odds = chances(content, table, shaken, modifier)
    return sum([worths[outcome] * ((outcome in came) - chance) for outcome, chance in zip(OUTCOMES, odds, strict=True)])


class _Combat:
    """The luck of each shot and fight in turn. Only what was known before its die says what it was worth."""

    def __init__(self, start: NormanState) -> None:
        self._start, self._shaken = start, {id for id in start.units if start.shaken(id)}
        #: By seat and name, as the log has them. A unit that is unhorsed on the way gets another name, and is left out.
        self._ids = {(start.content.seat_of[id], start.name(id)): id for id in start.units}

    def sway(self, entry: Played) -> None:
        if rallied := self._ids.get((entry.seat, entry.on)):
            self._shaken.discard(rallied)
        elif unsteady := self._ids.get((self._start.content.enemy[entry.seat], entry.on)):
            self._shaken.add(unsteady)

    def luck(self, entry: Fought | Fired) -> float:
        start, name = self._start, entry.defender if isinstance(entry, Fought) else entry.target
        if not (victim := self._ids.get((start.content.enemy[entry.seat], name))):
            return 0
        table: Table = "fire_at_mounted" if start.kind(victim).mounted else "fire_at_foot"
        shaken, attackers = victim in self._shaken, set[str]()
        if isinstance(entry, Fought):
            table, shaken = entry.table, entry.disordered
            attackers = {id for each in entry.attackers if (id := self._ids.get((entry.seat, each)))} - self._shaken
        if "disordered" in entry.outcomes:
            self._shaken.add(victim)
        if "attacker-disordered" in entry.outcomes:
            self._shaken |= attackers
        worths = _worths(start, victim, sorted(attackers), isinstance(entry, Fired))
        return _surprise(start.content, entry, table, shaken, worths)


def _needs(entry: Rolled, roll: Roll) -> int:
    return roll.figures["at most"] - total(entry.modifiers)


def _beyond_its_chance(die: int, needs: int) -> float:
    return (die <= needs) - words.chance(needs)


def in_combat(start: NormanState, entries: Iterable[Entry], seat: str) -> float:
    """Of the `entries` since `start`, in flight points. On average it is nothing."""
    found, content, combat = 0.0, start.content, _Combat(start)
    for entry in entries:
        if isinstance(entry, Played):
            combat.sway(entry)
        if isinstance(entry, Fought | Fired):
            gain = combat.luck(entry)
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
