"""Sailing, landing and being thrown back into the sea."""

from khgame.games.kingdom.entries import Attrited
from tests.games.kingdom.build import (
    army,
    asked,
    inside,
    logged,
    offers,
    options,
    outside,
    owner,
    play,
    position,
    siege,
    uses,
    where,
)


def test_leaders_sail_with_up_to_five_units_whatever_their_command():
    game = play(position(army("raymond-iii", units=7, at="tripoli")), "sail:tripoli")
    assert not options(game, "take")
    play(game, "go", "land:acre")
    assert len(outside(game, "christian", "acre").units) == 5
    assert asked(game) == "card"


def test_several_leaders_may_sail_together():
    game = play(position(army("richard philip", units=2, at="mediterranean")), "sail:mediterranean", "go", "land:acre")
    assert outside(game, "christian", "acre").leaders == ("richard", "philip")


def test_sailing_needs_a_leader_in_a_port():
    assert not uses(position(army("guy", 2, at="nablus"), army("jerusalem", 2, at="acre")), verb="sail")


def test_a_voyage_ends_in_a_port_and_never_in_the_mediterranean():
    game = play(position(army("guy", units=2, at="acre")), "sail:acre", "go")
    ports = {id for id, space in game.content.board.spaces.items() if space.port}
    assert options(game, "land") == ports - {"acre", "mediterranean"}


def test_sailing_causes_no_foraging_and_cannot_be_intercepted():
    game = position(army("guy", units=5, at="acre"), army("saladin", units=4, at="nablus"))
    play(game, "sail:acre", "go", "land:jaffa")
    assert (asked(game), logged(game, Attrited)) == ("card", [])


def test_a_landing_at_an_enemy_port_may_summon_or_besiege_but_not_march():
    game = play(position(army("guy", units=5, at="acre")), "sail:acre", "go", "land:damietta")
    assert options(game) == {"summon", "besiege", "stop"}


def test_a_beaten_landing_goes_back_where_it_sailed_from():
    game = position(army("guy", units=5, at="acre"), army("al-adil", units=2, at="damietta"), dice=[1, 1])
    play(game, "sail:acre", "go", "land:damietta", "stand")
    assert where(game, "guy") == "acre"


def test_a_beaten_landing_from_a_besieged_port_goes_back_inside():
    game = position(
        army("guy", units=3, at="acre", inside=True),
        army("saladin", units=4, at="acre"),
        siege("acre"),
        army("al-adil", units=2, at="damietta"),
    )
    play(game, "sail:acre", "go", "land:damietta", "stand")
    assert inside(game, "acre").leaders == ("guy",)


def test_a_beaten_landing_from_before_an_enemy_port_does_not_get_inside_it():
    game = position(
        army("guy", units=5, at="alexandria"),
        army("ayyubids", units=1, at="alexandria", inside=True),
        siege("alexandria"),
        army("al-adil", units=2, at="damietta"),
    )
    play(game, "sail:alexandria", "go", "land:damietta", "stand")
    assert outside(game, "christian", "alexandria").leaders == ("guy",)
    assert inside(game, "alexandria").units == ("ayyubids/2-6/1-6",)


def test_a_beaten_landing_does_not_overfill_the_castle_that_it_sailed_from():
    game = position(
        army("guy", units=4, at="tyre", inside=True),
        army("ayyubids", units=2, at="tyre"),
        siege("tyre"),
        army("jerusalem", units=2, at="ascalon", inside=True),
        army("al-adil", units=2, at="ascalon"),
        siege("ascalon"),
    )
    play(game, "sail:tyre", "go", "land:ascalon", "stand", "join", "retreat:tyre", dice=[1, 2])
    assert len(inside(game, "tyre").units) == 4


def test_a_force_of_muslim_faith_sails_only_between_friendly_ports():
    game = position(army("al-adil", units=2, at="damietta"), army("saladin", units=2, at="jaffa"))
    assert uses(game, verb="sail") == {"damietta"}
    assert options(play(game, "sail:damietta", "go")) == {"land:alexandria", "land:rosetta"}


def besieged_acre(blockade):
    return position(
        army("guy", units=2, at="acre", inside=True),
        army("saladin", units=4, at="acre"),
        siege("acre", blockade=blockade),
        army("raymond-iii", units=2, at="tripoli"),
    )


def test_a_besieged_port_can_be_sailed_into_and_out_of():
    game = besieged_acre(blockade=False)
    assert uses(game, verb="sail") == {"acre", "tripoli"}
    play(game, "sail:tripoli", "go", "reinforce:acre")
    assert len(inside(game, "acre").units) == 4
    play(game, "sail:acre", "go", "land:tyre")
    assert where(game, "guy") == "tyre"
    assert (owner(game, "acre"), list(game.state.sieges)) == ("jerusalem", ["acre"])


def test_a_blockaded_port_can_be_neither_left_nor_entered_by_sea():
    game = besieged_acre(blockade=True)
    assert uses(game, verb="sail") == {"tripoli"}
    play(game, "sail:tripoli", "go")
    assert not offers(game, "reinforce:acre")
    assert not offers(game, "land:acre")


def test_a_besieger_cannot_avoid_a_landing():
    game = play(besieged_acre(blockade=False), "sail:tripoli", "go", "land:acre")
    assert asked(game) == "join-relief"
