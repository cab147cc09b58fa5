"""The policy: a bot's answer to each kind of decision in a battle."""

from collections.abc import Sequence

from khgame.engine.policy import Policy
from khgame.engine.steps import Ask, argument, arguments, verb
from khgame.games.norman import words
from khgame.games.norman.bot import orders, strategy, tactics, values
from khgame.games.norman.bot.orders import Plan
from khgame.games.norman.rules import command, forecast, melee, shock, zones
from khgame.games.norman.rules.activation import ChooseActivation, Continue, Negate, Seize, continuation
from khgame.games.norman.rules.counters import SwayTroops
from khgame.games.norman.rules.declaring import Declare
from khgame.games.norman.rules.fire import Fire
from khgame.games.norman.rules.leaders import PlaceLeader
from khgame.games.norman.rules.moves import STAY, Face, MoveLeader, MoveUnit
from khgame.games.norman.rules.orders import GiveOrders
from khgame.games.norman.rules.results import EXIT
from khgame.games.norman.rules.steps import PASS
from khgame.games.norman.state import NormanState

#: What the next Activation must promise before a counter is spent on it.
_WORTH_A_COUNTER = 1.5
_PLANS = 4


class NormanPolicy(Policy[NormanState, Plan]):
    effort = 0.2

    def answer(self, state: NormanState, options: Sequence[str], plan: Plan | None) -> tuple[str, Plan | None]:
        step = state.stack[-1]
        assert isinstance(step, Ask)
        if isinstance(step, ChooseActivation | Continue):
            return self.alternatives(state, options)[0]
        if isinstance(step, Seize):
            return _seize(state, step, options), None
        if not isinstance(step, GiveOrders | MoveUnit | MoveLeader | Face | Declare):
            return _answer_without_plan(state, step, options), plan
        battle = state.active.battle
        if plan is None or plan.battle != battle:
            plan = Plan(battle, strategy.should_attack(state, battle))
        if isinstance(step, GiveOrders):
            return orders.next_order(state, options, plan)
        if isinstance(step, Declare):
            return orders.next_attack(state, options, plan.attacking), plan
        if isinstance(step, Face):
            planned = f"face:{plan.facing}"
            fits = planned in options and plan.hex == state.units[step.unit].hex
            return planned if fits else step.suggest(state, options), plan
        return next(each for each in (EXIT, f"to:{plan.hex}", STAY, options[0]) if each in options), plan

    def alternatives(self, state: NormanState, options: Sequence[str]) -> Sequence[tuple[str, Plan | None]]:
        """Each Battle, attacking and not."""
        step = state.stack[-1]
        if not isinstance(step, ChooseActivation | Continue):
            return ()
        ranked: list[tuple[float, str, Plan | None]] = []
        for option in options:
            order, battle = verb(option), argument(option)
            value = 0 if (option, type(step)) == (PASS, Continue) else strategy.option_value(state, step.seat, option)
            if order == "battle":
                value *= continuation(state, battle).chance if isinstance(step, Continue) else 1
                attacking = strategy.should_attack(state, battle)
                ranked += (
                    (value, option, Plan(battle, attacking)),
                    (value / 2 - 0.01, option, Plan(battle, not attacking)),
                )
            elif value >= 0 or option == options[0]:
                ranked.append((value, option, None))
        ranked.sort(key=lambda each: -each[0])
        # Dice swing a battle so far that a few plans tried often tell more than many tried seldom.
        return [each[1:] for each in ranked[: 1 if isinstance(step, Continue) else _PLANS]]

    def opens_plan(self, state: NormanState) -> bool:
        return isinstance(state.stack[-1], ChooseActivation | Continue)

    def score(self, state: NormanState, seat: str) -> float:
        return strategy.score(state, seat)


def _seize(state: NormanState, step: Seize, options: Sequence[str]) -> str:
    """Worth it when the enemy is likely to continue, and there is something to do with the turn."""
    best, most = PASS, 0.0
    danger = continuation(state, step.against).chance
    for option in options[1:]:
        counter, battle = arguments(option)
        chance = words.chance(state.content.charts.counters[counter].succeeds)
        gain = strategy.activation_gain(state, battle)
        if gain >= _WORTH_A_COUNTER and (edge := (chance + danger - 1) * gain) > most + 0.01:
            best, most = option, edge
    return best


def _sway_troops(state: NormanState, step: SwayTroops, options: Sequence[str]) -> str:
    def value(option: str) -> float:
        if option == PASS:
            return 0.5
        _, id = arguments(option)
        unit, seat = state.units[id], state.content.seat_of[id]
        if seat == step.seat:
            return 1 if unit.status == "retired" else 0.9 * zones.near_enemy(state, seat, unit.hex)
        beside = zones.enemies_in(state, seat, state.content.field.grid.beside[unit.hex])
        return 0.4 * sum(state.content.pieces[each].battle == state.active.battle for each in beside)

    return max(options, key=value)


def _answer_without_plan(state: NormanState, step: Ask[NormanState], options: Sequence[str]) -> str:
    if isinstance(step, Fire):
        return max(options[:-1], key=lambda option: values.of_shot(state, step.unit, argument(option)))
    if isinstance(step, SwayTroops):
        return _sway_troops(state, step, options)
    if isinstance(step, Negate):
        return options[-1]
    if isinstance(step, shock.RetreatBeforeCombat):
        attackers = [melee.attacker(state, each, step.unit) for each in melee.against(shock.standing(state), step.unit)]
        harm = values.expected_value(forecast.after_hazards(state, attackers, step.unit))
        return options[-1] if harm > values.DISORDER / 2 else PASS
    if isinstance(step, melee.Advance) and PASS in options:
        around = zones.enemies_in(state, step.seat, state.content.field.grid.beside[step.hex])
        return options[0] if len(around) < 2 and step.seat == state.content.scenario.timed else PASS
    if isinstance(step, PlaceLeader):
        gaps = tactics.enemy_distances(state, step.seat)
        hexes = {option: state.units[argument(option)].hex for option in options}
        return max(
            options,
            key=lambda each: (len(command.commanded_from(state, step.battle, hexes[each])), gaps.get(hexes[each], 0)),
        )
    return step.suggest(state, options) or options[0]
