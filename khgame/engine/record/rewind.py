"""Going back further than undo allows, when the players agree."""

import json
from collections.abc import Collection
from typing import Any

from attrs import field

from khgame.engine.dice import make_key
from khgame.engine.frozen import frozen
from khgame.engine.game import Game
from khgame.engine.log import Remark, newest
from khgame.engine.record import history
from khgame.engine.record.history import Move
from khgame.engine.record.replay import check_position, reading_history
from khgame.engine.wording import plural

FURTHEST = 60


@frozen
class RewindPoint:
    """A decision that was made. All that it says of itself is public."""

    seat: str
    #: How many decisions have been made since, itself included.
    decisions: int
    #: How many public log entries came before it, and how many it led to.
    logged: int
    entries: int
    _before: Move = field(eq=False, repr=False)


def rewind_points(game: Game, seats: Collection[str]) -> list[RewindPoint]:
    """The last decisions of `seats`, the latest first.

    Decisions in a row that logged nothing are counted with the one that did, so going back to a point
    returns to the start of something that everybody saw happen.
    """
    texts = history.encode(game.rules, game.last_move, game.state)
    record = history.moves(game.last_move)
    points: list[RewindPoint] = []
    logged, decisions = game.state.logged, 0
    for index in range(len(record) - 1, 0, -1):
        move = record[index]
        entries = len(json.loads(texts[index]).get("log", ()))
        logged -= entries
        decisions += move.choice is not None
        if move.seat is None or move.seat not in seats:
            continue
        if not entries and points and points[-1].seat == move.seat and points[-1].decisions == decisions - 1:
            entries = points.pop().entries
        elif len(points) == FURTHEST:
            break
        points.append(RewindPoint(move.seat, decisions, logged, entries, record[index - 1]))
    return points


def logged_by_last_choice(game: Game, seat: str) -> int:
    """How many public entries the log had once the seat's last choice had been worked out."""
    texts, logged = history.encode(game.rules, game.last_move, game.state), game.state.logged
    for move, text in zip(reversed(history.moves(game.last_move)), reversed(texts), strict=True):
        if move.seat == seat:
            break
        logged -= len(json.loads(text).get("log", ()))
    return max(int(logged), 0)


def _start_of_round(positions: history.Positions, record: list[Move]) -> int:
    """The last of `record`; or, among sealed choices, the position before the first, since all may have been shown."""
    index = len(record) - 1
    state: Any = positions.state(index)
    while index and state.stack[-1].sealed:
        earlier: Any = positions.state(index - 1)
        quiet = record[index].choice is None or (earlier.logged, earlier.drawn) == (state.logged, state.drawn)
        if not (quiet and earlier.stack[-1].sealed):
            break
        index, state = index - 1, earlier
    return index


def taken_back(game: Game, point: RewindPoint) -> Game:
    """The game as it was before a decision, with new dice, so that nothing seen since foretells anything.

    Each seat has the hand that it had then. Cards are drawn by the dice, so the deck is reshuffled too.
    """
    record = history.moves(point._before)
    with reading_history():
        positions = history.Positions(game.rules, game.last_move, game.state)
        index = _start_of_round(positions, record)
        state = positions.state(index)
        check_position(game.rules, state)
    decisions = point.decisions + sum(move.choice is not None for move in record[index + 1 :])
    state.key, state.drawn, state.script = make_key(None), 0, ()
    for entry in newest(game.state.log, game.state.logged - state.logged):
        # Earlier take-backs and changes of seat did happen, and stay on the record.
        if isinstance(entry, Remark):
            state.record(entry)
    count = plural(decisions, "decision")
    state.record(Remark(f"Play was taken back {count}. The dice are new, and any deck is reshuffled.", point.seat))
    earlier = Game(game.rules, state, Move(record[index], None, None, state))
    earlier.players = game.players
    return earlier
