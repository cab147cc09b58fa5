"""Answers to decisions outside a plan: reactions, sieges, cards out of turn and ransom."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from khgame.engine.steps import argument, verb
from khgame.games.kingdom.bot import mustering
from khgame.games.kingdom.bot.cache import known_stakes
from khgame.games.kingdom.bot.cardplay import CardUses
from khgame.games.kingdom.bot.position import Evaluation
from khgame.games.kingdom.bot.survey import Army, cards_this_year
from khgame.games.kingdom.content.cards import Effect
from khgame.games.kingdom.content.terms import BOTH
from khgame.games.kingdom.events import walls
from khgame.games.kingdom.events.lasting import Forbid, Modify
from khgame.games.kingdom.events.politics import Draw
from khgame.games.kingdom.pieces import NOBODY, Force, tally
from khgame.games.kingdom.rules import reactions
from khgame.games.kingdom.rules.activation import Response
from khgame.games.kingdom.rules.assault import Assault
from khgame.games.kingdom.rules.avoiding import avoid_modifiers
from khgame.games.kingdom.rules.battle import BattleCard, DelayBattle, Sortie, opponents
from khgame.games.kingdom.rules.chances import chance
from khgame.games.kingdom.rules.combat import battle_odds
from khgame.games.kingdom.rules.hands import Window
from khgame.games.kingdom.rules.interception import interceptors, usual_interceptors
from khgame.games.kingdom.rules.ransom import Ransom
from khgame.games.kingdom.rules.retreat import Retreat, retreat_routes
from khgame.games.kingdom.rules.siege import FortunesOfWar, SiegeAnswer
from khgame.games.kingdom.rules.stacks import find_leader, outside, pieces, room_inside
from khgame.games.kingdom.special.card_rules import OfferCard
from khgame.games.kingdom.special.civil_war import BackRival
from khgame.games.kingdom.state import KingdomState

#: What an army loses by being shut up in a stronghold, as a share of its worth.
SHUT_IN = 0.12
#: What a card that is played out of turn, and not replaced, must be worth.
CARD_COST = 0.87
#: What an interception must gain; and the share of the losses of an assault that waiting only puts off.
WORTH_INTERCEPTING, PUT_OFF = 0.17, 0.4
#: The share of its worth that an army loses if the stronghold in which it shelters falls.
TAKEN_INSIDE = 0.45


def intercept(state: KingdomState, step: reactions.Intercept, options: Sequence[str]) -> str:
    evaluation, march = Evaluation(state, step.seat), state.marching
    attackers = outside(state, march.side, march.space).plus(march.force, state.content.rank)
    mover, gains = evaluation.army(march.space, attackers), {"decline": WORTH_INTERCEPTING}
    for origin, _, army in interceptors(state, march, step.tried):
        force = usual_interceptors(state, march, origin, army)
        own = evaluation.army(origin, outside(state, step.seat, march.space).plus(force, state.content.rank))
        wins, gain = evaluation.battle(mover, own, defence_plus=1) if mover.units else (0, -1)
        lapse = 1 if origin in state.sieges else wins
        stake = 0.2
        if state.holder.get(march.space) == step.seat:
            walls = evaluation.walls(march.space)
            stake += (
                0.7 * evaluation.stakes[march.space] * evaluation.taking(mover, walls, _enemy_cards(evaluation), True)
            )
        gains["intercept:" + army.leaders[0]] = (
            -gain + (1 - wins) * stake - _cost_of_leaving(evaluation, origin, force) * lapse
        )
    return max(options, key=gains.__getitem__)


def _enemy_cards(evaluation: Evaluation) -> int:
    return evaluation.enemy_this_year + evaluation.later


def _cost_of_leaving(evaluation: Evaluation, space: str, force: Force) -> float:
    """What is given up by leaving a space: a siege there, or its defence."""
    siege = evaluation.state.sieges.get(space)
    if siege is not None and siege.besieger == evaluation.side:
        falls = evaluation.taking(evaluation.army(space, force), evaluation.walls(space), evaluation.in_all)
        return evaluation.prize(space) * falls
    return evaluation.guard(space, force)


def _outcomes_at_walls(evaluation: Evaluation, mover: Army, own: Army) -> tuple[float, float]:
    """What is lost if the force gives up its space to the mover, and if it goes inside the stronghold there."""
    state, space, cards = evaluation.state, own.space, _enemy_cards(evaluation)
    if state.holder.get(space) not in (evaluation.side, BOTH):
        lost = _cost_of_leaving(evaluation, space, own.force)
        return lost, lost
    stake, near = evaluation.stakes[space], bool(own.force.leaders) and 2 * own.strength >= mover.strength
    returns = evaluation.battle(own, mover, attack_plus=1)[0] if near and evaluation.in_all else 0
    left = stake * evaluation.taking(mover, evaluation.manned(space, NOBODY), cards, near) * (1 - 0.5 * returns)
    walls, worth = evaluation.manned(space, own.force), own.steps * own.step_worth
    starved = max(walls.units - state.content.charts.starvation.units_fed, 0) * own.step_worth
    shut_in = SHUT_IN * worth * bool(own.force.leaders) + starved
    stake += 0.6 * evaluation.bounties.at_bay(own.force.leaders)
    return left, (stake + TAKEN_INSIDE * worth) * evaluation.taking(mover, walls, cards) + shut_in


def defend(state: KingdomState, step: reactions.Defend, options: Sequence[str]) -> str:
    evaluation, march = Evaluation(state, step.seat), state.marching
    if step.already_there is not None:
        return "stand"  # It intercepted in order to fight, and counted on these.
    space, force = march.space, outside(state, step.seat, march.space)
    mover, own = evaluation.army(space, march.force), evaluation.army(space, force)
    (left, inside), relief = _outcomes_at_walls(evaluation, mover, own), int(space in state.sieges)

    def fight(plus: int) -> float:
        wins, gain = evaluation.battle(mover, own, relief, plus) if own.units else (1, 1)
        return -gain - wins * max(left, (left + inside) / 2)

    def worth(option: str) -> float:
        action, to = verb(option), argument(option)
        if action == "stand":
            return fight(0)
        if action == "withdraw":
            return -inside - 0.6 * max(own.units - room_inside(state, space), 0) * own.step_worth
        escapes = chance(own.rating, avoid_modifiers(state, march, force, action == "shadow"))
        harries = 0.15 * own.units * mover.step_worth * (action == "shadow")
        after = harries - left - 0.3 * evaluation.danger(own, to) + 0.05 * (state.holder.get(to) == step.seat)
        return escapes * (after + 0.3 * evaluation.guard(to, force)) + (1 - escapes) * fight(-1)

    return max(options, key=worth)


def retreat(state: KingdomState, step: Retreat, options: Sequence[str]) -> str:
    evaluation, space = Evaluation(state, step.seat), step.battle.space
    own, routes = (
        evaluation.army(space, outside(state, step.seat, space)),
        retreat_routes(state, step.seat, step.battle),
    )

    def worth(option: str) -> float:
        to = argument(option)
        if not to:
            victor = evaluation.army(space, outside(state, evaluation.enemy, space))
            left, inside = _outcomes_at_walls(evaluation, victor, own)
            return left - inside
        safety = (
            0.5 * evaluation.guard(to, own.force)
            + 0.1 * (state.holder.get(to) == step.seat)
            - 0.5 * evaluation.danger(own, to)
        )
        return safety - routes[to].passes * own.step_worth

    return max(options, key=worth)


def assault(state: KingdomState, step: Assault, options: Sequence[str]) -> str:
    evaluation, odds = Evaluation(state, step.seat), step.odds(state)
    army = evaluation.army(step.space, outside(state, step.seat, step.space))
    walls = evaluation.walls(step.space)
    # Holding the stronghold also frees the army for something else.
    prize, siege, cards = (
        evaluation.prize(step.space) + 2 * evaluation.point,
        evaluation.siege(army, walls),
        evaluation.in_all,
    )
    if not cards:
        return "assault" if odds.success else "wait"
    later = prize * evaluation.security(army, step.space)
    waiting, repulsed = (later * siege.waiting(walls.resistance + more, cards) for more in (0, 1))
    attrition = min(odds.inflicts, walls.steps - 1) * (evaluation.point + 0.03 * prize) - odds.suffers * army.step_worth
    storming = odds.success * prize + (1 - odds.success) * repulsed + attrition
    return "assault" if storming > waiting - PUT_OFF * odds.suffers * army.step_worth else "wait"


def fortunes(state: KingdomState, step: FortunesOfWar, options: Sequence[str]) -> str:
    return "roll" if state.sieges[step.space].resistance else "skip"


def card_cost(state: KingdomState, side: str, option: str) -> float:
    """Roughly how much better than the least of cards is one that an option plays out of turn."""
    if verb(option) != "card":
        return 0
    card = state.content.cards[argument(option)]
    own_event = card.timing == "action" and card.side in (None, side)
    return 0.04 * card.ops + own_event * (
        0.4 if card.once or argument(option) in state.content.scenario.cards else 0.08
    )


def _card_window(
    state: KingdomState,
    step: Window,
    options: Sequence[str],
    stake: float,
    share: Callable[[Effect], float] | None = None,
) -> str:
    """Play a card that replaces itself for any stake, and one that does not only for a high one.

    `share` is how much of the stake an effect is worth. Without it, any card is worth it all.
    """
    content = state.content
    spare = len(state.hands[step.seat]) > cards_this_year(state, step.seat)
    cost = 0.15 if spare else CARD_COST

    def worth(option: str) -> float:
        if option == "pass":
            return 0
        card = content.cards[argument(option)]
        effects = content.siege_events[card.siege].effects if step.timing == "siege" else card.effects
        gain = stake * sum(map(share, effects)) if share else stake
        replaced = any(isinstance(effect, Draw) for effect in effects)
        return gain - (0.15 if replaced else cost) - card_cost(state, step.seat, option)

    return max((each for each in options if not step.is_for_people(state, each)), key=worth)


def battle_card(state: KingdomState, step: BattleCard, options: Sequence[str]) -> str:
    weaker = min(tally(force.units).strength for force in opponents(state, step.battle(state)))
    return _card_window(state, step, options, weaker / 6)


def response(state: KingdomState, step: Response, options: Sequence[str]) -> str:
    return _card_window(state, step, options, tally(state.marching.force.units).strength / 14)


def siege_card(state: KingdomState, step: SiegeAnswer, options: Sequence[str]) -> str:
    space = step.place(state)
    stake = 0.1 + known_stakes(state, step.seat)[space] / (1 + state.sieges[space].resistance / 2)
    return _card_window(state, step, options, stake, partial(_hindrance, state, space))


def _hindrance(state: KingdomState, space: str, effect: Effect) -> float:
    """How much of a siege's stake an answer saves. To stop an assault is nothing while none could be made."""
    works = state.sieges[space]
    column = state.content.charts.combat.column(tally(outside(state, works.besieger, space).units).strength)
    match effect:
        case walls.Resistance():
            return 0.7 * abs(effect.by)
        case walls.Tower():
            return works.tower
        case Forbid() | Modify():
            return 1.2 if column - works.resistance >= 0 else 0.1
        case Draw():
            return 0
    return 0.4


