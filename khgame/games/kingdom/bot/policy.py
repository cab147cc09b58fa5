"""The `Policy` that the bots call: it sends each decision to the module that answers it."""

from collections.abc import Sequence
from typing import Any

from khgame.engine.policy import Alternative, Policy
from khgame.games.kingdom.bot import mustering, orders, scoring
from khgame.games.kingdom.bot.cache import MANY, PositionCache
from khgame.games.kingdom.bot.cardplay import CardUses, ranked_plans
from khgame.games.kingdom.bot.estimates import estimates_for
from khgame.games.kingdom.bot.orders import Answer
from khgame.games.kingdom.bot.plans import Plan
from khgame.games.kingdom.bot.position import Evaluation
from khgame.games.kingdom.bot.replies import REPLIES, card_cost
from khgame.games.kingdom.events.targets import ChooseTarget
from khgame.games.kingdom.rules.actions import CardPlay, ChooseUse, playable
from khgame.games.kingdom.rules.activation import FormColumn
from khgame.games.kingdom.rules.march import Advance, Regroup
from khgame.games.kingdom.rules.mustering import Muster, MusterAt
from khgame.games.kingdom.rules.sailing import Embark, Land
from khgame.games.kingdom.rules.vassals import MoveVassal, PickVassal
from khgame.games.kingdom.state import KingdomState

#: Decisions outside a plan on which enough can hang to be worth a search.
SEARCHED = frozenset(
    {
        "intercept",
        "defend",
        "assault",
        "battle-card",
        "siege-card",
        "join-relief",
        "back-rival",
        "retreat",
        "response-card",
        "first",
    }
)
#: How many marches of one leader, and how many plans in all, a search is given.
BREADTH, MOST_PLANS = 8, 32
#: What a point of a plan's value promises in score, and what the captain's choice does outside a plan.
SCORE_A_STAKE, HABIT = 1.2, 0.3


class KingdomPolicy(Policy[KingdomState, Plan]):
    #: The forecast's own faults outweigh the luck of a few trials, so time is better spent on long ones than on many.
    horizons = 2, 4, 6

    def __init__(self) -> None:
        self._card_uses = PositionCache(lambda state, side: CardUses(Evaluation(state, side)))
        self._score = PositionCache(scoring.score)

    def answer(self, state: KingdomState, options: Sequence[str], plan: Plan | None) -> Answer:
        step: Any = state.stack[-1]
        if len(options) == 1:
            return options[0], plan
        if reply := REPLIES.get(step.tag):
            return reply(state, step, options), plan
        match step:
            case ChooseUse() if plan is not None and plan.card == step.card and plan.use in options:
                return plan.use, plan
            case CardPlay():
                return self._card_plans(state, step, 1)[0]
            case Advance():
                return orders.advance(state, options, plan)
            case Muster():
                return mustering.muster(state, step, options)
            case MusterAt():
                return mustering.muster_at(state, step, options, plan)
            case FormColumn():
                return orders.form_column(state, step, options, plan)
            case Regroup():
                return orders.regroup(state, step, options, plan)
            case Embark() | Land():
                return orders.sail(state, step, options, plan)
            case PickVassal() | MoveVassal():
                return orders.vassal(state, step, options), None
            case ChooseTarget():
                return orders.target(state, step, options, plan)
        return step.suggest(state, options) or next(
            each for each in options if not step.is_for_people(state, each)
        ), plan

    def _card_plans(self, state: KingdomState, step: CardPlay, breadth: int) -> list[Answer]:
        card_uses = self._card_uses(state, step.seat)
        if isinstance(step, ChooseUse):
            return [(plan.use, plan) for plan in ranked_plans(card_uses, (step.card,), breadth)]
        return [
            (f"card:{plan.card}", plan) for plan in ranked_plans(card_uses, tuple(playable(state, step.seat)), breadth)
        ]

    def alternatives(
        self, state: KingdomState, options: Sequence[str], plan: Plan | None = None
    ) -> Sequence[Alternative[Plan]]:
        step: Any = state.stack[-1]
        self._card_uses.size = self._score.size = MANY
        if self.opens_plan(state):
            found = self._card_plans(state, step, BREADTH)[:MOST_PLANS]
            return [
                Alternative(choice, each, SCORE_A_STAKE * each.value, SCORE_A_STAKE * each.cost)
                for choice, each in found
                if each
            ]
        if isinstance(step, Muster):
            return [
                Alternative(choice, each, SCORE_A_STAKE * each.value) for choice, each in mustering.armies(state, step)
            ]
        if step.tag not in SEARCHED:
            return ()
        first, _ = self.answer(state, options, None)
        return [
            Alternative(each, None, HABIT * (each == first), SCORE_A_STAKE * card_cost(state, step.seat, each))
            for each in sorted(options, key=lambda option: option != first)
            if not step.is_for_people(state, each)
        ]

    def effort(self, state: KingdomState) -> float:
        """A forecast takes longer, the more strongholds there are to score."""
        return super().effort(state) * 52 / (16 + len(estimates_for(state.content).scored))

    def opens_plan(self, state: KingdomState) -> bool:
        step = state.stack[-1]
        return isinstance(step, CardPlay) and (step.tag == "card" or len(state.hands[step.seat]) == 1)

    def score(self, state: KingdomState, seat: str) -> float:
        return self._score(state, seat)
