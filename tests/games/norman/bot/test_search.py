"""What the marshal tries in a battle, and how it judges what comes of it."""

from itertools import islice, permutations
from math import tanh
from random import Random
from statistics import fmean

import pytest
from attrs import asdict, evolve

import khgame
from khgame.bots import Seat, make_bot
from khgame.bots.trials import spread_worlds, trial
from khgame.engine.log import newest
from khgame.engine.policy import Alternative
from khgame.engine.steps import verb
from khgame.games.norman.bot.features import turns
from khgame.games.norman.bot.luck import in_combat
from khgame.games.norman.bot.orders import SHOOTING, Plan
from khgame.games.norman.bot.posts import together
from khgame.games.norman.bot.scoring import log_odds, luck_since, network, score
from khgame.games.norman.bot.shaking import TACTICAL, shaken
from khgame.games.norman.bot.weights import fitted
from khgame.games.norman.content.charts import FACES
from khgame.games.norman.entries import Activated, Fired, Fought, Played, Rolled
from khgame.games.norman.rules import flight, leaders
from khgame.games.norman.rules.activation import ChooseActivation
from khgame.games.norman.rules.melee import Advance
from khgame.games.norman.rules.results import Retreat
from khgame.games.norman.rules.shock import ChooseFight, RetreatBeforeCombat
from khgame.lab.batch import play_out
from tests.games.norman.build import play, skirmish, unit

LINES = [
    unit(f"{battle} PK {n}", f"{column}{n:02}") for battle, column in (("van", 12), ("foe", 10)) for n in range(8, 13)
]
USUAL = set(asdict(fitted()).items())


def searches(game, kind=None):
    """Each decision of a game between captains that has alternatives, with those and the captain's own answer."""
    policy, plans = game.rules.policy, {}
    while decision := game.decision:
        found = kind in (None, decision.kind) and policy.alternatives(
            game.state, decision.ids, plans.get(decision.seat)
        )
        answer = policy.answer(game.state, decision.ids, plans.get(decision.seat))
        if found:
            yield found, answer
        choice, plans[decision.seat] = answer
        game.choose(choice)


def declared(game, choice, plan):
    """The position when a plan's attacks have been declared."""
    trial = game.clone()
    while choice != "done" or trial.decision.kind != "declare":
        trial.choose(choice)
        if trial.decision.kind == "continue" or trial.decision.seat != "south":
            break
        choice, plan = trial.rules.policy.answer(trial.state, trial.decision.ids, plan)
    return trial.state


def test_it_tries_other_moves_and_other_targets_for_one_battle():
    game = play(skirmish(*LINES), "battle:van")
    ends = [declared(game, *each[:2]) for each in game.rules.policy.alternatives(game.state, game.decision.ids)]
    assert len({frozenset(each.occupant) for each in ends}) >= 5
    assert len({frozenset(strike.targets for strike in each.active.strikes) for each in ends}) >= 3


def test_it_searches_after_a_free_activation_a_continuation_and_a_seizure_and_tries_the_captains_choice_first():
    searched = set()
    for game in (khgame.new_game("hastings", seed=seed) for seed in (1, 2, 3)):
        for found, (choice, _) in searches(game):
            assert found[0].choice == choice
            if game.decision.kind == "orders":
                searched.add([entry.how for entry in game.view(None).entries() if isinstance(entry, Activated)][-1])
    assert searched == {"free", "continued", "seized"}


def test_it_tries_every_advance_retreat_and_order_of_fights():
    game, steps = khgame.new_game("hastings", seed=1), set()
    for found, _ in searches(game):
        if isinstance(step := game.state.stack[-1], Advance | Retreat | RetreatBeforeCombat | ChooseFight):
            steps.add(type(step))
            assert sorted(each.choice for each in found) == sorted(game.decision.ids)
    assert steps == {Advance, Retreat, RetreatBeforeCombat, ChooseFight}


def test_it_finds_attacks_that_gain_more_than_taking_the_best_group_first():
    games = (khgame.new_game("hastings", seed=seed) for seed in (1, 2, 3))
    plans = (each for game in games for found, _ in searches(game) if game.decision.kind == "orders" for each in found)
    assert any(each.promise > 0.05 for each in plans)


def test_it_tries_seizing_and_letting_be_and_each_battle_that_could_continue():
    game, tried = khgame.new_game("hastings", seed=1), {"seize": set(), "continue": set()}
    for found, _ in searches(game):
        tried.get(game.decision.kind, set()).add(tuple(sorted(verb(each.choice) for each in found)))
    assert tried["seize"] == {("pass", "play")}
    assert ("battle", "battle") in tried["continue"]


