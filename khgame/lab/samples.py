"""Games between bots, with the figures of each position, for fitting and testing a review's chances and advice."""

from collections.abc import Mapping
from itertools import chain

from khgame import catalog
from khgame.bots import make_bot
from khgame.engine.analysis import Figures
from khgame.engine.frozen import frozen
from khgame.engine.game import Game
from khgame.lab.batch import play_out
from khgame.review.chances import public_figures


@frozen
class Sample:
    scenario: str
    seats: tuple[str, ...]
    winners: tuple[str, ...]
    #: At each stop, or at so many of them spread evenly.
    figures: tuple[Figures, ...]
    #: What happened, as a batch's report counts it.
    counts: Mapping[tuple[str, str, str], int]


def sample(game_id: str, first_seed: int, number: int, most_stops: int = 24) -> Sample:
    """The game's scenarios take turns. Every other round of them has some seats left out, where an option allows it."""
    rules = catalog.RULESETS[game_id]
    round, index = divmod(number, len(rules.scenarios()))
    scenario, seed = list(rules.scenarios())[index], first_seed + round
    setting = catalog.synopsis(scenario).settings.get("states")
    options = {"states": setting.values[round // 2 % len(setting.values)]} if setting and round % 2 else {}
    # Captains leave a lone fight to the drill, which shows no position on the way.
    for bot in ("captain", "marshal-easy"):
        game = Game.start(*catalog.open_scenario(scenario, options), seed)
        course = chain([""], play_out(game, {seat: make_bot(bot, seed, seat) for seat in game.seats}))
        stops = [game.state for _ in course if game.decision and rules.analysis.is_stop(game.state)]
        if len(stops) > len(game.seats):
            break
    step = -(-len(stops) // most_stops) or 1
    figures = tuple(public_figures(rules, state) for state in stops[seed % step :: step])
    assert game.result is not None
    return Sample(scenario, game.seats, game.result.winners, figures, rules.digest(game.state, 0).counts)
