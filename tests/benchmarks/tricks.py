"""Scripted opponents that each try one trick. Whatever a trick leaves open, the captain decides."""

from attrs import evolve

from khgame.bots import Bot
from khgame.games.kingdom.bot.plans import Plan, marches_of
from khgame.games.kingdom.bot.position import Evaluation
from khgame.games.kingdom.content.terms import ENEMY
from khgame.games.kingdom.events.politics import Advantage, SendEmbassy
from khgame.games.kingdom.pieces import tally
from khgame.games.kingdom.rules.actions import playable, uses
from khgame.games.kingdom.rules.activation import usual_force


class Trick(Bot):
    """`plan` gives the plan for a card, or None for the captain's. `prefers` are options always taken."""

    prefers = ()

    def __init__(self, seed):
        self._seed, self._plan = seed, None

    def plan(self, state, side, possible):
        return None

    def choose(self, seat):
        game, options = seat.resample(self._seed), seat.options
        state, policy = game.state, game.rules.policy
        if policy.opens_plan(state):
            possible = [(card, use) for card in playable(state, seat.name) for use in uses(state, seat.name, card)]
            if plan := self.plan(state, seat.name, possible):
                self._plan = plan
                return f"card:{plan.card}" if game.decision.kind == "card" else plan.use
        for option in self.preferred(state, seat.name):
            if option in options:
                return option
        choice, self._plan = policy.answer(state, options, self._plan)
        return choice

    def preferred(self, state, side):
        return self.prefers


def passing(possible):
    return Plan(0, "pass", possible[0][0])


def toward(state, side, possible, goal):
    """The march that brings the most strength the nearest to `goal`, if any does."""
    view, distance, found = Evaluation(state, side), state.content.distance[goal], []
    cards = {use: card for card, use in possible if use.startswith("activate:")}
    for use, card in cards.items():
        space, _, _, force = usual_force(state, use.partition(":")[2])
        for plan in marches_of(view, force.leaders[0]):
            nearer = distance[space] - distance[plan.route[-1]]
            if plan.force == force and (nearer > 0 or (space == goal and state.holder[goal] != side and not nearer)):
                found.append(evolve(plan, value=(nearer + 0.5) * tally(force.units).strength, card=card))
    return max((plan for plan in found if plan.value), key=lambda plan: plan.value, default=None)


class Passer(Trick):
    """Passes with every card, and plays none out of turn."""

    prefers = ("pass",)

    def plan(self, state, side, possible):
        return passing(possible)


class Diplomat(Trick):
    """Courts a power, or gets the Advantage, with every card that can."""

    def plan(self, state, side, possible):
        for card, use in possible:
            politic = any(isinstance(effect, Advantage | SendEmbassy) for effect in state.content.cards[card].effects)
            if use.startswith("envoy:") or (use == "event" and politic):
                return Plan(0, use, card)
        return None


class Rusher(Trick):
    """Makes straight for the richest enemy stronghold, and assaults whenever it can."""

    prefers = ("assault",)

    def plan(self, state, side, possible):
        presses = [(state.content.cards[card].ops, card, use) for card, use in possible if use.startswith("press:")]
        if presses:
            return Plan(0, max(presses)[2], max(presses)[1])
        prizes = Evaluation(state, side).estimates.prize
        armies = [space for space, force in state.forces[side].items() if force.leaders and force.units]
        targets = [space for space in prizes if state.holder[space] == ENEMY[side]]
        if not armies or not targets:
            return None
        near = state.content.distance[max(armies, key=lambda space: tally(state.forces[side][space].units).strength)]
        return toward(state, side, possible, max(targets, key=lambda space: (prizes[space], -near[space])))


class Turtle(Trick):
    """Piles everything into its best city, and stays behind the walls."""

    def _keep(self, state, side):
        prizes = Evaluation(state, side).estimates.prize
        return max((city for city in state.content.cities if state.holder[city] == side), key=prizes.get, default=None)

    def preferred(self, state, side):
        return f"muster:{self._keep(state, side)}", "withdraw"

    def plan(self, state, side, possible):
        keep = self._keep(state, side)
        return keep and (toward(state, side, possible, keep) or passing(possible))


TRICKS = {"passing": Passer, "diplomacy": Diplomat, "rush": Rusher, "pile-up": Turtle}
