"""Describes the game that a batch plays, in a form that any machine can be sent, and plays one seed of it."""

import json
import traceback
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from attrs import Factory

from khgame import catalog
from khgame.bots import Bot, make_bot
from khgame.bots.own import BotFile, OwnBot, own_seed
from khgame.bots.seat import BotError
from khgame.engine.dice import make_key
from khgame.engine.errors import KhgameError
from khgame.engine.frozen import frozen
from khgame.engine.game import Game
from khgame.engine.loading.source import Change
from khgame.engine.record.history import compact
from khgame.engine.result import Result
from khgame.engine.ruleset import AnyRuleset
from khgame.engine.saving import saves
from khgame.engine.state import State
from khgame.engine.stats import GameStats
from khgame.lab.batch import play_out

#: How many can be played on the same seeds.
MOST_SPECS = 12


@frozen
class GameSpec:
    """It names no file but a user's own bots, so a worker needs no shared disk."""

    game: str
    #: A scenario's content or, `from_save`, a whole save.
    text: str
    from_save: bool
    #: The bot in each seat.
    players: Mapping[str, str]
    #: Those of them that are the user's own, by name.
    own: Mapping[str, BotFile] = Factory(dict)

    def bot(self, seat: str, seed: int) -> Bot:
        name = self.players[seat]
        return OwnBot(self.own[name], own_seed(seed, seat)) if name in self.own else make_bot(name, seed, seat)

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
class GameOutcome:
    seed: int
    decisions: int
    #: Both are None if the game crashed.
    result: Result | None = None
    stats: GameStats | None = None
    error: str | None = None
    #: The save of a crashed game, up to its last sound decision.
    crash_save: str | None = None
    #: The seat of the user's own bot, if the error was that bot's.
    failed_seat: str | None = None


@lru_cache(maxsize=MOST_SPECS)
def _opened(game: str, text: str, from_save: bool) -> Any:
    rules = catalog.RULESETS[game]
    if from_save:
        return saves.loads(text, catalog.RULESETS)
    return rules.converter.structure(json.loads(text), rules.content_type)


def open_spec(source: str, options: Mapping[str, object], changes: Sequence[Change] = ()) -> GameSpec:
    """A scenario or a save, with nobody yet seated."""
    if not catalog.is_save(source):
        rules, content = catalog.open_scenario(source, options, changes)
        return GameSpec(rules.id, compact(rules.converter.unstructure(content)), False, {})
    if changes:
        raise KhgameError(f"{source}: only a scenario's keys can be changed, and this is a save")
    if options:
        raise KhgameError(f"{source}: a save has its options already, so --option cannot be given")
    game = catalog.load(source)
    if game.result is not None:
        raise KhgameError(f"{source}: this game is over. Go back to an earlier position in the sandbox.")
    return GameSpec(game.rules.id, saves.dumps(game), True, {})


def run_game(spec: GameSpec, seed: int) -> tuple[Game | None, GameOutcome]:
    game, decisions = None, 0
    try:
        game = spec.start(seed)
        since = game.state.logged if spec.from_save else 0
        for _ in play_out(game, {seat: spec.bot(seat, seed) for seat in spec.players}):
            decisions += 1
        assert game.result is not None
        return game, GameOutcome(seed, decisions, game.result, game.rules.digest(game.state, since))
    except Exception as error:  # one game's crash is counted, and must not lose the batch
        crash_save = None
        with suppress(Exception):  # whatever broke the game may break its save too, and the seed still repeats it
            crash_save = saves.dumps(game) if game else None
        if isinstance(error, BotError):
            return game, GameOutcome(seed, decisions, error=str(error), crash_save=crash_save, failed_seat=error.seat)
        message = traceback.format_exception_only(error)[-1].strip()
        return game, GameOutcome(seed, decisions, error=message, crash_save=crash_save)


def play_seed(specs: Sequence[GameSpec], seed: int) -> list[GameOutcome]:
    """Each spec on one seed, so that a comparison that is cut short still has whole pairs."""
    return [run_game(spec, seed)[1] for spec in specs]
