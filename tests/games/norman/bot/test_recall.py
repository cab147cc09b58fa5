"""A search works nothing out twice, and that changes none of its findings."""

from itertools import islice

import pytest
from attrs import evolve

import khgame
from khgame.bots import Seat
from khgame.bots.trials import spread_worlds, trial
from khgame.games.norman.bot import features
from khgame.games.norman.bot.orders import Orders
from khgame.games.norman.bot.policy import NormanPolicy
from khgame.games.norman.bot.scoring import score
from khgame.games.norman.bot.weights import fitted
from khgame.games.norman.content.charts import FACES
from tests.games.norman.build import play, skirmish, unit

LINES = [
    unit(f"{battle} PK {n}", f"{column}{n:02}") for battle, column in (("van", 12), ("foe", 10)) for n in range(8, 13)
]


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
    world = in_a_search(game)
    monkeypatch.setattr(owner, work, lambda *given: done.append(work) or real(*given))
    first = trial(world.clone(), seat, plan, 1), len(done)
    assert (trial(world.clone(), seat, plan, 1), len(done)) == first and done


def in_a_search(game):
    return next(spread_worlds(Seat(game, game.decision.seat), 1, FACES))


def test_an_order_is_not_remembered_for_another_captain_other_options_or_another_activation():
    world = in_a_search(play(skirmish(*LINES), "battle:van"))
    state, options, policy = world.state, world.decision.ids, world.rules.policy
    usual = policy.answer(state, options, None)
    assert policy.answer(state.clone(), options, None) is usual
    timid = NormanPolicy(evolve(fitted(), own_loss=100))
    assert usual[1].posted and not timid.answer(state, options, None)[1].posted
    assert policy.answer(state, [each for each in options if each != usual[0]], None)[0] != usual[0]
    cut_off = state.clone()
    cut_off.note(out_of_command=frozenset(state.fighting("van")))
    assert not policy.answer(cut_off, options, None)[1].posted


def test_other_counters_change_a_score_but_the_armies_are_not_sized_up_again(monkeypatch):
    state = in_a_search(skirmish(*LINES, level=15)).state
    poor, rich = state.clone(), state.clone()
    poor.hands, rich.hands = ({"south": hand, "north": ()} for hand in ((), ("battle-cry", "opportunity-5")))
    without = score(poor, "south")
    monkeypatch.delattr(features, "potential")
    assert score(rich, "south") > without