def test_a_seizure_is_tried_first_just_when_the_captain_would_make_it():
    made = set()
    for seed in range(4):
        for found, (choice, _) in searches(khgame.new_game("civitate", seed=seed), "seize"):
            (promise,) = (each.promise for each in found if each.choice != "pass")
            assert found[0].choice == choice and (promise > 0) == (choice != "pass")
            made.add(choice != "pass")
    assert made == {True, False}


def varied(game, plan, best):
    return game.rules.policy.variations(game.state, game.decision.ids, plan, Random(1), best)


def test_variations_are_on_the_plan_that_did_best_and_not_on_the_captains():
    game = play(skirmish(*LINES), "battle:van")
    usual, *others = game.rules.policy.alternatives(game.state, game.decision.ids)

    def shared(one, other):
        return len(set.intersection(*({post.move for post in (*each.posted, *each.going)} for each in (one, other))))

    best = min([each for each in others if each.plan.going], key=lambda each: shared(each.plan, usual.plan))
    for parent, other in permutations((best, usual)):
        plans = [each.plan for each in varied(game, None, parent)]
        assert len(plans) >= 5
        assert sum(shared(each, parent.plan) for each in plans) > sum(shared(each, other.plan) for each in plans)


def test_it_tries_other_hexes_for_units_that_make_no_attack():
    far = [unit(f"foe PK {n}", f"05{n:02}") for n in range(8, 13)]
    game = play(skirmish(*LINES[:4], unit("van PK 1", "1212", status="disordered"), *far), "battle:van")
    usual, *_ = game.rules.policy.alternatives(game.state, game.decision.ids)
    assert not usual.plan.posted
    ends = {frozenset(declared(game, *each[:2]).occupant) for each in varied(game, None, usual)}
    assert len(ends) >= 5


def test_it_tries_other_shots_and_varies_those_that_did_best():
    archers = [unit(f"van A {n}", f"13{n:02}") for n in (6, 7, 13, 14)]
    game = play(skirmish(*LINES, *archers), "battle:van")

    def volley(choice, plan):
        trial = game.clone()
        while plan is None or plan.stage == SHOOTING:
            if choice.startswith("at:"):
                yield plan.placed[-1], plan.hex, choice
            trial.choose(choice)
            choice, plan = trial.rules.policy.answer(trial.state, trial.decision.ids, plan)

    plans = game.rules.policy.alternatives(game.state, game.decision.ids)
    assert len({tuple(volley(*each[:2])) for each in plans}) >= 4
    variations = varied(game, None, plans[1])
    assert len(variations) >= 3
    for each in variations:
        assert each.plan.target
        assert set(asdict(each.plan.weights).items()) & set(asdict(plans[1].plan.weights).items()) - USUAL


def test_no_way_of_shooting_passes_over_the_search_of_the_attacks():
    stages = []
    for game in (khgame.new_game(id, seed=1) for id in ("hastings", "tinchebrai", "lewes")):
        for (usual, *others), _ in searches(game):
            if game.decision.kind == "orders" and usual.plan.stage == SHOOTING:
                stages += [each.plan.stage for each in others]
    assert len(stages) > 50
    assert set(stages) == {SHOOTING}


def test_it_tries_the_captains_own_attacks_again_after_shots_with_shaken_weights():
    game = play(skirmish(*LINES), "battle:van")
    policy, timid = game.rules.policy, Plan("van", True, evolve(fitted(), own_loss=50))
    own = policy.answer(game.state, game.decision.ids, Plan("van", True))
    first, *others = policy.alternatives(game.state, game.decision.ids, timid)
    assert first.plan.posted != own[1].posted
    assert (own[0], evolve(own[1], weights=fitted())) in [each[:2] for each in others]


def test_shaking_moves_only_tactical_weights_and_none_far_however_often():
    weights, random = fitted(), Random(1)
    for _ in range(200):
        weights = shaken(weights, random, 0.4)
    assert {name for name, _ in set(asdict(weights).items()) - USUAL} == set(TACTICAL)
    assert {"clock", "seizure"}.isdisjoint(TACTICAL)
    assert max(shaken(weights, random, 1).crowding for _ in range(2000)) < 1
    assert all(0.1 < getattr(weights, name) / getattr(fitted(), name) < 10 for name in ("own_loss", "shot", "hold"))


def worlds(game, count):
    return islice(spread_worlds(Seat(game, game.decision.seat), 1, FACES), count)


