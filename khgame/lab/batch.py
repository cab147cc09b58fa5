"""Plays games between bots. A game's course depends only on its seed, never on how the work is shared out."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import sqrt
from typing import TypeVar

from khgame.bots import Bot, Seat
from khgame.engine.game import Game
from khgame.lab.workers import in_order

T = TypeVar("T")

#: No sound game comes near this many decisions.
LONGEST_GAME = 50_000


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


def each_seed(work: Callable[[int], T], seeds: Sequence[int], jobs: int) -> Iterator[T]:
    """`work` for each seed, in order, on up to `jobs` processes."""
    return in_order(work, seeds, min(jobs, len(seeds)))


def interval(score: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share of `games`."""
    z = 1.96
    share, spread = score / games, z * z / games
    half = z * sqrt(share * (1 - share) / games + spread / (4 * games))
    return max((share + spread / 2 - half) / (1 + spread), 0), min((share + spread / 2 + half) / (1 + spread), 1)
