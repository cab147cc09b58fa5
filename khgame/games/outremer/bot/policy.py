"""The bots' policy. A plan is the options that are still to be played of one use of an order's points."""

from collections.abc import Sequence
from typing import Any

from khgame.engine import dice
from khgame.engine.policy import Alternative, Policy
from khgame.games.outremer.bot import replies, spending
from khgame.games.outremer.bot.judging import Judge, standing
from khgame.games.outremer.bot.weights import WEIGHTS, Weights
from khgame.games.outremer.rules import marching, orders, paying, planning, turns
from khgame.games.outremer.rules.steps import DONE
from khgame.games.outremer.state import OutremerState

Intention = tuple[str, ...]
#: How many plans, and how many ways to go on with an order, a search tries.
_PLANS, _USES = 8, 5
#: A search's score for one influence.
_SCALE = 0.35


class OutremerPolicy(Policy[OutremerState, Intention]):
    horizons = 0, 0, 0

    def __init__(self, weights: Weights = WEIGHTS) -> None:
        self.weights = weights

    def answer(
        self, state: OutremerState, options: Sequence[str], plan: Intention | None
    ) -> tuple[str, Intention | None]:
        step: Any = state.stack[-1]
        if plan and plan[0] in options and isinstance(step, orders.Spend | orders.Travel | marching.Column):
            return plan[0], plan[1:]
        if isinstance(step, paying.Pay) and not state.realms[step.seat].rescripts and not state.last_round:
            return options[0], plan
        judge = Judge(state, step.seat, self.weights)
        if isinstance(step, orders.Spend):
            choice, *rest = next(iter(self._uses(judge, options)), (0, (DONE,)))[1]
            return choice, tuple(rest)
        if isinstance(step, planning.Plan):
            return judge.plans(options)[0][1], None
        if isinstance(step, paying.Pay):
            return spending.best_payment(judge.outlook, step.cost, tuple(options)), plan
        if rating := replies.RATINGS.get(step.tag):
            return max(options, key=lambda option: rating(judge, step, option)), None if step.tag == "turn" else plan
        blind = step.tag in ("pick-letter", "pick-branch")
        return options[dice.number(state.key, state.logged, len(options)) if blind else 0], plan

    def _uses(self, judge: Judge, options: Sequence[str]) -> list[tuple[float, Intention]]:
        order = judge.state.resolving
        uses = judge.uses(order.kind, order.points, spending.purse(judge.outlook), order.boosts)[1]
        return [(use.worth, use.options) for use in uses if use.options[0] in options]

    def alternatives(
        self, state: OutremerState, options: Sequence[str], plan: Intention | None = None
    ) -> Sequence[Alternative[Intention]]:
        step: Any = state.stack[-1]
        judge = Judge(state, step.seat, self.weights)
        if isinstance(step, planning.Plan):
            return [Alternative(choice, (), _SCALE * worth) for worth, choice in judge.plans(options)[:_PLANS]]
        if isinstance(step, turns.Turn):
            rated = sorted(
                ((replies.RATINGS["turn"](judge, step, each), each) for each in options), key=lambda pair: -pair[0]
            )
            return [
                Alternative(each, (), _SCALE * (worth + 0.3 * (not at)))
                for at, (worth, each) in enumerate(rated)
                if worth > -1
            ]
        if not isinstance(step, orders.Spend) or (plan and plan[0] in options):
            return ()
        order, uses = state.resolving, self._uses(judge, options)
        if order.kind in ("muster", "build"):
            others = judge.other_uses(order.kind, order.points)
            best = uses[0][0] if uses else 0
            uses = uses[:1] + [
                (best - 0.3 * at, use.options) for at, use in enumerate(others, 1) if use.options[0] in options
            ]
        found: dict[Intention, Alternative[Intention]] = {}
        for worth, chosen in [*uses[:_USES], *[(0, (DONE,))] * (not uses or order.kind == "march" or not order.points)]:
            found.setdefault(chosen, Alternative(chosen[0], chosen[1:], _SCALE * worth))
        return list(found.values())

    def opens_plan(self, state: OutremerState) -> bool:
        return isinstance(state.stack[-1], planning.Plan) and not state.sealed

    def effort(self, state: OutremerState) -> float:
        return 0.8 if isinstance(state.stack[-1], planning.Plan) else 0.15

    def score(self, state: OutremerState, seat: str) -> float:
        return _SCALE * standing(state, seat, self.weights)
