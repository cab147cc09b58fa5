"""That a card's modifier reaches the roll that it names, and that its prohibition takes the option away."""

from khgame.engine.log import total
from khgame.games.kingdom.content.terms import ENEMY
from khgame.games.kingdom.entries import Attrited, Fought, Lost, Pursued
from khgame.games.kingdom.pieces import tally
from tests.games.kingdom.build import activate, asked, logged, offers, options, play, rolls, uses
from tests.games.kingdom.events.trial import MARCH, POST, ROAD, go_on

#: Faces that read the edge rows of the Combat Table, whatever the modifiers.
BEST, WORST = 20, -20

NAMES = {
    "assault": "assault roll",
    "avoid": "avoid battle",
    "battle": "battle roll",
    "embassy": "diplomacy roll",
    "forage": "foraging value",
    "intercept": "interception",
    "movement": "movement",
    "pursuit": "pursuit roll",
    "starvation": "starvation",
    "surrender": "surrender",
}
LASTS = {"round": "rest of this round", "next-round": "end of the next round", "year": "rest of the year"}


def sides(trial, effect):
    return [trial.side, trial.enemy] if effect.whom == "both" else [trial.whose(effect.whom)]


def on_the_march(trial):
    game = go_on(trial.play(), "march target")
    if asked(game) == "target":
        play(game, "target:" + trial.commanders[trial.mover])
    return go_on(game, "march")


def at_the_post(trial):
    game = go_on(play(on_the_march(trial), "march:" + ROAD), "march")
    return play(game, "march:" + POST)


def battle_won_by(trial, side):
    dice = [BEST, WORST] if side == trial.mover else [WORST, BEST]
    game = trial.play(dice=dice) if trial.timing == "battle" else play(at_the_post(trial), "stand")
    return go_on(game, "card")


def _stance(trial, side, game):
    return logged(game, Fought)[-1].stances[side != (trial.besieger or trial.mover)]


def _own_share(trial, modifiers):
    return total(tuple(each for each in modifiers if each[0] == trial.name))


def _column(trial, side):
    game = battle_won_by(trial, side)
    stance = _stance(trial, side, game)
    return stance.column - game.content.charts.combat.column(stance.strength)


def _protection(trial, side):
    game = battle_won_by(trial, ENEMY[side])
    result = _stance(trial, ENEMY[side], game).result(game.content.charts.combat, BEST)
    return result - sum(each.steps for each in logged(game, Lost) if (each.side, each.cause) == (side, "battle"))


def _movement(trial, side):
    game = on_the_march(trial)
    assert game.state.march.side == side
    return game.view().position.march.movement_left - tally(game.state.march.force.units).movement


def _forage(trial, side):
    game = go_on(play(on_the_march(trial), "march:" + ROAD), "march")
    assert game.state.march.side == side
    return game.view().position.march.forage - max(len(game.state.march.force.units) - 4, 0)


def _rolled(trial, side, game, what):
    assert rolls(game, what)[-1].side == side
    return _own_share(trial, rolls(game, what)[-1].modifiers)


def _intercept(trial, side):
    game = play(on_the_march(trial), "march:" + ROAD, "intercept:" + trial.commanders[side], "go")
    return _rolled(trial, side, game, "Interception")


def _starvation(trial, side):
    hunger = logged(go_on(trial.play(), "card"), Attrited)[-1]
    assert (hunger.side, hunger.cause) == (side, "starvation")
    return _own_share(trial, hunger.parts)


#: How much the card really changes each number for a side.
MEASURES = {
    "assault": lambda trial, side: _own_share(
        trial, _stance(trial, side, play(go_on(trial.play(), "assault"), "assault")).modifiers
    ),
    "avoid": lambda trial, side: _rolled(trial, side, play(at_the_post(trial), "avoid:deir-ez-zor"), "Avoiding battle"),
    "battle": lambda trial, side: _own_share(trial, _stance(trial, side, battle_won_by(trial, side)).modifiers),
    "column": _column,
    "embassy": lambda trial, side: _rolled(trial, side, go_on(trial.play(), "card"), "Diplomacy"),
    "forage": _forage,
    "intercept": _intercept,
    "movement": _movement,
    "protection": _protection,
    "pursuit": lambda trial, side: _own_share(trial, logged(battle_won_by(trial, side), Pursued)[0].stance.modifiers),
    "starvation": _starvation,
    "surrender": lambda trial, side: _rolled(
        trial, side, play(on_the_march(trial), "march:aleppo", "summon"), "Call for surrender"
    ),
}


def _lasts(trial, effect):
    """What outlives the action is still in effect after it; nothing else is."""
    left = [bonus for bonus in go_on(trial.play(), "card").state.bonuses if bonus.kind == effect.what]
    expected = [(side, effect.until) for side in sides(trial, effect)] if effect.until in LASTS else []
    assert [(bonus.side, bonus.until) for bonus in left] == expected
    trial.says(LASTS.get(effect.until, ""))


def modify(trial, effect):
    for side in sides(trial, effect):
        assert MEASURES[effect.what](trial, side) == effect.by
    _lasts(trial, effect)
    whose = {"own": "your", "enemy": "the enemy's", "both": "each side's"}[effect.whom]
    if effect.what == "column":
        trial.says(f"{whose} Combat Table column {abs(effect.by)} to the {'right' if effect.by > 0 else 'left'}")
    elif effect.what == "protection":
        trial.says(f"{whose} losses", f"by {effect.by} step")
    else:
        trial.says(f"{effect.by:+} to {whose}", NAMES[effect.what])


def _may_attack(trial, side):
    game = go_on(trial.play(), "card")
    if side == trial.side:
        play(game, "pass")
    go_on(play(activate(game, trial.commanders[side]), "march:" + ROAD), "march")
    return offers(game, "march:" + (POST if side == trial.mover else MARCH))


def _may_sail(trial, side):
    game = go_on(trial.play(), "card")
    assert game.decision.seat == side
    return bool(uses(game, verb="sail"))


#: Whether a side can still do each thing once the card is played.
ABILITIES = {
    "assaulting": lambda trial, side: asked(go_on(trial.play(), "assault card")) == "assault",
    "attacking": _may_attack,
    "avoiding": lambda trial, side: bool(options(at_the_post(trial), "avoid")),
    "intercepting": lambda trial, side: asked(play(on_the_march(trial), "march:" + ROAD)) == "intercept",
    "pursuing": lambda trial, side: bool(logged(battle_won_by(trial, side), Pursued)),
    "sailing": _may_sail,
}
ACTS = {
    "assaulting": "assault",
    "attacking": "enter an enemy's",
    "avoiding": "avoid battle",
    "intercepting": "intercept",
    "pursuing": "pursue",
    "sailing": "sail",
}


def forbid(trial, effect):
    for side in sides(trial, effect):
        assert not ABILITIES[effect.what](trial, side)
        assert ABILITIES[effect.what](trial.without(effect), side)
    _lasts(trial, effect)
    who = {"own": "You may not", "enemy": "The enemy may not", "both": "Neither side may"}[effect.whom]
    trial.says(f"{who} {ACTS[effect.what]}")
