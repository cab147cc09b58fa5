"""Late starts: edits that bring on the late game, which random play would seldom reach.

Each is found from a scenario's own rules and cards, so a user's scenario gets them too.
"""

from collections.abc import Callable, Mapping
from functools import partial

from khgame.engine.game import Game
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.terms import CHRISTIAN, MUSLIM
from khgame.games.kingdom.events.leaders import retire
from khgame.games.kingdom.events.revolution import Revolution
from khgame.games.kingdom.pieces import without
from khgame.games.kingdom.rules import hands, victory
from khgame.games.kingdom.rules.steps import CallHook
from khgame.games.kingdom.special.arrivals import Crusade
from khgame.games.kingdom.special.civil_war import BackRival, CivilWar, backer
from khgame.games.kingdom.state import KingdomState

#: Called before each decision. It edits the game when its moment comes.
LateStart = Callable[[Game], None]


def late_starts(content: Content) -> Mapping[str, LateStart]:
    found: dict[str, LateStart] = {}
    for rule in content.special:
        if isinstance(rule, Crusade):
            found["crusade"] = partial(_crusade, rule)
        elif isinstance(rule, CivilWar):
            found["civil-war-over"] = partial(_civil_war_over, rule)
    for id, card in content.cards.items():
        if any(isinstance(effect, Revolution) for effect in card.effects):
            found["revolution"] = partial(_revolution, id)
    return found


def _between_cards(game: Game) -> bool:
    return game.decision is not None and game.decision.kind == "card"


def _crusade(rule: Crusade, game: Game) -> None:
    """Keep the Muslim just over the mark until the Crusade has come."""
    state: KingdomState = game.state
    short = 2 * rule.muslim_vp - state.half_vp[MUSLIM]
    if state.turn < rule.turn and short > 0:
        game.edit(lambda state: victory.award(state, MUSLIM, short, "a head start"))


def _civil_war_over(rule: CivilWar, game: Game) -> None:
    def end_it(state: KingdomState) -> None:
        if backer(state, rule.rivals[0]) is None:
            BackRival(CHRISTIAN, rule.rivals).answer(state, "back:" + rule.rivals[0])
        retire(state, rule.rivals[state.pick(2)], "dies")
        state.push(CallHook("action_ends"))

    if _between_cards(game) and game.state.turn >= 2 and rule.power in game.state.divided:
        game.edit(end_it)


def _revolution(id: str, game: Game) -> None:
    def fire(state: KingdomState) -> None:
        state.deck, state.removed = without(state.deck, (id,)), (*state.removed, id)
        card = state.content.cards[id]
        hands.resolve(state, CHRISTIAN, card.name, card.effects)

    if _between_cards(game) and id in game.state.deck:
        game.edit(fire)
