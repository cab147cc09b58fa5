"""What lasting and personal effects do in the less usual places."""

import pytest

from khgame.games.kingdom.content.cards import Card
from khgame.games.kingdom.events.conditions import Ground
from khgame.games.kingdom.events.leaders import Depart
from khgame.games.kingdom.events.operations import Activate
from khgame.games.kingdom.events.politics import Award
from khgame.games.kingdom.state import Bonus
from tests.games.kingdom.build import (
    army,
    asked,
    having,
    marching,
    offers,
    options,
    outside,
    play,
    pool,
    position,
    prisoner,
    uses,
    vp,
    where,
    with_card,
)

GUY_IS_ILL = having(bonuses=(Bonus("christian", "ill", 0, "Fever", "year", "guy"),))


def event(*effects, **settings):
    return with_card("op1", Card("An event", 1, effects, "blank", **settings))


def test_a_leader_who_is_ill_does_not_sail():
    assert not uses(position(army("guy", 2, at="acre"), GUY_IS_ILL), verb="sail")


def test_a_leader_who_is_ill_does_not_intercept_but_his_junior_may():
    on_foot = army("saladin", 2, at="damascus", type="2-4/1-4")
    game = marching(on_foot, army("guy reynald", 2, at="tiberias"), GUY_IS_ILL)
    assert options(play(game, "march:banyas"), "intercept") == {"reynald"}


def test_a_leader_who_is_ill_is_not_taken_along():
    game = play(marching(army("richard guy", 2, at="acre"), GUY_IS_ILL), "march:tyre", "stop")
    assert where(game, "guy") == "acre"


def two_activations(*parts):
    return play(position(*parts, event(Activate(count=2)), hand=["op1"]), "card:op1", "event", "target:guy", "go")


def test_a_second_leader_cannot_pick_up_pieces_that_stand_with_the_first():
    game = two_activations(army("guy", 2, at="tyre"), army("richard", at="jaffa"))
    play(game, "march:acre", "stop", "go", "march:acre")
    assert not offers(game, "regroup")
    assert len(outside(play(game, "march:tyre", "stop"), "christian", "acre").units) == 2


def test_only_a_joint_activation_may_delay_a_battle():
    game = two_activations(army("guy", 2, at="tiberias"), army("richard", at="jaffa"), army("ayyubids", 1, at="banyas"))
    assert asked(play(game, "march:banyas", "stand")) == "retreat"


@pytest.mark.parametrize("fate", [pool("guy"), prisoner("guy")])
def test_the_successor_of_a_leader_who_is_off_the_map_joins_the_force_pool(fate):
    game = play(position(fate, event(Depart("guy", successor="conrad")), hand=["op1"]), "card:op1", "event")
    assert (where(game, "guy"), where(game, "conrad")) == ("dead", "pool")


def test_an_event_may_award_victory_points():
    assert vp(play(position(event(Award(2)), hand=["op1"]), "card:op1", "event"), "christian") == 18 + 2


@pytest.mark.parametrize(("space", "may"), [("suez", True), ("gaza", False)])
def test_an_event_may_need_its_ground(space, may):
    card = event(Award(1), timing="response", needs=(Ground(("egypt",)),))
    assert offers(marching(army("guy", 1, at=space), card, enemy_hand=["op1"]), "card:op1") == may


def test_nobody_is_asked_for_a_response_once_every_one_is_in_plain_sight():
    game = position(army("guy", 2, at="acre"), enemy_hand=())
    game.edit(having(deck=(), discards=game.state.deck))
    play(game, "activate:guy").choose("go")
    assert asked(game) == "march"


def test_a_junior_dropped_off_by_the_first_leader_does_not_march_again():
    game = two_activations(army("guy reynald", 2, at="tyre"))
    play(game, "march:acre", "regroup", "leave:reynald", "go", "march:jaffa", "stop")
    assert (where(game, "reynald"), asked(game)) == ("acre", "card")
