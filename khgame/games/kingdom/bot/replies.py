"""Answers to decisions outside a plan: reactions, sieges, cards out of turn, mustering and ransom."""

from collections.abc import Callable, Sequence
from math import pow
from typing import Any

from attrs import evolve

from khgame.engine.steps import argument, verb
from khgame.games.kingdom.bot.estimates import CARD_DISCOUNT
from khgame.games.kingdom.bot.orders import next_change
from khgame.games.kingdom.bot.position import Evaluation
from khgame.games.kingdom.events.politics import Draw
from khgame.games.kingdom.pieces import Force, tally
from khgame.games.kingdom.rules import reactions
from khgame.games.kingdom.rules.activation import Response
from khgame.games.kingdom.rules.assault import Assault
from khgame.games.kingdom.rules.avoiding import avoid_modifiers
from khgame.games.kingdom.rules.battle import BattleCard, DelayBattle, Sortie, opponents
from khgame.games.kingdom.rules.chances import chance
from khgame.games.kingdom.rules.combat import battle_odds
from khgame.games.kingdom.rules.gather import best
from khgame.games.kingdom.rules.hands import Window
from khgame.games.kingdom.rules.interception import interceptors, usual_interceptors
from khgame.games.kingdom.rules.mustering import ANY_NUMBER, Muster, MusterAt, Site
from khgame.games.kingdom.rules.ransom import Ransom
from khgame.games.kingdom.rules.retreat import Retreat, retreat_routes
from khgame.games.kingdom.rules.siege import FortunesOfWar, SiegeAnswer
from khgame.games.kingdom.rules.stacks import command, find_leader, outside, pieces, room_inside
from khgame.games.kingdom.special.civil_war import BackRival
from khgame.games.kingdom.state import KingdomState


def intercept(state: KingdomState, step: reactions.Intercept, options: Sequence[str]) -> str:
    evaluation, march = Evaluation(state, step.seat), state.marching
    attackers = outside(state, march.side, march.space).plus(march.force, state.content.rank)
    mover, gains = evaluation.army(march.space, attackers), {"decline": 0.1}
    for origin, _, army in interceptors(state, march, step.tried):
        force = usual_interceptors(state, march, origin, army)
        own = evaluation.army(origin, outside(state, step.seat, march.space).plus(force, state.content.rank))
        wins, gain = evaluation.battle(mover, own, defence_plus=1) if mover.units else (0, -1)
        lapse = 1 if origin in state.sieges else wins
        stake = 0.4 * evaluation.estimates.prize[march.space] if state.holder.get(march.space) == step.seat else 0.2
        gains["intercept:" + army.leaders[0]] = (
            -gain + (1 - wins) * stake - _cost_of_leaving(evaluation, origin, own.strength) * lapse
        )
    return max(options, key=gains.__getitem__)


def _cost_of_leaving(evaluation: Evaluation, space: str, strength: int) -> float:
    """What is given up by leaving a space: a siege there, or its defence."""
    siege = evaluation.state.sieges.get(space)
    if siege is not None and siege.besieger == evaluation.side:
        return evaluation.estimates.prize[space] * CARD_DISCOUNT ** (1 + siege.resistance)
    return (
        0.5 * evaluation.estimates.prize[space] * min(strength / 8, 1)
        if evaluation.state.holder.get(space) == evaluation.side
        else 0
    )


def defend(state: KingdomState, step: reactions.Defend, options: Sequence[str]) -> str:
    evaluation, march = Evaluation(state, step.seat), state.marching
    if step.already_there is not None:
        return "stand"  # It intercepted in order to fight, and counted on these.
    space, force = march.space, outside(state, step.seat, march.space)
    mover, own = evaluation.army(space, march.force), evaluation.army(space, force)
    held, relief = _cost_of_leaving(evaluation, space, own.strength), int(space in state.sieges)

    def fight(plus: int) -> float:
        wins, gain = evaluation.battle(mover, own, relief, plus) if own.units else (1, 1)
        return -gain - wins * held / 2 + (1 - wins) * held / 4

    def worth(option: str) -> float:
        action, to = verb(option), argument(option)
        if action == "stand":
            return fight(0)
        if action == "withdraw":
            walls = evaluation.walls(space)
            trapped = 0.6 * pow(CARD_DISCOUNT, evaluation.siege_cards(mover, walls)) * own.steps * own.step_worth
            return -trapped - 0.6 * max(own.units - room_inside(state, space), 0) * own.step_worth
        escapes = chance(own.rating, avoid_modifiers(state, march, force, action == "shadow"))
        harries = 0.15 * own.units * mover.step_worth * (action == "shadow")
        after = harries - held - 0.5 * evaluation.danger(own, to) + 0.05 * (state.holder.get(to) == step.seat)
        return escapes * after + (1 - escapes) * fight(-1)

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
            return _cost_of_leaving(evaluation, space, own.strength) - 0.3 * own.steps * own.step_worth
        safety = (
            evaluation.guard(to, own.strength) + 0.1 * (state.holder.get(to) == step.seat) - evaluation.danger(own, to)
        )
        return safety - routes[to].passes * own.step_worth

    return max(options, key=worth)