def sortie(state: KingdomState, step: Sortie, options: Sequence[str]) -> str:
    battle = step.battle(state)
    attackers, defenders = opponents(state, battle)
    joined = attackers.plus(pieces(state, step.seat, battle.space, inside=True), state.content.rank)
    alone, together = (battle_odds(state, battle, force, defenders).attacker_wins for force in (attackers, joined))
    return "join" if together > alone + 0.05 and together > 0.2 else "stay"


def delay(state: KingdomState, step: DelayBattle, options: Sequence[str]) -> str:
    return "delay" if battle_odds(state, step.battle, *opponents(state, step.battle)).attacker_wins < 0.9 else "fight"


def ransom(state: KingdomState, step: Ransom, options: Sequence[str]) -> str:
    def worth(option: str) -> float:
        leader = state.content.leaders.get(argument(option))
        return 8 if leader is None else 2 * leader.battle + leader.command - leader.strategy + 2

    return max(options, key=worth)


def back_rival(state: KingdomState, step: BackRival, options: Sequence[str]) -> str:
    """The one who holds the better stronghold."""

    def worth(option: str) -> int:
        found = find_leader(state, argument(option))
        return state.content.worth.get(found[1], 0) if found else 0

    return max(options, key=worth)


def offered_card(state: KingdomState, step: OfferCard, options: Sequence[str]) -> str:
    """Take it for its event, now or later in the year, or to keep a harmful one from the other side."""
    uses, card = CardUses(Evaluation(state, step.seat)), state.content.cards[step.card]
    worth = sum([uses.effect(effect).value for effect in card.effects if effect.possible(state, step.seat)])
    return "take" if abs(worth) > 0.1 or card.side == step.seat else "decline"


def initiative(state: KingdomState, step: object, options: Sequence[str]) -> str:
    """The first blow of a year, but the last word of the game."""
    return "second" if state.turn == state.content.scenario.turns else "first"


def last(state: KingdomState, step: object, options: Sequence[str]) -> str:
    return options[-1]


#: By the tag of the step. Any other takes the step's own suggestion, or else its first option.
REPLIES: dict[str, Callable[[KingdomState, Any, Sequence[str]], str]] = {
    "intercept": intercept,
    "defend": defend,
    "retreat": retreat,
    "assault": assault,
    "fortunes": fortunes,
    "battle-card": battle_card,
    "response-card": response,
    "siege-card": siege_card,
    "join-relief": sortie,
    "delay-battle": delay,
    "shift-garrison": mustering.shift_garrison,
    "strip-castle": mustering.strip_castle,
    "deploy-piece": mustering.deploy,
    "ransom": ransom,
    "back-rival": back_rival,
    "embassy": last,
    "first": initiative,
    "offer-card": offered_card,
}
