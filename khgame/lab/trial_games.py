"""Play a few games of a new scenario, to find cards and rules that break in play, and those that never act."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from khgame.bots import Bot, Seat, make_bot
from khgame.engine.game import Game
from khgame.engine.loading.document import INHERITED
from khgame.engine.log import newest
from khgame.engine.ruleset import AnyRuleset
from khgame.engine.state import State
from khgame.engine.trials import Part
from khgame.lab.batch import play_out

_BOTS = ("captain", *["random"] * 7)
GAMES = len(_BOTS)
#: While some part has not acted, captains play up to this many games more.
MORE_GAMES = 32


class _Eager(Bot):
    """It plays as `bot` does, but gives the waiting parts every chance."""

    def __init__(self, bot: Bot, game: Game, parts: Sequence[Part]) -> None:
        self._bot, self._game, self._parts = bot, game, parts

    def choose(self, seat: Seat) -> str:
        wishes = (part.prefers(self._game.state) for part in self._parts if part.prefers)
        return next((each for each in wishes if each and each in seat.options), None) or self._bot.choose(seat)


class Trials:
    def __init__(self, rules: AnyRuleset, content: Any, parts: Sequence[Part] = (), more: int = MORE_GAMES) -> None:
        self._rules, self._content, self._parts, self._more = rules, content, parts, more
        self.played = 0
        #: The parts that have not acted.
        self.idle = list(parts)

    def first_failure(self) -> str | None:
        """Play the games, and say what went wrong in the first that crashed or broke an invariant."""
        for seed, bot in enumerate((*_BOTS, *["captain"] * self._more)):
            if seed >= GAMES and not self.idle:
                break
            game = None
            try:
                self._rules.describe_setup(self._content)
                game = Game.start(self._rules, self._content, seed)
                # A game that a part has steered could not be seen again from its seed.
                course = list(self._play(game, bot, seed, self.idle if seed >= GAMES else ()))
                game.view(None).lines(0)
            except Exception as error:  # any crash at all is what is being looked for
                steered = seed >= GAMES and any(part.prefers for part in self.idle)
                see = f" To see it: khgame replay FILE --bots {bot} --game {seed}" * (not steered)
                return (
                    f"a trial game broke down{_when(game)} ({error!r:.160}). A card or special rule may be used"
                    f" where it cannot work.{see}"
                )
            self.played += 1
            self.idle = [part for part in self.idle if not self._has_acted(part, seed, course)]
        return None

    def _play(self, game: Game, bot: str, seed: int, parts: Sequence[Part]) -> Iterator[tuple[str, Game]]:
        """Each choice, and the game after it."""
        bots = {seat: _Eager(make_bot(bot, seed, seat), game, parts) for seat in game.seats}
        for choice in chain([""], play_out(game, bots)):
            # A game is saved at every decision, and a save that breaks an invariant does not open.
            if fault := next(iter(self._rules.faults(game.state)), None):
                raise ValueError(f"it broke the rule that {fault}")
            yield choice, game.clone()

    def _has_acted(self, part: Part, seed: int, course: Sequence[tuple[str, Game]]) -> bool:
        if part.met:
            return part.met(course[-1][1].state)
        try:
            other, logged = Game.start(self._rules, part.without, seed), 0
            for choice, game in course:
                if choice:
                    other.choose(choice)
                if _outward(other, logged) != _outward(game, logged):
                    return True
                logged = game.state.logged
        except Exception:  # the game cannot do without it
            return True
        return False

    def warnings(self) -> list[str]:
        acted = {part.whole for part in self._parts if part not in self.idle}
        found = (part.whole if part.whole and part.whole not in acted else part.warning for part in self.idle)
        where = f" in {self.played} trial games"
        return [
            each.removesuffix(INHERITED) + where + INHERITED * each.endswith(INHERITED) for each in dict.fromkeys(found)
        ]


def _outward(game: Game, since: int) -> object:
    """What its players would have seen since the log was so long."""
    state: State = game.state
    options = game.decision and (game.decision.seat, tuple(game.decision.ids))
    return options, newest(state.log, state.logged - since), state.whispers, state.result


def _when(game: Game | None) -> str:
    if game is None or game.state.log is None:
        return " in its set-up"
    try:
        return f" after {game.state.log[0].line(game.content).text!r}"
    except LookupError:
        return ""
