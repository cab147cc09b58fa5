"""Setting what a seat played in a stretch beside what a bot would have, from only what that seat then knew.

Both lines of play are tried from the position at which they part, on the same resamples of it. Each is followed for as
long as its choices are on offer; the captain answers for the other seats, and for this one where its line has nothing
to say.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import sqrt
from statistics import fmean, stdev
from typing import Any, NamedTuple
from zlib import crc32

from khgame.bots import Bot, Seat, make_bot
from khgame.bots.trials import spread_worlds
from khgame.engine.frozen import frozen
from khgame.engine.game import Game
from khgame.engine.record.replay import Replay, reading_history
from khgame.review.chances import chances, worths

#: How many choices are quoted of a line.
_QUOTED = 5
#: After so many rolls, the position is too unlike the one in which a line's later choices were made.
_MOST_ROLLS = 16
#: The bot is asked at no more than so many of a line's positions.
_MOST_ASKED = 3
#: No stretch of a sound game is this long.
_LONGEST = 5_000


class Step(NamedTuple):
    kind: str
    option: str
    label: str
    #: Where in the record it was chosen, if it was.
    move: int
    #: Whether the captain, left to go on from the last such step, would have chosen otherwise. A line's first is one.
    own: bool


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
    #: Its line in words from the first choice, and what it was worth there.
    whole: str
    foreseen: float


def _line(seat: str, choices: Iterable[tuple[Game, str, int]]) -> Iterator[Step]:
    """Each choice is a position, an option and a move. Those with no alternative are left out."""
    captain: Bot | None = None
    for game, option, move in choices:
        decision = game.decision_for(seat)
        if decision is None or option not in decision.ids or len(decision.ids) < 2:
            continue
        if own := captain is None or captain.choose(Seat(game, seat)) != option:
            captain = make_bot("captain", 0, seat)
        label = game.rules.analysis.deed(decision.options[decision.ids.index(option)].label)
        yield Step(decision.kind, option, label, move, own)


def played_line(replay: Replay, seat: str, start: int, end: int) -> list[Step]:
    movers, choices = replay.movers(), replay.choices()
    own = (index for index in range(start, end) if movers[index + 1] == seat)
    with reading_history():
        return list(_line(seat, ((replay.game_at(index), choices[index + 1] or "", index) for index in own)))


def _has_stopped(game: Game) -> bool:
    return game.decision is None or game.rules.analysis.is_stop(game.state)


def _bots_choices(replay: Replay, own: str, name: str, move: int) -> Iterator[tuple[Game, str, int]]:
    """What a bot does from a position, in one way that things might fall out. It is asked as a replay's hint is."""
    game, seat = replay.game_at(move).resample(own, move, with_log=False), own
    bots = {each: make_bot(name if each == own else "captain", move, each) for each in game.seats}
    for _ in range(_LONGEST):
        choice = bots[seat].choose(Seat(game, seat))
        if seat == own:
            yield game, choice, move
        game.choose(choice, seat)
        if game.decision is None or _has_stopped(game):
            break
        seat = game.decision.seat


def _follow(game: Game, seat: str, line: Sequence[Step]) -> float:
    """What the next stop is worth to the seat."""
    # Where the line ends as the captain would play it, he does, and so suits it to this world's dice and cards.
    left = list(line[: max(at for at, step in enumerate(line) if step.own) + 1])
    policy, plans = game.rules.policy, dict[str, Any]()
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


def _told(line: Sequence[Step]) -> str:
    return " › ".join([*(step.label for step in line[:_QUOTED]), *["…"] * (len(line) > _QUOTED)]) or "Nothing"


def _parting(replay: Replay, seat: str, played: Sequence[Step], bot: str) -> tuple[int, list[Step]]:
    """The first step at which the bot would choose otherwise, and its line from there. No line, if there is none."""
    at = 0
    for _ in range(_MOST_ASKED):
        # Each of its steps may cost a search, so no more are taken than are needed.
        other = _line(seat, _bots_choices(replay, seat, bot, played[at].move))
        pairs = enumerate(zip(played[at:], other, strict=False))
        ahead, instead = next(((ahead, two) for ahead, (one, two) in pairs if one[:2] != two[:2]), (0, None))
        # Lines that part only once the dice have made them meet other questions have not differed in any choice.
        if instead is None or played[at + ahead].kind != instead.kind:
            break
        if not ahead:
            return at, [instead, *other]
        # The bot had other dice and cards on its way there, so it is asked again at the real position.
        at += ahead
    return 0, []


def compare(replay: Replay, seat: str, start: int, end: int, bot: str, trials: int) -> Comparison | None:
    """None if the seat had no real choice. With a `bot` that plays as it did, the cost is nothing."""
    played = played_line(replay, seat, start, end)
    if not played:
        return None

    def tried(line: Sequence[Step], move: int) -> list[float]:
        # The seeds come from nothing secret, and each bot has its own, so that a second look is a fresh one.
        known, seed = Seat(replay.game_at(move), seat), 1_000 * move + crc32(bot.encode()) + 1_000_003
        worlds = islice(spread_worlds(known, seed, replay.rules.policy.die), trials)
        return [_follow(world, seat, line) for world in worlds]

    at, other = _parting(replay, seat, played, bot)
    move, foreseen = played[at].move, tried(played, played[0].move)
    own = tried(played_line(replay, seat, move, end), move) if at else foreseen
    gains = [theirs - ours for theirs, ours in zip(tried(other, move) if other else own, own, strict=True)]
    told, error = _told(played[at:]) + f" (after {played[0].label})" * bool(at), stdev(gains) / sqrt(trials)
    return Comparison(move, told, _told(other), fmean(own), fmean(gains), error, _told(played), fmean(foreseen))
