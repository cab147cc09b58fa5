"""The policy: a bot's answer to each decision of a siege, and the plans among which a search chooses."""

from collections.abc import Hashable, Sequence

from khgame.engine.frozen import evolve
from khgame.engine.policy import Alternative, Policy
from khgame.games.malta.bot import batches, plans, scoring
from khgame.games.malta.bot.intent import Intent
from khgame.games.malta.content.terms import MUSLIM
from khgame.games.malta.rules import camp, fire, garrisons, sequence
from khgame.games.malta.state import MaltaState

#: How much better the captain's choice is expected to be than any other.
_PROMISE = 0.3
#: A week's thought goes mostly on the garrisons, and on whether to storm.
_EFFORT: dict[type, float] = {camp.SiteGuns: 1.0, garrisons.Redeploy: 2.2, sequence.Track: 1.4, fire.Bombard: 0.4}
_LESSER = 0.3


def _this_weeks(state: MaltaState, plan: Intent | None) -> Intent:
    return plan if plan and plan.week == state.week else Intent(state.week)


class MaltaPolicy(Policy[MaltaState, Intent]):
    def answer(self, state: MaltaState, options: Sequence[str], plan: Intent | None) -> tuple[str, Intent]:
        return batches.next_choice(state, options, _this_weeks(state, plan))

    def alternatives(
        self, state: MaltaState, options: Sequence[str], plan: Intent | None = None
    ) -> Sequence[Alternative[Intent]]:
        intent, step = evolve(_this_weeks(state, plan), pulse=None), state.stack[-1]
        others = plans.others(state, intent)
        found: dict[Hashable, Alternative[Intent]] = {}
        for each in (intent, *others) if others else ():
            choice, planned = batches.next_choice(state, options, each)
            if isinstance(step, fire.Bombard):
                outcome: Hashable = tuple(batches.targets(state, options, each).items())
            elif isinstance(step, sequence.Track | sequence.NextHour):
                outcome = choice == sequence.END_WEEK or (each.targets, each.start, each.hours)
            else:
                outcome = frozenset(planned.orders.items())
            found.setdefault(outcome, Alternative(choice, planned, _PROMISE * (each is intent)))
        return list(found.values())

    def opens_plan(self, state: MaltaState) -> bool:
        return isinstance(state.stack[-1], camp.SiteGuns) and not state.acted

    def score(self, state: MaltaState, seat: str) -> float:
        chance = scoring.chance(state)
        return 20 * (chance if seat == MUSLIM else 1 - chance)

    def effort(self, state: MaltaState) -> float:
        return _EFFORT.get(type(state.stack[-1]), _LESSER)
