"""A late start with the armies in contact, which random play seldom reaches."""

from khgame.engine.game import Game


def join_battle(game: Game) -> None:
    """The bots' policy plays both sides until the first unit is disordered."""
    if "joined" in game.state.notes:
        return
    plan = None
    while (decision := game.decision) and not any(map(game.state.shaken, game.state.units)):
        choice, plan = game.rules.policy.answer(game.state, decision.ids, plan)
        game.choose(choice)
    if game.result is None:
        game.edit(lambda state: setattr(state, "notes", state.notes | {"joined"}))
