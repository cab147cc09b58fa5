"""A few games of a new scenario, to find the mixtures of cards and rules that no reading of the file shows."""

from typing import Any

from khgame.bots import make_bot
from khgame.engine.game import Game
from khgame.engine.ruleset import AnyRuleset
from khgame.lab.batch import play_out

_BOTS = ("captain", *["random"] * 7)
GAMES = len(_BOTS)


def rehearse(rules: AnyRuleset, content: Any) -> str | None:
    """What went wrong in the first game that did not run to its end."""
    for seed, bot in enumerate(_BOTS):
        game = None
        try:
            rules.describe_setup(content)
            game = Game.start(rules, content, seed)
            for _ in play_out(game, {seat: make_bot(bot, seed, seat) for seat in game.seats}):
                pass
            game.view(None).lines(0)
            if fault := next(iter(rules.faults(game.state)), None):
                raise ValueError(f"it broke the rule that {fault}")
        except Exception as error:  # any crash at all is what is being looked for
            return (
                f"a trial game broke down{_last_words(game)} ({error!r:.160}). A card or special rule may be used"
                f" where it cannot work. To see it: khgame replay FILE --bots {bot} --game {seed}"
            )
    return None


def _last_words(game: Game | None) -> str:
    if game is None or game.state.log is None:
        return " in its set-up"
    try:
        return f" after {game.state.log[0].line(game.content).text!r}"
    except LookupError:
        return ""
