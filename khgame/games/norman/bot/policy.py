"""The policy: a bot's answer to each kind of decision in a battle."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random

from khgame.engine.log import Entry, newest
from khgame.engine.policy import Alternative, Policy
from khgame.engine.steps import Ask, argument
from khgame.games.norman.bot import (
    choices,
    counters,
    declaring,
    deploying,
    escape,
    ground,
    leading,
    orders,
    placing,
    scoring,
    strategy,
)
from khgame.games.norman.bot.fights import Blow
from khgame.games.norman.bot.orders import Orders, Plan
from khgame.games.norman.bot.recall import position_memo
from khgame.games.norman.bot.survey import Survey
from khgame.games.norman.bot.weights import Weights, fitted
from khgame.games.norman.content.charts import FACES
from khgame.games.norman.entries import Activated
from khgame.games.norman.rules import charges, fire, flight, melee, shock, zones
from khgame.games.norman.rules.activation import ChooseActivation, Continue, Negate, Seize
from khgame.games.norman.rules.counters import SwayTroops
from khgame.games.norman.rules.declaring import Declare
from khgame.games.norman.rules.fire import Fire
from khgame.games.norman.rules.leaders import PlaceLeader
from khgame.games.norman.rules.moves import STAY, Face, MoveLeader, MoveUnit
from khgame.games.norman.rules.orders import GiveOrders
from khgame.games.norman.rules.rally import UseStandard
from khgame.games.norman.rules.results import EXIT, Retreat
from khgame.games.norman.rules.setup import Deploy, PlantStandard, PostLeader
from khgame.games.norman.rules.steps import DONE, PASS
from khgame.games.norman.state import NormanState

#: How often a beginner stops giving orders, each time that it has brought a unit up to attack.
_PIECEMEAL = 0.5
#: The answers to these take longest, and depend on no hand.
_SLOW = GiveOrders, Declare, ChooseActivation, Continue
_IN_A_FIGHT = shock.ChooseFight, shock.RetreatBeforeCombat, melee.Advance, Retreat
#: Each kind of decision has effort in about the measure that a search was found to gain by it.
_ATTACKS_EFFORT, _FIGHT_EFFORT = 1.25, 0.005
_EFFORTS: dict[type, float] = {
    GiveOrders: 0.4,
    ChooseActivation: 0.45,
    Seize: 0.22,
    Continue: 0.18,
    SwayTroops: 0.12,
    shock.RetreatBeforeCombat: 0.04,
    Retreat: 0.04,
    melee.Advance: 0.02,
}
#: An Activation has its full effort while the battle is this open, and never less than this share of it.
_OPEN, _LEAST_EFFORT = 0.7, 0.25
#: With more units than this on the field, each simulated decision is slower, and so there are fewer.
_USUAL_UNITS = 45


class NormanPolicy(Policy[NormanState, Plan]):
    die = FACES
    horizons = 0, 1, 2
    scatter = 0.5

    def __init__(self, weights: Weights | None = None) -> None:
        self._weights = weights

    def _survey(self, state: NormanState, seat: str, plan: Plan | None = None) -> Survey:
        own = plan and state.activation and plan.battle == state.activation.battle and plan.weights
        return Survey(state, seat, own or self._weights or fitted())

    def answer(self, state: NormanState, options: Sequence[str], plan: Plan | None) -> tuple[str, Plan | None]:
        """In a search, a slow answer is worked out only once."""
        step = state.stack[-1]
        if state.trial is None or not isinstance(step, _SLOW):
            return self._answer(state, options, plan)
        answers = position_memo(state).setdefault((self, step, *options), [])
        for known, activation, answer in answers:
            if known is plan and activation == state.activation:
                return answer  # type: ignore[no-any-return]
        answers.append((plan, state.activation, answer := self._answer(state, options, plan)))
        return answer

    def _answer(self, state: NormanState, options: Sequence[str], plan: Plan | None) -> tuple[str, Plan | None]:
        step = state.stack[-1]
        assert isinstance(step, Ask)
        if isinstance(step, ChooseActivation | Continue):
            survey = self._survey(state, step.seat)
            _, option = strategy.ranked(survey, options, isinstance(step, ChooseActivation))[0]
            return option, None
        if isinstance(step, MoveUnit | MoveLeader | Face):
            return _carry_out(state, step, options, plan), plan
        if len(options) == 1:
            return options[0], plan
        if isinstance(step, Fire) and plan and step.unit in plan.placed[-1:] and f"at:{plan.target}" in options:
            return f"at:{plan.target}", plan
        if isinstance(step, shock.ChooseFight):
            return declaring.next_fight(state, options), plan
        if isinstance(step, Seize):
            return counters.seize(self._survey(state, step.seat), step.against, options), None
        if not isinstance(step, GiveOrders | Declare):
            return _answer_without_plan(self._survey(state, step.seat, plan), step, options), plan
        survey, plan = self.resumed(state, step, plan)
        if isinstance(step, Declare):
            return orders.next_attack(survey, options, plan)
        giving = Orders(survey, options, plan)
        return giving.next(), giving.plan

    def resumed(self, state: NormanState, step: GiveOrders | Declare, plan: Plan | None) -> tuple[Survey, Plan]:
        """The plan for the active Battle, which is a new one if `plan` is left over from before."""
        battle = state.active.battle
        if plan is None or plan.battle != battle or (isinstance(step, GiveOrders) and plan.is_spent(state)):
            survey = self._survey(state, step.seat)
            return survey, Plan(battle, strategy.should_press(survey, battle))
        return self._survey(state, step.seat, plan), plan

    def alternatives(
        self, state: NormanState, options: Sequence[str], plan: Plan | None = None
    ) -> Sequence[Alternative[Plan]]:
        step = state.stack[-1]
        if isinstance(step, ChooseActivation | Continue):
            return choices.activations(self._survey(state, step.seat), options, isinstance(step, ChooseActivation))
        if isinstance(step, Seize) and len(options) > 1:
            return choices.seizures(self._survey(state, step.seat), step.against, options)
        if isinstance(step, SwayTroops):
            return choices.sways(self._survey(state, step.seat), options)
        if isinstance(step, _IN_A_FIGHT):
            return choices.beside(self.answer(state, options, plan)[0], options)
        if not isinstance(step, GiveOrders):
            return ()
        survey, plan = self.resumed(state, step, plan)
        return choices.orders(survey, options, plan) if plan.stage < orders.WITHDRAWING else ()

    def varies(self, state: NormanState) -> bool:
        return isinstance(state.stack[-1], GiveOrders)

    def variations(
        self, state: NormanState, options: Sequence[str], plan: Plan | None, random: Random, best: Alternative[Plan]
    ) -> Sequence[Alternative[Plan]]:
        step = state.stack[-1]
        assert isinstance(step, GiveOrders) and best.plan
        _, plan = self.resumed(state, step, plan)
        return choices.variations(self._survey(state, step.seat, best.plan), options, plan, best.plan, random)

    def slip(
        self, state: NormanState, options: Sequence[str], plan: Plan | None, random: Random
    ) -> tuple[str, Plan | None] | None:
        """A beginner also attacks piecemeal, and leaves the rest of the Battle where it stands."""
        step = state.stack[-1]
        if isinstance(step, GiveOrders):
            _, plan = self.resumed(state, step, plan)
            if plan.posted and random.random() < _PIECEMEAL:
                return DONE, plan
        return super().slip(state, options, None if self.opens_plan(state) else plan, random)

    def opens_plan(self, state: NormanState) -> bool:
        return isinstance(state.stack[-1], ChooseActivation | Continue)

    def horizon(self, state: NormanState, level: int) -> int:
        """A score already counts what the next Activations could gain, so only the attacks are followed far."""
        return self.horizons[level if _attacks_to_come(state) else max(level - 1, 0)]

    def has_moved_on(self, since: NormanState, state: NormanState) -> bool:
        """A try to continue that fails is not an action. No two Activations or loss checks count as one."""
        if isinstance(since.stack[-1], ChooseActivation) or since.units is not state.units:
            return True
        entries = newest(state.log, state.logged - since.logged)
        return any(isinstance(entry, Activated) or flight.is_loss_check(entry) for entry in entries)

    def score(self, state: NormanState, seat: str) -> float:
        return scoring.score(state, seat)

    def trial_score(self, state: NormanState, seat: str, start: NormanState) -> float:
        entries = newest(state.log, state.logged - start.logged)
        lucky = scoring.luck_since(start, entries, seat)
        checks = [*filter(flight.is_loss_check, entries)]
        ended_otherwise = state.result is not None and not any(map(flight.broke, checks))
        checked = checks and not ended_otherwise and all(map(state.fighting, state.content.seats))
        if checked and (then := _after_loss_check(start, entries)):
            return scoring.before_loss_check(state, seat, lucky, then)
        return scoring.score(state, seat, lucky)

    def trial_scores(self, reached: Sequence[NormanState], seat: str, start: NormanState, most: int) -> list[float]:
        """Each adds to the last what has changed since, so that the luck of every loss check is taken out."""
        scores = [self.trial_score(reached[0], seat, start)]
        for before, state in pairwise(reached):
            scores.append(scores[-1] + self.trial_score(state, seat, before) - self.score(before, seat))
        return scores[-most:]

    def effort(self, state: NormanState) -> float:
        step = state.stack[-1]
        effort = _ATTACKS_EFFORT if _attacks_to_come(state) else _EFFORTS.get(type(step), _FIGHT_EFFORT)
        if isinstance(step, GiveOrders | ChooseActivation | Continue):
            effort *= min(max(scoring.openness(state, step.seat) / _OPEN, _LEAST_EFFORT), 1)
        return effort * _USUAL_UNITS / max(len(state.occupant), _USUAL_UNITS)


def _after_loss_check(start: NormanState, entries: Sequence[Entry]) -> Continue | None:
    """What follows the one action in `entries` if both armies hold. None, if they do not tell whose it was."""
    acted = [start.active.battle] if start.activation else []
    acted += [entry.battle for entry in entries if isinstance(entry, Activated)]
    if acted:
        return Continue(start.content.seat_of[acted[-1]], acted[-1])
    step = start.stack[-1]
    return Continue(step.seat) if isinstance(step, Ask) and not isinstance(step, Continue) else None


def _attacks_to_come(state: NormanState) -> bool:
    """Whether orders are being given, and only missiles have had theirs."""
    if not isinstance(state.stack[-1], GiveOrders):
        return False
    return all(state.kind(id).fire for id in state.active.spent if id in state.units)


def _carry_out(
    state: NormanState, step: MoveUnit | MoveLeader | Face, options: Sequence[str], plan: Plan | None
) -> str:
    """The move of the unit or leader that has been picked."""
    if isinstance(step, Face):
        fits = plan is not None and plan.hex == state.units[step.unit].hex and f"face:{plan.facing}" in options
        return f"face:{plan.facing}" if plan and fits else step.suggest(state, options)
    planned = f"to:{plan.hex}" if plan and plan.hex else EXIT
    return next(each for each in (planned, STAY, options[0]) if each in options)


def _safest_retreat(survey: Survey, id: str, options: Sequence[str]) -> str:
    if EXIT in options:
        return EXIT
    facing, contact = survey.state.units[id].facing, survey.mobility.contact

    def danger(option: str) -> float:
        hex = argument(option)
        return survey.danger(id, hex, (facing,))[0] + 0.2 * bool(survey.areas.bit[hex] & contact)

    return min(options, key=danger)


def _advance(survey: Survey, step: melee.Advance, options: Sequence[str]) -> str:
    """Out of the line only for a Standard, a safer hex or a shaken enemy. If one must go, the one that does best."""
    state = survey.state
    prize = sum(
        survey.standard_worth(id)
        for id, hex in state.standards.items()
        if hex == step.hex and state.content.seat_of[id] != survey.seat
    )

    held = ground.worths(state)

    def value(option: str) -> float:
        if option == PASS:
            return 0.02
        id = argument(option)
        danger = survey.danger(id, step.hex, (state.units[id].facing,))[0]
        more = survey.values.of_continuing(id, step.hex, state.units[id].facing) if step.continues else 0
        ahead = zones.enemies_in(state, survey.seat, survey.field.fronts[step.hex][state.units[id].facing])
        more += held.get((survey.seat, step.hex), 0) - held.get((survey.seat, state.units[id].hex), 0)
        more += survey.weights.chase * any(map(state.shaken, ahead))
        return prize + more + survey.danger_now(id) - danger - state.shaken(id) + (id in escape.runners(survey))

    return max(options, key=value)


def _best_shot(survey: Survey, id: str, options: Sequence[str]) -> str:
    """It holds its fire if no shot can hurt, or if a reply or a counter-charge would cost more than it gains."""
    state, gains = survey.state, dict[str, float]()
    for option in options:
        target = argument(option)
        if option != PASS and fire.odds(state, id, target).harm:
            gains[option] = placing.shot_value(survey, id, target, state.units[id].hex)
            if path := charges.path_to(state, target, id):
                modifier, _ = survey.values.fights.modifier([Blow(target, path[-1], True)], id)
                harm, _ = survey.values.harm(id, "charge", modifier)
                gains[option] -= charges.counter_charge(state, target).chance * harm
    # A shot that seems to gain nothing and costs nothing is taken, since it comes first.
    return max([*gains, PASS], key=lambda option: gains.get(option, 0))


def _answer_without_plan(survey: Survey, step: Ask[NormanState], options: Sequence[str]) -> str:
    state = survey.state
    if isinstance(step, Fire):
        return _best_shot(survey, step.unit, options)
    if isinstance(step, SwayTroops):
        return counters.sways(survey, options)[0][1]
    if isinstance(step, Negate):
        return counters.negate(survey, options)
    if isinstance(step, shock.RetreatBeforeCombat):
        strikes = melee.against(shock.standing(state), step.unit)
        blows = [Blow(each.unit, state.units[each.unit].hex, False, len(each.targets) > 1) for each in strikes]
        stands = survey.values.of_standing(blows, step.unit) < 0.9 * survey.values.of_evasion(step.unit)
        return PASS if stands else _safest_retreat(survey, step.unit, options[1:])
    if isinstance(step, Retreat):
        return _safest_retreat(survey, step.unit, options)
    if isinstance(step, melee.Advance):
        return _advance(survey, step, options)
    if isinstance(step, PlaceLeader):
        posts = {state.units[argument(option)].hex: option for option in options}
        return posts[leading.best_hex(survey, step.battle, list(posts))]
    if isinstance(step, UseStandard):
        return strategy.standard_order(survey, step.standard)
    if isinstance(step, Deploy):
        return deploying.next_change(survey, options)
    if isinstance(step, PostLeader):
        return f"to:{deploying.leader_hex(survey, step.id)}"
    if isinstance(step, PlantStandard):
        return f"to:{deploying.standard_hex(survey, step.id)}"
    return step.suggest(state, options) or options[0]
