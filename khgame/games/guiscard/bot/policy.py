"""The policy: a bot's answer to each decision, and the tactics among which a search chooses."""

from collections.abc import Mapping, Sequence
from random import Random

from attrs import Factory

from khgame.engine.frozen import evolve, frozen
from khgame.engine.policy import Alternative, Policy
from khgame.engine.steps import Ask
from khgame.games.guiscard.bot import encounters, marches, muster, tactics
from khgame.games.guiscard.bot.estimates import Walls, estimates
from khgame.games.guiscard.bot.tactics import Tactics
from khgame.games.guiscard.content.charts import D10
from khgame.games.guiscard.content.terms import SIDES
from khgame.games.guiscard.rules import aftermath, landing, marching, meetings, reorganising, stores, summons, victory
from khgame.games.guiscard.rules.fight import judging, questions, sequence
from khgame.games.guiscard.rules.fight.questions import DRILL, STAY
from khgame.games.guiscard.rules.steps import DONE
from khgame.games.guiscard.state import SET_UP, GuiscardState

#: What a search tries in each turn of a fight, the usual first.
STYLES = Tactics(), Tactics(0.1, 0.04), Tactics(0.8, 0.005), Tactics(hope=0), Tactics(0.2, 0.02, 1.2)
#: What fighting by hand is expected to gain over the drill, and the usual style over another.
_BY_HAND, _USUAL = 20.0, 0.3
#: A campaign's fight that is surer than this is left to the drill, so that nobody has to watch it.
_SURE = 0.985
#: A beginner takes one of this many best marches, this often.
_FAIR, _SLIPS = 6, 0.5
_EFFORT = 0.5


@frozen
class Plan:
    """For a fight by hand: its tactics, and what each man does in the phase that `phase` tells of."""

    tactics: Tactics
    orders: Mapping[int, object] = Factory(dict)
    phase: object = None


def _by_hand(state: GuiscardState, step: Ask[GuiscardState], options: Sequence[str], plan: Plan) -> tuple[str, Plan]:
    if isinstance(step, questions.Shoot):
        return tactics.shot(state, options) or DONE, evolve(plan, phase=None)
    if isinstance(step, questions.Move | questions.Strike):
        fight, moving = state.fighting, isinstance(step, questions.Move)
        if plan.phase != (phase := (state.turn, len(fight.fighters), fight.turn, step)):
            plan = Plan(
                plan.tactics, (tactics.moves if moving else tactics.blows)(state, step.side, plan.tactics), phase
            )
        wanted = (f"man:{man}" if moving else f"strike:{man}:{order}" for man, order in plan.orders.items())
        return next((each for each in wanted if each in options), DONE), plan
    if isinstance(step, questions.MoveMan):
        return next((each for each in options if each == f"to:{plan.orders.get(step.man)}"), STAY), plan
    return step.suggest(state, options) or options[0], plan


def _on_the_map(state: GuiscardState, step: Ask[GuiscardState], options: Sequence[str]) -> str | None:
    match step:
        case marching.March():
            return marches.ranked(state, step, options)[0][1]
        case reorganising.Reorganise():
            return muster.reorganise(state, options)
        case reorganising.Detach():
            return muster.detach(state, step, options)
        case landing.Land():
            return muster.land(state, step, options)
        case landing.Ransom():
            return muster.ransom(state, step.seat, options)
        case stores.Stores():
            return muster.stock(state, step.seat, options)
        case meetings.MeetingQuestion():
            return encounters.meeting(state, step)
        case aftermath.Withdraw():
            return encounters.withdrawal(state, step, options)
        case summons.PlaceQuestion():
            return encounters.at_place(state, step, options)
    return None


def _is_sure(state: GuiscardState) -> bool:
    fight, made, walled = state.fighting, estimates(state.content), state.ground.walled
    attack, defence = (made.strength([fight.fighters[each].man for each in fight.side(side)], walled) for side in SIDES)
    winning = made.winning(attack, defence, Walls(fight.sheet, fight.works) if walled else None, fight.bands)
    return not state.content.scenario.skirmish and max(winning, 1 - winning) > _SURE


