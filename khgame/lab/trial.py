"""One game of a batch, from a description that any machine can be sent: it names no file."""

import json
import traceback
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from attrs import frozen

from khgame import catalog
from khgame.bots import make_bot
from khgame.engine.dice import make_key
from khgame.engine.errors import KhgameError
from khgame.engine.game import Game
from khgame.engine.record.history import compact
from khgame.engine.ruleset import AnyRuleset
from khgame.engine.saving import saves
from khgame.engine.state import State
from khgame.engine.stats import GameStats
from khgame.lab.batch import play_out


@frozen
class Trial:
    game: str
    #: A scenario's content or, `from_save`, a whole save.
    text: str
    from_save: bool
    #: The bot in each seat.
    players: Mapping[str, str]

    @property
    def rules(self) -> AnyRuleset:
        return catalog.RULESETS[self.game]

    @property
    def content(self) -> Any:
        opened = _opened(self.game, self.text, self.from_save)
        return opened.content if self.from_save else opened

    def start(self, seed: int) -> Game:
        """A save keeps its hands. The seed gives it new dice, and so a new order to its deck."""
        opened = _opened(self.game, self.text, self.from_save)
        if self.from_save:

            def reseed(state: State) -> None:
                state.key, state.drawn, state.script = make_key(seed), 0, ()

            game: Game = opened.clone()
            game.edit(reseed)
            game.seed = seed
        else:
            game = Game.start(self.rules, opened, seed)
        game.players = self.players
        return game


@frozen
class Played:
    seed: int
    decisions: int
    winners: tuple[str, ...] = ()
    #: None if the game crashed.
    digest: GameStats | None = None
    error: str | None = None
    #: The save of a crashed game, up to its last sound decision.
    wreck: str | None = None


@lru_cache(maxsize=4)
def _opened(game: str, text: str, from_save: bool) -> Any:
    rules = catalog.RULESETS[game]
    if from_save:
        return saves.loads(text, catalog.RULESETS)
    return rules.converter.structure(json.loads(text), rules.content_type)


def open_trial(source: str, options: Mapping[str, object]) -> Trial:
    """A scenario or a save, with nobody yet seated."""
    if not catalog.is_save(source):
        rules, content = catalog.open_scenario(source, options)
        return Trial(rules.id, compact(rules.converter.unstructure(content)), False, {})
    if options:
        raise KhgameError(f"{source}: a save has its options already, so --option cannot be given")
    game = catalog.load(source)
    if game.result is not None:
        raise KhgameError(f"{source}: this game is over. Go back to an earlier position in the sandbox.")
    return Trial(game.rules.id, saves.dumps(game), True, {})


def run_game(trial: Trial, seed: int) -> tuple[Game | None, Played]:
    game, decisions = None, 0
    try:
        game = trial.start(seed)
        since = game.state.logged if trial.from_save else 0
        for _ in play_out(game, {seat: make_bot(name, seed, seat) for seat, name in trial.players.items()}):
            decisions += 1
        assert game.result is not None
        return game, Played(seed, decisions, game.result.winners, game.rules.digest(game.state, since))
    except Exception as error:  # one game's crash is counted, and must not lose the batch
        wreck = None
        with suppress(Exception):  # whatever broke the game may break its save too, and the seed still repeats it
            wreck = saves.dumps(game) if game else None
        return game, Played(seed, decisions, error=traceback.format_exception_only(error)[-1].strip(), wreck=wreck)


def play_seed(trials: Sequence[Trial], seed: int) -> list[Played]:
    """Each trial on one seed, so that a comparison that is cut short still has whole pairs."""
    return [run_game(trial, seed)[1] for trial in trials]
