"""New games that come of an old one, which they leave whole."""

from collections.abc import Mapping

from khgame.engine.dice import make_key
from khgame.engine.errors import IllegalChoice
from khgame.engine.game import Game, opening_settings
from khgame.engine.log import Remark
from khgame.engine.record.history import Move
from khgame.engine.record.replay import Replay


def branch(replay: Replay, index: int, known: tuple[str, ...]) -> Game:
    """The game from a position on, with new dice. `known` are the seats whose secrets its player may see.

    Unless that is every seat, the others' secrets are dealt afresh and the record is left behind, since it holds them.
    """
    game = replay.game_at(index)
    if game.result is not None:
        raise IllegalChoice("The game is over here. Go back to play on.")
    whole = known == replay.seats
    state = (game if whole else game.resample(next(iter(known), None))).state.clone()
    state.key, state.drawn, state.script = make_key(None), 0, ()
    secrets = "" if whole else ", and what was hidden is dealt afresh"
    state.record(Remark(f"Play goes on from an earlier game. The dice are new{secrets}.", kind="branch"))
    branched = Game(game.rules, state, Move(game.last_move if whole else None, None, None, state))
    branched.settings = opening_settings(game.rules)
    return branched


def rotated(players: Mapping[str, object]) -> dict[str, str]:
    """For each seat, the seat whose player takes it in a rematch."""
    seats = list(players)
    return {seat: seats[at - 1] for at, seat in enumerate(seats)}


def can_rematch(game: Game) -> bool:
    """A campaign's game is one of a chain, and has no second."""
    return game.result is not None and not game.rules.campaign_standing(game.state)


def rematch(game: Game) -> Game:
    """The same scenario, options and errata, with each player in the next seat."""
    if not can_rematch(game):
        raise IllegalChoice("Only a finished game that is no part of a campaign can have a rematch.")
    again = Game.start(game.rules, game.content)
    again.players = {seat: game.players[old] for seat, old in rotated(game.players).items()}
    return again
