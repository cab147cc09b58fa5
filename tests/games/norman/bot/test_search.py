"""What the marshal tries in a battle, and how it judges what comes of it."""

from itertools import islice
from statistics import fmean

import pytest
from attrs import evolve

import khgame
from khgame.bots import Seat, make_bot
from khgame.games.norman.bot.luck import luck
from khgame.games.norman.bot.scoring import score
from khgame.games.norman.content.charts import FACES
from khgame.games.norman.entries import Activated, Fired, Fought, Rolled
from khgame.games.norman.rules.melee import Advance
from khgame.games.norman.rules.results import Retreat
from khgame.games.norman.rules.shock import ChooseFight
from khgame.lab.batch import play_out
from tests.games.norman.build import play, skirmish, unit

LINES = [
    unit(f"{battle} PK {n}", f"{column}{n:02}") for battle, column in (("van", 12), ("foe", 10)) for n in range(8, 13)
]


def searches(game):
    """Each decision of a game between captains that has alternatives, with those and the captain's own answer."""
    policy, plans = game.rules.policy, {}
    while decision := game.decision:
        found = policy.alternatives(game.state, decision.ids, plans.get(decision.seat))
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
    game, searched = khgame.new_game("hastings", seed=1), set()
    for found, (choice, _) in searches(game):
        assert found[0].choice == choice
        if game.decision.kind == "orders":
            searched.add([entry.how for entry in game.view(None).entries() if isinstance(entry, Activated)][-1])
    assert searched == {"free", "continued", "seized"}


def test_it_tries_every_advance_retreat_and_order_of_fights():
    game, steps = khgame.new_game("hastings", seed=1), set()
    for found, _ in searches(game):
        if isinstance(step := game.state.stack[-1], Advance | Retreat | ChooseFight):
            steps.add(type(step))
            assert sorted(each.choice for each in found) == sorted(game.decision.ids)
    assert steps == {Advance, Retreat, ChooseFight}


def test_it_finds_attacks_that_gain_more_than_taking_the_best_group_first():
    game = khgame.new_game("hastings", seed=1)
    assert any(each.promise > 0.05 for found, _ in searches(game) if game.decision.kind == "orders" for each in found)


def test_the_squire_brings_up_fewer_attackers_than_the_captain():
    def attackers(name, seed):
        game, bot = play(skirmish(*LINES), "battle:van"), make_bot(name, seed)
        while game.decision.kind in ("orders", "move", "face", "move-leader"):
            game.choose(bot.choose(Seat(game, "south")))
        return sum(not game.state.units[id].hex.startswith("12") for id in game.state.fighting("van"))

    assert 1 <= fmean(attackers("squire", seed) for seed in range(8)) < attackers("captain", 0) - 1


def test_luck_is_nothing_over_all_the_faces_of_each_die():
    game = khgame.new_game("hastings", seed=1)
    list(islice(play_out(game, {seat: make_bot("captain", 1, seat) for seat in game.seats}), 200))
    rolls = [entry for entry in game.view(None).entries() if luck(game.content, [entry], "norman")]
    assert {type(entry) for entry in rolls} == {Fired, Fought, Rolled}
    for entry in rolls:
        faces = [evolve(entry, die=die) for die in FACES]
        assert luck(game.content, faces, "norman") == pytest.approx(0, abs=1e-9)
        assert luck(game.content, [entry], "saxon") == -luck(game.content, [entry], "norman")


@pytest.mark.parametrize("status", ["disordered", "retired"])
def test_harm_to_the_enemy_raises_the_score(status):
    hurt = [*LINES[:-2], *(unit(f"foe PK {n}", f"10{n}", status=status) for n in (11, 12))]
    even, better = (score(skirmish(*units, level=15).state, "south") for units in (LINES, hurt))
    assert better > even


def test_the_marshal_plays_an_activation_through():
    game, bot = skirmish(*LINES, level=15), make_bot("marshal-easy", 1)
    while game.decision and game.decision.seat == "south" and game.decision.kind != "continue":
        game.choose(bot.choose(Seat(game, "south")))
    assert any(isinstance(entry, Fought) for entry in game.view(None).entries())