def test_a_long_trial_goes_through_the_next_activation_whoever_has_it():
    reserve = unit("rear PK 1", "1410")
    game, acted = play(skirmish(*LINES, reserve), "battle:van"), set()
    usual, *_ = game.rules.policy.alternatives(game.state, game.decision.ids)
    for world in worlds(game, 10):
        trial(world, "south", usual, 1)
        acted.add(tuple(entry.battle for entry in world.view(None).entries() if isinstance(entry, Activated)))
    assert acted == {("van", "rear"), ("van", "foe")}


@pytest.mark.parametrize("horizon", [0, 1])
def test_a_trial_scores_the_chance_of_a_loss_check_and_not_its_die(horizon):
    game, broken = play(skirmish(*LINES, level=4), "battle:van"), []
    for world in worlds(game, 20):
        found, _ = trial(world, "south", Alternative("done", None, 0), horizon)
        acted = [entry for entry in world.view(None).entries() if isinstance(entry, Activated)]
        if world.result and not world.result.draw and len(acted) == 1:
            broken.append((world.result.winners, found))
    assert {winners for winners, _ in broken} == {("south",), ("north",)}
    assert len({round(found, 6) for _, found in broken}) == 1


def test_an_action_that_moves_no_unit_still_ends_a_stretch_of_a_trial():
    game = play(skirmish(*LINES, unit("rear PK 1", "1410"), unit("aid PK 1", "0514")), "battle:van", "done")
    policy, trying = game.rules.policy, game.state
    game.script_dice(9)
    assert not policy.has_moved_on(trying, play(game, "battle:rear").state)
    assert policy.has_moved_on(trying, play(game, "battle:aid", "done").state)
    assert game.state.units is trying.units


def test_a_loss_check_after_the_enemys_standard_leaves_the_turn_with_the_enemy():
    game = play(skirmish(*LINES, unit("rear PK 1", "1410"), unit("aid PK 1", "0514"), level=8), "pass")
    policy, start = game.rules.policy, game.state
    game.script_dice(0, 0)
    state = play(game, "standard:foe", "rally").state
    assert game.decision.kind == "continue" and game.decision.seat == "north"
    assert policy.trial_score(state, "south", start) == pytest.approx(0.81 * score(state, "south"))


def test_variations_leave_alone_the_enemies_that_the_best_plan_spared_or_attack_them_on_purpose():
    game = play(skirmish(*LINES), "battle:van")
    best = next(each for each in game.rules.policy.alternatives(game.state, game.decision.ids) if each.plan.spared)
    for _, plan, *_ in varied(game, None, best):
        assert best.plan.spared <= plan.spared | together([*plan.posted, *(plan.going or ())])[1]


def test_a_disordered_unit_scores_better_out_of_the_enemys_reach():
    def standing(hex):
        game = skirmish(*LINES, unit("van PK 1", hex, status="disordered"), level=15)
        return score(play(game, "pass").state, "south")

    assert standing("1710") > standing("1106")


def test_the_squire_brings_up_fewer_attackers_than_the_captain():
    def attackers(name, seed):
        game, bot = play(skirmish(*LINES), "battle:van"), make_bot(name, seed)
        while game.decision.kind in ("orders", "move", "face", "move-leader"):
            game.choose(bot.choose(Seat(game, "south")))
        return sum(not game.state.units[id].hex.startswith("12") for id in game.state.fighting("van"))

    assert 1 <= fmean(attackers("squire", seed) for seed in range(8)) < attackers("captain", 0) - 1


def test_luck_is_nothing_over_all_the_faces_of_each_die():
    game = khgame.new_game("hastings", seed=1)
    start = game.state
    list(islice(play_out(game, {seat: make_bot("captain", 1, seat) for seat in game.seats}), 200))
    rolls = [entry for entry in game.view(None).entries() if luck_since(start, [entry], "norman")]
    assert {type(entry) for entry in rolls} == {Fired, Fought, Rolled}
    for entry in rolls:
        faces = [luck_since(start, [evolve(entry, die=die)], "norman") for die in FACES]
        assert sum(faces) == pytest.approx(0, abs=1e-9)
        assert luck_since(start, [entry], "saxon") == -luck_since(start, [entry], "norman")


def test_a_repulse_is_worse_luck_for_each_more_attacker_in_good_order():
    start = skirmish(*LINES, unit("van PK 1", "1214", status="disordered")).state

    def repulse(*numbers):
        names = tuple(start.name(f"van-pk{number}") for number in numbers)
        entry = Fought("south", "shock", names, start.name("foe-pk8"), "1008", False, 0, (), ("attacker-disordered",))
        return in_combat(start, [entry], "south")

    assert repulse(8, 9, 10) < repulse(8, 9) < repulse(8) == repulse(8, 1) < 0