def assault(state: KingdomState, step: Assault, options: Sequence[str]) -> str:
    evaluation, odds = Evaluation(state, step.seat), step.odds(state)
    army = evaluation.army(step.space, outside(state, step.seat, step.space))
    walls = evaluation.walls(step.space)
    # Holding the stronghold also frees the army for something else.
    walls.prize += 0.5
    waiting = evaluation.worth_of_siege(army, walls)
    repulsed = evaluation.worth_of_siege(army, evolve(walls, resistance=walls.resistance + 1))
    attrition = (
        min(odds.inflicts, walls.steps - 1) * (evaluation.point + 0.03 * walls.prize) - odds.suffers * army.step_worth
    )
    storming = odds.success * walls.prize + (1 - odds.success) * repulsed + attrition
    # Waiting only puts off the losses of an assault.
    return "assault" if storming > waiting - 0.6 * odds.suffers * army.step_worth else "wait"


def fortunes(state: KingdomState, step: FortunesOfWar, options: Sequence[str]) -> str:
    return "roll" if state.sieges[step.space].resistance else "skip"


def _card_window(state: KingdomState, step: Window, options: Sequence[str], stake: float) -> str:
    """Play a card that replaces itself for any stake, and one that does not only for a high one."""
    content = state.content

    def worth(option: str) -> float:
        if option == "pass":
            return 0
        card = content.cards[argument(option)]
        effects = content.siege_events[card.siege].effects if step.timing == "siege" else card.effects
        return stake - (0.15 if any(isinstance(effect, Draw) for effect in effects) else 1) - 0.02 * card.ops

    return max(options, key=worth)


def battle_card(state: KingdomState, step: BattleCard, options: Sequence[str]) -> str:
    weaker = min(tally(force.units).strength for force in opponents(state, step.battle(state)))
    return _card_window(state, step, options, weaker / 6)


def response(state: KingdomState, step: Response, options: Sequence[str]) -> str:
    return _card_window(state, step, options, tally(state.marching.force.units).strength / 14)


def siege_card(state: KingdomState, step: SiegeAnswer, options: Sequence[str]) -> str:
    space = step.place(state)
    return _card_window(
        state, step, options, 0.1 + state.content.worth[space] / (1 + state.sieges[space].resistance / 2)
    )


def sortie(state: KingdomState, step: Sortie, options: Sequence[str]) -> str:
    battle = step.battle(state)
    attackers, defenders = opponents(state, battle)
    joined = attackers.plus(pieces(state, step.seat, battle.space, inside=True), state.content.rank)
    alone, together = (battle_odds(state, battle, force, defenders).attacker_wins for force in (attackers, joined))
    return "join" if together > alone and together > 0.4 else "stay"


def delay(state: KingdomState, step: DelayBattle, options: Sequence[str]) -> str:
    return "delay" if battle_odds(state, step.battle, *opponents(state, step.battle)).attacker_wins < 0.9 else "fight"


def _best_muster(evaluation: Evaluation, space: str, site: Site, pool: Force) -> tuple[float, Force]:
    """The better of mustering an army here and mustering a garrison."""
    state = evaluation.state
    present = outside(state, evaluation.side, space)
    leaders = pool.leaders[: len(pool.leaders) if site == ANY_NUMBER else site.leader]
    choices = [Force(units=best(pool.units, min(site.units, 2)))]
    if leaders or site == ANY_NUMBER:
        choices.append(Force(leaders, best(pool.units, site.units + command(state, leaders))))
    before, found = evaluation.army(space, present), []
    for force in choices:
        both = present.plus(force, state.content.rank)
        value = evaluation.guard(space, tally(both.units).strength) - evaluation.guard(space, before.strength)
        if both.leaders:
            led = evaluation.led(space, both)
            value += evaluation.aim_value(led, evaluation.aims(led), space) + 0.01 * led.strength
            value -= (
                evaluation.aim_value(before, evaluation.aims(before), space) + 0.01 * before.strength
                if present.leaders
                else 0
            )
        # Units that the leaders could not command are best placed first.
        spare = len(pool.units) - len(force.units) >= command(state, pool.leaders)
        found.append(
            (value * (4 if spare and pool.leaders and not force.leaders else 1) + 0.001 * len(force.units), force)
        )
    return max(found, key=lambda each: each[0])


def muster(state: KingdomState, step: Muster, options: Sequence[str]) -> str:
    evaluation, pool, sites = Evaluation(state, step.seat), step.pool(state), step.sites(state)
    worth = {"muster:" + space: _best_muster(evaluation, space, site, pool)[0] for space, site in sites.items()}
    return max(worth, key=worth.__getitem__) if worth else "done"


def muster_at(state: KingdomState, step: MusterAt, options: Sequence[str]) -> str:
    _, force = _best_muster(Evaluation(state, step.seat), step.space, step.site, step.muster.pool(state))
    return next_change(step, options, Force(force.leaders, best(force.units, step.capacity(state, force.leaders))))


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
    "muster": muster,
    "muster-at": muster_at,
    "ransom": ransom,
    "back-rival": back_rival,
    "embassy": last,
    "offer-card": last,
}
