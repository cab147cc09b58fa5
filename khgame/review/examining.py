"""Setting what a seat played in a stretch beside what a bot would have, from only what that seat then knew.

Both lines of play are tried on the same resamples of the seat's position. Each is followed for as long as its choices
are on offer; the captain answers for the other seats, and for this one where its line has nothing to say.
"""

from collections.abc import Sequence
from itertools import islice
from math import sqrt
from statistics import fmean, stdev
from typing import Any, NamedTuple
from zlib import crc32

from khgame.bots import Seat, make_bot
from khgame.bots.marshal import spread_worlds
from khgame.engine.frozen import frozen
from khgame.engine.game import Game
from khgame.engine.record.replay import Replay, reading_history
from khgame.review.chances import chances, worths

#: How many choices are quoted of a line.
_QUOTED = 5
#: After so many rolls, the position is too unlike the one in which a line's later choices were made.
_MOST_ROLLS = 16
#: No stretch of a sound game is this long.
_LONGEST = 5_000


class Step(NamedTuple):
    kind: str
    option: str
    label: str
    #: Where in the record it was chosen, if it was.
    move: int = 0


@frozen
class Comparison:
    #: The position at which the two lines part, and each in words from there.
    move: int
    played: str
    better: str
    #: What its own line is worth to the seat, what the other line adds to that, and the standard error of this.
    expected: float
    cost: float
    error: float


def _step(game: Game, seat: str, option: str, move: int = 0) -> Step | None:
    """None where there was no choice to make."""
    decision = game.decision_for(seat)
    if decision is None or option not in decision.ids or len(decision.ids) < 2:
        return None
    return Step(decision.kind, option, decision.options[decision.ids.index(option)].label, move)


def played_line(replay: Replay, seat: str, start: int, end: int) -> list[Step]:
    movers, choices = replay.movers(), replay.choices()
    own = (index for index in range(start, end) if movers[index + 1] == seat)
    with reading_history():
        steps = [_step(replay.game_at(index), seat, choices[index + 1] or "", index) for index in own]
    return [step for step in steps if step]


def _has_stopped(game: Game) -> bool:
    return game.decision is None or game.rules.analysis.is_stop(game.state)


def _bots_line(known: Seat, name: str, seed: int) -> list[Step]:
    """What a bot does with the seat's position, in one way that things might fall out."""
    game, line = known.resample(seed), []
    bots = {seat: make_bot(name if seat == known.name else "captain", seed, seat) for seat in game.seats}
    seat = known.name
    for _ in range(_LONGEST):
        choice = bots[seat].choose(Seat(game, seat))
        if seat == known.name and (step := _step(game, seat, choice)):
            line.append(step)
        game.choose(choice, seat)
        if game.decision is None or _has_stopped(game):
            break
        seat = game.decision.seat
    return line


def _follow(game: Game, seat: str, line: Sequence[Step]) -> float:
    """What the next stop is worth to the seat."""
    policy, left, plans = game.rules.policy, list(line), dict[str, Any]()
    decision, drawn = game.decision_for(seat), game.state.drawn
    for _ in range(_LONGEST):
        assert decision is not None
        left = left if game.state.drawn - drawn <= _MOST_ROLLS else []
        own = enumerate(left) if decision.seat == seat and len(decision.ids) > 1 else ()
        at = next((at for at, step in own if step.kind == decision.kind and step.option in decision.ids), None)
        if at is None:
            state = game.state_for(decision.seat)
            choice, plans[decision.seat] = policy.answer(state, decision.ids, plans.get(decision.seat))
        else:
            choice, left, plans[seat] = left[at].option, left[at + 1 :], None
        game.choose(choice, decision.seat)
        if _has_stopped(game):
            return worths(game.rules, game.content, chances(game.rules, game.state))[seat]
        decision = game.decision
    raise RuntimeError("a stretch of play does not end")


def _told(line: Sequence[Step], parting: int) -> str:
    """Its opening, and the choices from where it parts from the other."""
    quoted = [step.label for step in line[parting : parting + _QUOTED]]
    opening = [line[0].label, *["…"] * (parting > 1)] if parting else []
    return " › ".join([*opening, *quoted, *["…"] * (len(line) > parting + _QUOTED)]) or "Nothing"


def compare(replay: Replay, seat: str, start: int, end: int, bot: str, trials: int) -> Comparison | None:
    """None if the seat had no real choice. With a `bot` that plays as it did, the cost is nothing."""
    played = played_line(replay, seat, start, end)
    if not played:
        return None
    # The seeds come from nothing secret, and each bot has its own, so that a second look is a fresh one.
    known, seed = Seat(replay.game_at(played[0].move), seat), 1_000 * played[0].move + crc32(bot.encode())
    other = _bots_line(known, bot, seed)
    pairs = enumerate(zip(played, other, strict=False))
    parting = next((at for at, (one, two) in pairs if one[:2] != two[:2]), None)
    # Lines that part only once the dice have made them meet other questions have not differed in any choice.
    alike = parting is None or played[parting].kind != other[parting].kind
    own, gains = [], []
    for world in islice(spread_worlds(known, seed + 1_000_003, replay.rules.policy.die), trials):
        own.append(_follow(world.clone(), seat, played))
        gains.append(0.0 if alike else _follow(world, seat, other) - own[-1])
    at = 0 if alike or parting is None else parting
    error = stdev(gains) / sqrt(trials)
    return Comparison(played[at].move, _told(played, at), _told(other, at), fmean(own), fmean(gains), error)
