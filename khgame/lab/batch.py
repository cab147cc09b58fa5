"""Many games between bots. A game's course depends only on its seed, never on how the work is shared out."""

import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from math import sqrt
from typing import TypeVar

from attrs import Factory, frozen

from khgame import catalog
from khgame.bots import Bot, Seat, make_bot
from khgame.engine.game import Game

T = TypeVar("T")

#: No sound game comes near this many decisions.
LONGEST_GAME = 50_000


@frozen
class Match:
    scenario: str
    #: The bot in each seat.
    players: Mapping[str, str]
    options: Mapping[str, str] = Factory(dict)


@frozen
class Outcome:
    seed: int
    decisions: int
    winners: tuple[str, ...] = ()
    reason: str = ""
    #: What went wrong, if the game did not finish.
    error: str | None = None


def play_out(game: Game, bots: Mapping[str, Bot]) -> Iterator[str]:
    """Play a game to its end, yielding each choice once it is made."""
    seats = {name: Seat(game, name) for name in game.seats}
    for _ in range(LONGEST_GAME):
        if (decision := game.decision) is None:
            return
        choice = bots[decision.seat].choose(seats[decision.seat])
        game.choose(choice)
        yield choice
    raise RuntimeError(f"the game has not ended after {LONGEST_GAME} decisions")


def play(match: Match, seed: int) -> Outcome:
    game = catalog.new_game(match.scenario, seed, match.options)
    bots = {seat: make_bot(name, seed, seat) for seat, name in match.players.items()}
    decisions = 0
    try:
        for _ in play_out(game, bots):
            decisions += 1
    except Exception as error:  # one game's crash is counted, and must not lose the batch
        return Outcome(seed, decisions, error=traceback.format_exception_only(error)[-1].strip())
    assert game.result is not None
    return Outcome(seed, decisions, game.result.winners, game.result.reason)


def each_seed(work: Callable[[int], T], seeds: Sequence[int], jobs: int) -> Iterator[T]:
    """`work` for each seed, in order, on up to `jobs` processes."""
    if jobs == 1 or len(seeds) == 1:
        yield from map(work, seeds)
        return
    pool = ProcessPoolExecutor(min(jobs, len(seeds)))
    try:
        yield from pool.map(work, seeds, chunksize=max(min(len(seeds) // (50 * jobs), 20), 1))
    finally:
        pool.shutdown(cancel_futures=True)


def interval(score: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share of `games`."""
    z = 1.96
    share, spread = score / games, z * z / games
    half = z * sqrt(share * (1 - share) / games + spread / (4 * games))
    return max((share + spread / 2 - half) / (1 + spread), 0), min((share + spread / 2 + half) / (1 + spread), 1)
