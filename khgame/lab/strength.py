"""Measures one bot against another: each seed is played once from each seat, with the other bot in all the rest."""

import time
from collections.abc import Iterator, Sequence
from functools import partial

from khgame import catalog
from khgame.bots import make_bot
from khgame.engine.frozen import frozen
from khgame.engine.game import Game
from khgame.lab import batch


@frozen
class SeedScores:
    scenario: str
    seed: int
    #: The bot's score from each seat in turn: the share of the others that it beat, with a half for each equal.
    scores: tuple[float, ...]
    cpu_seconds: float


def play_pair(bot: str, opponent: str, scenarios: Sequence[str], first_seed: int, number: int) -> SeedScores:
    """The `number`th seed. The scenarios take turns, so that any run of seeds is spread evenly over them."""
    scenario, seed = scenarios[number % len(scenarios)], first_seed + number // len(scenarios)
    rules, content = catalog.open_scenario(scenario)
    seats, scores, began = rules.seats(content), [], time.process_time()
    for seat in seats:
        game = Game.start(rules, content, seed)
        bots = {each: make_bot(bot if each == seat else opponent, seed, each) for each in seats}
        try:
            for _ in batch.play_out(game, bots):
                pass
        except Exception as error:
            raise RuntimeError(f"scenario {scenario}, seed {seed}, {bot} as {seat}: {error!r}") from error
        assert game.result is not None
        scores.append(game.result.share(seat))
    return SeedScores(scenario, seed, tuple(scores), time.process_time() - began)


def pairs(
    bot: str, opponent: str, scenarios: Sequence[str], each: int, first_seed: int, jobs: int
) -> Iterator[SeedScores]:
    work = partial(play_pair, bot, opponent, tuple(scenarios), first_seed)
    return batch.each_seed(work, range(each * len(scenarios)), jobs)


def score(played: Sequence[SeedScores]) -> tuple[float, float, float]:
    """The bot's share of the points, with a 95% interval.

    Equal bots score a half, whatever the number of seats. The interval is Wilson's on single games.
    Paired seeds and shared points both narrow the true one, so it errs on the wide side.
    """
    points = [each for pair in played for each in pair.scores]
    return sum(points) / len(points), *batch.interval(sum(points), len(points))