def test_the_network_has_a_row_for_every_figure_of_either_turn():
    state = play(skirmish(*LINES, unit("rear PK 1", "1410")), "battle:van", "done").state
    assert [list(turn.figures) for turn in turns(state, state.stack[-1])] == [network().names] * 2


def test_a_try_to_continue_scores_between_keeping_the_turn_and_losing_it():
    rear = [unit(f"rear MM {n}", f"13{n:02}") for n in range(8, 12)]
    game = play(skirmish(*LINES, *rear, level=15), "battle:van", "done")
    trying, (tried, failed) = game.state, turns(game.state, game.state.stack[-1])
    assert (tried.seat, failed.seat, tried.chance + failed.chance) == ("south", "north", 1) and 0 < tried.chance < 1
    before = log_odds(trying, trying.stack[-1], "south")
    assert log_odds(trying, ChooseActivation("north"), "south") < before
    game.script_dice(9)
    lost = play(game, "battle:rear").state
    lucky = luck_since(trying, newest(lost.log, lost.logged - trying.logged), "south")
    after = log_odds(lost, lost.stack[-1], "south")
    assert lucky < 0 and abs(tanh((after - lucky) / 2) - tanh(before / 2)) < abs(tanh(after / 2) - tanh(before / 2)) / 3


def test_it_thinks_less_in_a_battle_that_is_settled():
    def effort(*units):
        game = play(skirmish(*units, level=12), "battle:van")
        return game.rules.policy.effort(game.state)

    beaten = [unit(f"foe PK {n}", f"10{n:02}", status="disordered") for n in range(8, 13)]
    assert 0 < effort(*LINES[:5], *beaten) < effort(*LINES) / 2


@pytest.mark.parametrize("status", ["disordered", "retired"])
def test_harm_to_the_enemy_raises_the_score(status):
    hurt = [*LINES[:-2], *(unit(f"foe PK {n}", f"10{n}", status=status) for n in (11, 12))]
    even, better = (score(skirmish(*units, level=15).state, "south") for units in (LINES, hurt))
    assert better > even


def test_a_leaders_fall_is_bad_luck_and_his_escape_a_little_good():
    game = skirmish(*LINES, leaders={"van": "1210"})

    def lucky(die):
        state = game.state.clone()
        state.script = (die,)
        leaders.risk(state, "1210", routed=False)
        return in_combat(game.state, newest(state.log, state.logged - game.state.logged), "south")

    assert lucky(9) < -2 < 0 < lucky(0) < 1
    assert sum(map(lucky, FACES)) == pytest.approx(0)


def test_the_marshal_plays_an_activation_through():
    game, bot = skirmish(*LINES, level=15), make_bot("marshal-easy", 1)
    while game.decision and game.decision.seat == "south" and game.decision.kind != "continue":
        game.choose(bot.choose(Seat(game, "south")))
    assert any(isinstance(entry, Fought) for entry in game.view(None).entries())


def test_it_makes_fewer_trials_in_a_great_battle_where_each_is_slow():
    def effort(columns):
        rows = [(battle, column, row) for battle, each in columns.items() for column in each for row in range(1, 16)]
        units = [unit(f"{battle} PK {n}", f"{column:02}{row:02}") for n, (battle, column, row) in enumerate(rows, 1)]
        game = play(skirmish(*units, level=30), "battle:van")
        return game.rules.policy.effort(game.state)

    assert effort({"van": (12, 13, 14), "foe": (8, 9, 10)}) < 0.6 * effort({"van": (12,), "foe": (10,)})


def test_a_shot_at_a_unit_that_has_just_been_made_unsteady_is_read_from_its_new_column():
    start = skirmish(*LINES, unit("van A 1", "1214")).state
    target = start.name("foe-pk8")
    shot = Fired("south", "fire", start.name("van-a1"), target, "1008", 4, (), ())
    unsteady, cry = Played("south", "unsteady", target), Played("north", "battle-cry", target)
    assert in_combat(start, [unsteady, cry, shot], "south") == in_combat(start, [shot], "south")
    assert in_combat(start, [shot], "south") < in_combat(start, [unsteady, shot], "south")


def test_an_army_with_no_unit_left_is_sure_to_break_whatever_its_flight_level():
    state = skirmish(*LINES, level=99).state.clone()
    for id in state.fighting("north"):
        state.change(id, status="eliminated", hex="")
    assert (flight.break_chance(state, "north"), flight.break_chance(state, "south")) == (1, 0)
