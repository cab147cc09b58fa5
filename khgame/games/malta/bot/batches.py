"""A batch: the ordinary choices that carry an intent through a pulse. The screen proposes them, and bots play them."""

from collections.abc import Mapping, Sequence

from khgame.engine.frozen import evolve
from khgame.engine.steps import Ask, argument, arguments
from khgame.games.malta.bot import aiming, artillery, assault, garrisoning, manning, strategy, works
from khgame.games.malta.bot.intent import NO_STORM, Intent
from khgame.games.malta.content.terms import CHRISTIAN
from khgame.games.malta.rules import camp, engineers, fire, garrisons, sequence, shock, storm
from khgame.games.malta.rules.moves import Move
from khgame.games.malta.rules.steps import DONE, STAY, Pulse, SendUnit
from khgame.games.malta.state import MaltaState
from khgame.games.malta.words import WEEK
from khgame.hexes.grid import Hex


def orders(state: MaltaState, step: object, intent: Intent) -> Mapping[str, Hex]:
    """Where each unit goes, or what it attacks, in the order in which they act."""
    if isinstance(step, Move):
        if step.seat == CHRISTIAN:
            return manning.moves(state, strategy.stance(state, intent))
        return assault.moves(state, strategy.targets(state, intent))
    if isinstance(step, storm.Prepare):
        return assault.placings(state, strategy.targets(state, intent))
    if isinstance(step, shock.Declare):
        return aiming.declarations(state, step.seat)
    if isinstance(step, camp.SiteGuns):
        return artillery.sitings(state, strategy.guns_against(state, intent), intent.kept)
    if isinstance(step, garrisons.Redeploy):
        capped = {*strategy.front(state), *intent.garrisons}
        return garrisoning.redeployment(state, strategy.garrisons(state, intent), capped)
    if isinstance(step, garrisons.Land):
        return garrisoning.landings(state)
    assert isinstance(step, fire.Shooting)
    return targets(state, step.options(state), intent)


def targets(state: MaltaState, options: Sequence[str], intent: Intent) -> dict[str, Hex]:
    """The best target of each unit that can fire, as things stand."""
    aims = artillery.aims(state, [intent.aim] if intent.aim else ()) if state.hour is None else {}
    best: dict[str, tuple[float, Hex]] = {}
    for option in options:
        if option != DONE:
            attack = fire.attack_of(state, option)
            worth = artillery.bombard_worth(state, attack, aims, intent.at_men) if aims else aiming.worth(state, attack)
            best[attack.units[0]] = max(best.get(attack.units[0], (-1, "")), (worth, attack.hex))
    return {id: hex for id, (_, hex) in best.items()}


def _next_shot(state: MaltaState, options: Sequence[str], intent: Intent) -> str:
    """Each unit aims when its turn comes, at what the others have left."""
    first = options[options[0] == DONE]
    unit = first[: first.rindex(":") + 1]
    own = [option for option in options if option.startswith(unit)]
    return first if len(own) == 1 else unit + targets(state, own, intent)[arguments(first)[0]]


def _with_orders(state: MaltaState, step: object, intent: Intent) -> Intent:
    pulse = state.week, state.stormed, step
    return intent if intent.pulse == pulse else evolve(intent, orders=orders(state, step, intent), pulse=pulse)


def _next_unit(state: MaltaState, options: Sequence[str], intent: Intent) -> str:
    ordered = ("unit:" + id for id in intent.orders)
    if planned := next((option for option in ordered if option in options), DONE if DONE in options else None):
        return planned
    strays = ("unit:" + id for id, _ in garrisons.outside(state))
    return next((option for option in strays if option in options), options[0])


def next_choice(state: MaltaState, options: Sequence[str], intent: Intent) -> tuple[str, Intent]:
    """It answers any decision. The intent comes back with the orders for the rest of the pulse."""
    step = state.stack[-1]
    assert isinstance(step, Ask)
    if isinstance(step, fire.Shooting):
        return _next_shot(state, options, intent), intent
    if isinstance(step, SendUnit):
        if step.unit not in intent.orders:
            intent = _as_if_unpicked(state, step, intent)
        planned = f"to:{intent.orders.get(step.unit)}"
        return planned if planned in options else STAY if STAY in options else options[0], intent
    if isinstance(step, Pulse):
        intent = _with_orders(state, step, intent)
        return _next_unit(state, options, intent), intent
    if isinstance(step, shock.Declare):
        intent = _with_orders(state, step, intent)
        planned_attacks = (f"attack:{id}:{hex}" for id, hex in intent.orders.items())
        return next((option for option in planned_attacks if option in options), options[0]), intent
    return _single_choice(state, step, options, intent), intent


def _as_if_unpicked(state: MaltaState, step: SendUnit, intent: Intent) -> Intent:
    """For a unit that the player picked, or that was the only one. Its pulse lies under it on the stack."""
    return evolve(intent, orders=orders(state, state.stack[-2], intent), pulse=None)


def _single_choice(state: MaltaState, step: Ask[MaltaState], options: Sequence[str], intent: Intent) -> str:
    match step:
        case shock.Resolve():
            return max(options, key=lambda each: aiming.worth(state, shock.attack_on(state, step.seat, argument(each))))
        case sequence.NextHour():
            going_on = strategy.goes_on(state, intent) and state.hour != WEEK - 1
            return sequence.GO_ON if going_on else sequence.END_WEEK
        case sequence.Track():
            return sequence.END_WEEK if strategy.start(state, intent) == NO_STORM else sequence.STORM
        case sequence.ChooseHour():
            return options[max(strategy.start(state, intent), 0)]
        case engineers.Repair():
            return works.repair(state, options)
        case engineers.PlaceObstacles():
            return works.obstacle(state, options)
        case engineers.Dig():
            return works.dig(state, options, intent.targets)
        case engineers.Mining():
            return works.mine(state, options, intent.targets)
    return step.suggest(state, options) or options[0]
