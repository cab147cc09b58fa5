"""How far a save may be behind the screen."""

import asyncio

import khgame
from khgame.engine.record.history import moves
from khgame.match.match import Match
from tests.playing import at_first_card


def test_no_frame_is_painted_until_what_standing_orders_chose_is_saved(tmp_path, monkeypatch):
    game = at_first_card()
    match, made = Match(game, tmp_path / "game.json"), len(moves(game.last_move))
    # No save begins unless it is waited for, and the two questions after a person's answer themselves.
    match.autosave.schedule = lambda start: None
    orders = iter([True, True])
    monkeypatch.setattr(match, "automatic", lambda _, decision: next(orders, None) and decision.ids[0])

    async def play():
        match.choose(game.decision.seat, game.decision.ids[0])
        match.autosave.keep_up()
        assert len(moves(khgame.load(match.autosave.path).last_move)) == made + 3
        match.close()

    asyncio.run(play())
