"""What the marshal tries in a battle, and how it judges what comes of it."""

from itertools import islice

import pytest
from attrs import evolve

import khgame
from khgame.bots import Seat, make_bot
from khgame.games.norman.bot.luck import luck
from khgame.games.norman.bot.scoring import score
from khgame.games.norman.content.charts import FACES
from khgame.games.norman.entries import Fired, Fought, Rolled
from khgame.lab.batch import play_out
from tests.games.norman.build import skirmish, unit

LINES = [
    unit(f"{battle} PK {n}", f"{column}{n:02}") for battle, column in (("van", 12), ("foe", 10)) for n in range(8, 13)
]


def test_it_tries_other_moves_and_attacks_for_one_battle():
    game, ends = skirmish(*LINES), set()
    policy = game.rules.policy
    tried = [each for each in policy.alternatives(game.state, game.decision.ids) if each.choice == "battle:van"]
    for choice, plan, *_ in tried:
        trial = game.clone()
        trial.choose(choice)
        while trial.decision.kind not in ("declare", "continue", "activate"):
            choice, plan = policy.answer(trial.state, trial.decision.ids, plan)
            trial.choose(choice)
        ends.add(frozenset(trial.state.occupant))
    assert len(tried) >= 4 and len(ends) > 1


def test_its_first_alternative_is_the_captains_choice():
    game = khgame.new_game("lewes", seed=2)
    policy, bots, asked = game.rules.policy, {seat: make_bot("captain", 1, seat) for seat in game.seats}, 0
    for _ in islice(play_out(game, bots), 150):
        if (
            game.decision
            and policy.opens_plan(game.state)
            and (found := policy.alternatives(game.state, game.decision.ids))
        ):
            asked += 1
            assert found[0].choice == policy.answer(game.state, game.decision.ids, None)[0]
    assert asked >= 3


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
