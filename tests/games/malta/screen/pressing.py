"""A player who takes every proposal, and decides the rest as the captain would."""


def key_for(screen, fight_on=False):
    if screen.scene.panel:
        return "y"
    game, actions = screen.session.game, {item.action for item in screen.scene.prompt.listing.items}
    if screen.decision.kind in ("track", "next-hour"):
        if game.rules.policy.answer(game.state, screen.decision.ids, None)[0] == "end-week":
            return "n"
        if "yes" not in actions:
            return "1"
    return "g" if fight_on and "fight_on" in actions else "y" if "yes" in actions else "enter"