def _lead(state: GuiscardState, side: int) -> float:
    """In a fight: how much nearer the enemy is to breaking, and how much weaker."""
    fight = state.fighting
    if fight.ending:
        return 1.2 * (1 if fight.loser != side else -1)

    def worn(each: int) -> float:
        down = sum(tactics.STUN * bool(fight.fighters[index].rises) for index in fight.side(each))
        whole = sum(
            state.content.values[fight.fighters[index].man.troop, not state.ground.walled, False][0]
            for index in fight.side(each)
        )
        left = sum(state.values(fight.fighters[index])[0] for index in fight.standing(each))
        return 0.5 * (judging.losses(fight, each) + down) / judging.breaking_point(state, each) + 1 - left / whole

    return worn(1 - side) - worn(side)


class GuiscardPolicy(Policy[GuiscardState, Plan]):
    """With no plan, a fight goes to the drill. The campaign is judged and not searched, as its trials are too slow."""

    die = D10
    horizons = 0, 0, 0

    def answer(self, state: GuiscardState, options: Sequence[str], plan: Plan | None) -> tuple[str, Plan | None]:
        step = state.stack[-1]
        assert isinstance(step, Ask)
        if choice := _on_the_map(state, step, options):
            return choice, None
        if plan:
            return _by_hand(state, step, options, plan)
        return DRILL if DRILL in options else step.suggest(state, options) or options[0], None

    def alternatives(
        self, state: GuiscardState, options: Sequence[str], plan: Plan | None = None
    ) -> Sequence[Alternative[Plan]]:
        step = state.stack[-1]
        if isinstance(step, questions.SetUp) and DRILL in options and not _is_sure(state):
            return [Alternative(DRILL, None, 0), Alternative(options[0], Plan(STYLES[0]), _BY_HAND)]
        if isinstance(step, questions.Shoot) and DRILL in options and not plan:
            return [
                Alternative(DRILL, None, 0),
                Alternative(*_by_hand(state, step, options, Plan(STYLES[0])), _BY_HAND),
            ]
        if not isinstance(step, questions.Move) or any(
            state.fighting.fighters[each].began for each in state.fighting.side(step.side)
        ):
            return ()
        found: dict[object, Alternative[Plan]] = {}
        for style in STYLES:
            choice, planned = _by_hand(state, step, options, Plan(style))
            found.setdefault(
                frozenset(planned.orders.items()), Alternative(choice, planned, _USUAL * (style is STYLES[0]))
            )
        return [*found.values()] if len(found) > 1 or plan else [*found.values()] * 2

    def opens_plan(self, state: GuiscardState) -> bool:
        """At the start of a turn of a fight, and anywhere once it is over."""
        step, fight = state.stack[-1], state.fight
        if fight is None or fight.ending:
            return True
        return isinstance(step, questions.Shoot | questions.Move) and fight.turn != SET_UP and step.untouched(state)

    def score(self, state: GuiscardState, seat: str) -> float:
        if state.fight and seat in state.fight.seats and (state.content.scenario.skirmish or not state.fight.ending):
            return 10 * _lead(state, state.fight.seats.index(seat))
        scores = victory.scores(state)
        return scores[seat] - max(score for other, score in scores.items() if other != seat)

    def trial_score(self, state: GuiscardState, seat: str, start: GuiscardState) -> float:
        """Of the fight alone, once the enemy has had his reply."""
        side = start.fighting.seats.index(seat)
        if not state.fighting.ending and state.fighting.turn % 2 != side:
            state = state.clone()
            sequence.run_on_drill(state, state.fighting.turn + 1)
        return 10 * _lead(state, side)

    def effort(self, state: GuiscardState) -> float:
        return _EFFORT if isinstance(state.stack[-1], questions.Move) else 0.001

    def slip(
        self, state: GuiscardState, options: Sequence[str], plan: Plan | None, random: Random
    ) -> tuple[str, Plan | None] | None:
        step = state.stack[-1]
        if isinstance(step, marching.March) and step.fresh and random.random() < _SLIPS:
            return random.choice([each for _, each in marches.ranked(state, step, options)[:_FAIR]]), None
        return None
