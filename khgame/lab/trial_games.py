"""Play a few games of a new scenario, to find combinations of cards and rules that break in play."""

from itertools import chain
from typing import Any

from khgame.bots import make_bot
from khgame.engine.game import Game
from khgame.engine.ruleset import AnyRuleset
from khgame.lab.batch import play_out

_BOTS = ("captain", *["random"] * 7)
GAMES = len(_BOTS)


def first_failure(rules: AnyRuleset, content: Any) -> str | None:
    """What went wrong in the first game that crashed or broke an invariant."""
    for seed, bot in enumerate(_BOTS):
        game = None
        try:
            rules.describe_setup(content)
            game = Game.start(rules, content, seed)
            bots = {seat: make_bot(bot, seed, seat) for seat in game.seats}
            # A game is saved at every decision, and a save that breaks an invariant does not open.
            for _ in chain(["the set-up"], play_out(game, bots)):
                if fault := next(iter(rules.faults(game.state)), None):
                    raise ValueError(f"it broke the rule that {fault}")
            game.view(None).lines(0)
        except Exception as error:  # any crash at all is what is being looked for
            return (
                f"a trial game broke down{_when(game)} ({error!r:.160}). A card or special rule may be used"
                f" where it cannot work. To see it: khgame replay FILE --bots {bot} --game {seed}"
            )
    return None


def _when(game: Game | None) -> str:
    if game is None or game.state.log is None:
        return " in its set-up"
    try:
        return f" after {game.state.log[0].line(game.content).text!r}"
    except LookupError:
        return ""
