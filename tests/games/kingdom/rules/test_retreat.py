"""After a battle: retreat, pursuit and leader loss."""

import pytest

from khgame.engine.log import total
from khgame.games.kingdom.entries import LeaderLost, Pursued
from tests.games.kingdom.build import (
    army,
    held,
    inside,
    logged,
    marching,
    offers,
    options,
    outside,
    play,
    steps,
    where,
)

FOOT, HORSE = "ayyubids/2-4/1-4", "ayyubids/2-6/1-6"
#: Between four units of strength 2 a side and equal leaders: 1 v 0, 3 v 0 and 0 v 0.
MINOR, MAJOR, TIE = [2, 1], [6, 1], [1, 1]


def battle(start, field, dice, *others, attackers=(FOOT,) * 4, choice="stand"):
    game = marching(army("saladin", attackers, at=start), army("barbarossa", 4, at=field, type="2-4/1-4"), *others)
    foraging = [1] * (game.content.board.spaces[field].harsh or field in game.state.owner)
    return play(game, "march:" + field, choice, dice=[*foraging, *dice])


def test_a_defender_retreats_one_or_two_spaces_but_not_by_the_attackers_link():
    game = battle("bosra", "al-azraq-oasis", MINOR)
    assert options(game, "retreat") == {
        "as-salt",
        "wadi-al-hasa",
        "al-ashtara",
        "kerak",
        "jerusalem",
        "krak-de-montreal",
    }


def test_an_attacker_starts_back_the_way_he_came():
    assert options(battle("bosra", "al-azraq-oasis", TIE), "retreat") == {"bosra", "ras-al-ma", "al-ashtara"}


def test_nobody_retreats_into_enemy_units_or_an_enemy_stronghold():
    game = battle("bosra", "al-azraq-oasis", MINOR, army("ayyubids", 1, at="as-salt"), held("kerak", "ayyubids"))
    assert options(game, "retreat") == {"wadi-al-hasa", "krak-de-montreal"}


def test_the_loser_may_go_inside_his_stronghold():
    game = play(battle("tiberias", "acre", MINOR), "withdraw")
    assert steps(inside(game, "acre")) == 7
    assert not logged(game, Pursued)


def test_units_for_which_a_castle_has_no_room_must_retreat():
    game = battle("banyas", "tiberias", [4, 1], army("jerusalem", 2, at="tiberias"))
    play(game, "withdraw", "go")
    assert not offers(game, "withdraw")
    play(game, "retreat:acre")
    assert (len(inside(game, "tiberias").units), len(outside(game, "christian", "acre").units)) == (4, 2)


def test_a_pass_costs_a_step():
    game = play(battle("damascus", "banyas", MINOR), "retreat:tyre")
    assert steps(outside(game, "christian", "tyre")) == 8 - 1 - 1


def test_a_route_through_an_enemy_stronghold_is_allowed_only_when_there_is_no_other():
    assert options(battle("tadmor", "tiyas", MINOR), "retreat") == {"an-nabk", "krak-des-chevaliers"}
    assert not offers(battle("bosra", "al-ashtara", MINOR, held("tiberias", "ayyubids")), "retreat:acre")


def test_with_no_route_the_force_is_eliminated():
    game = battle("tadmor", "tiyas", [*MINOR, 3, 3], army("ayyubids", 1, at="homs"))
    assert len(game.state.eliminated["crusaders"]) == 4
    assert where(game, "barbarossa") == "prison"


def pursuit(game):
    return [total(entry.stance.modifiers) for entry in logged(game, Pursued)]


def test_pursuit_follows_a_major_victory_with_the_winners_remaining_strength():
    game = play(battle("damascus", "banyas", [6, 2]), "retreat:tiberias", dice=[4])
    assert logged(game, Pursued)[0].stance.strength == 8 - 1
    assert steps(outside(game, "christian", "tiberias")) == 8 - 3 - 3


def test_no_pursuit_follows_a_lesser_victory():
    assert pursuit(play(battle("damascus", "banyas", MINOR), "retreat:tiberias")) == []


@pytest.mark.parametrize(("dice", "expected"), [(MINOR, [0]), (MAJOR, [2])])
def test_a_retreat_through_a_stronghold_is_pursued_at_plus_two_after_a_major_defeat(dice, expected):
    assert pursuit(play(battle("tadmor", "tiyas", dice), "retreat:an-nabk")) == expected


@pytest.mark.parametrize(("cavalry", "expected"), [(1, [0]), (2, [1])])
def test_pursuit_is_at_plus_one_with_half_cavalry(cavalry, expected):
    game = battle("damascus", "banyas", MAJOR, attackers=[HORSE] * cavalry + [FOOT] * (4 - cavalry))
    assert pursuit(play(game, "retreat:tiberias")) == expected


def test_a_winner_who_tried_to_avoid_battle_pursues_at_minus_one():
    game = battle("damascus", "banyas", [6, 1, 6], choice="avoid:tiberias")
    assert pursuit(play(game, "retreat:damascus")) == [-1]


def wiped_out(at, start, dice, die):
    """Guy, of battle rating 1, loses his last step: on a die of 4 to a major victory, on 1 to a lesser one."""
    game = marching(army("saladin", 2, at=start, type="2-4/1-4"), army("guy", 1, at=at, reduced=True))
    foraging = [1] * game.content.board.spaces[at].harsh
    return play(game, "march:" + at, "stand", dice=[*foraging, die, 1, *dice])


@pytest.mark.parametrize(
    ("dice", "fate"),
    [([2, 3], "dead"), ([3, 3], "prison"), ([4, 4], "prison"), ([4, 5], "tiberias"), ([5, 6], "tiberias")],
)
def test_the_leader_loss_table(dice, fate):
    assert where(wiped_out("banyas", "damascus", dice, die=1), "guy") == fate


@pytest.mark.parametrize(("dice", "taken"), [([4, 5], True), ([5, 5], True), ([5, 6], False)])
def test_a_doubtful_escape_needs_a_friendly_stronghold_within_four_mp(dice, taken):
    game = wiped_out("deir-ez-zor", "wadi-al-miyah", dice, die=1)
    assert (game.state.prisoners, game.state.fallen) == (("guy",) * taken, ())


def test_a_major_defeat_is_minus_two_on_the_leader_loss_table():
    assert total(logged(wiped_out("banyas", "damascus", [3, 3], die=4), LeaderLost)[0].modifiers) == 1 - 2


def test_a_force_wiped_out_in_the_pursuit_rolls_for_its_leader():
    game = play(battle("damascus", "banyas", MAJOR), "retreat:tiberias", dice=[6, 2, 3])
    assert where(game, "barbarossa") == "dead"
