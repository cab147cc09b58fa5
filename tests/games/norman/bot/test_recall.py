"""A search works nothing out twice, and that changes none of its findings."""

from itertools import islice

import pytest

import khgame
from khgame.bots import Seat
from khgame.bots.trials import spread_worlds, trial
from khgame.games.norman.bot import features
from khgame.games.norman.bot.orders import Orders
from khgame.games.norman.content.charts import FACES


def attacks(scenario):
    """A game between captains, at the first orders for which there are many plans; and the first three of those."""
    game, plans = khgame.new_game(scenario, seed=3), {}
    policy = game.rules.policy
    while True:
        decision = game.decision
        found = policy.alternatives(game.state, decision.ids, plans.get(decision.seat))
        if decision.kind == "orders" and len(found) > 8:
            return game, found[:3]
        choice, plans[decision.seat] = policy.answer(game.state, decision.ids, plans.get(decision.seat))
        game.choose(choice)


def trials(game, plans, horizon, forgetting=False):
    seat = game.decision.seat
    for world in islice(spread_worlds(Seat(game, seat), 1, FACES), 4):
        for plan in plans:
            if forgetting:
                world.state.trial.memo.clear()
            yield trial(world.clone(), seat, plan, horizon)


@pytest.mark.parametrize("scenario", ["civitate", "stamford-bridge"])
def test_trials_come_to_the_same_whether_or_not_earlier_ones_are_remembered(scenario):
    game, plans = attacks(scenario)
    remembering = [*trials(game, plans, 1)]
    assert remembering == [*trials(game, plans, 1, forgetting=True)]
    assert len(set(remembering)) > len(plans)


@pytest.mark.parametrize(("owner", "work"), [(Orders, "next"), (features, "potential")])
def test_a_trial_that_is_made_again_plans_and_scores_nothing(monkeypatch, owner, work):
    game, (plan, *_) = attacks("civitate")
    seat, done, real = game.decision.seat, [], getattr(owner, work)
    world = next(spread_worlds(Seat(game, seat), 1, FACES))
    monkeypatch.setattr(owner, work, lambda *given: done.append(work) or real(*given))
    first = trial(world.clone(), seat, plan, 1), len(done)
    assert (trial(world.clone(), seat, plan, 1), len(done)) == first and done
