"""Scenario C: the Fatimid civil war, and the other rules about Egypt."""

from functools import partial

import pytest

from khgame.games.kingdom.entries import LeaderLost
from khgame.games.kingdom.state import Bonus
from tests.games.kingdom import build
from tests.games.kingdom.build import (
    activate,
    aligned,
    army,
    asked,
    attrition,
    begin_year,
    dead,
    eliminated,
    end_year,
    follow_suggestions,
    having,
    inside,
    logged,
    offers,
    opening,
    options,
    outside,
    owner,
    play,
    pool,
    pooled,
    score,
    siege,
    to_play,
    uses,
    vp,
    where,
)

position = partial(build.position, scenario="C")
marching = partial(build.marching, scenario="C")
FATIMID = "fatimids/1-4/0-4"
VIZIERS = army("shawar", 4, at="minyah"), army("dirgham", 4, at="cairo")


def at_war(*parts, backing="shawar", **settings):
    """Amalric has entered Egypt and backed a vizier, and the Christian is to play again."""
    game = marching(army("amalric", 1, at="gaza"), *VIZIERS, **settings)
    play(game, "march:al-arish", "back:" + backing, "march:gaza", "stop")
    game.edit(lambda state: [part(state) for part in parts])
    return game


def christian(who, units=0, **place):
    return army(who, units, side="christian", **place)


def muslim(who, units=0, **place):
    return army(who, units, side="muslim", **place)


def test_c_the_viziers_serve_nobody_at_first():
    table = opening("C").view().position
    assert [(stack.side, stack.leaders) for space in ("minyah", "cairo") for stack in table.stacks[space]] == [
        ("neutral", ("shawar",)),
        ("neutral", ("dirgham",)),
    ]


@pytest.mark.parametrize(
    ("leader", "side", "other"), [("amalric", "christian", "muslim"), ("shirkuh", "muslim", "christian")]
)
@pytest.mark.parametrize(("backed", "his", "rivals"), [("shawar", "minyah", "cairo"), ("dirgham", "cairo", "minyah")])
def test_c_the_first_army_into_egypt_picks_a_vizier_and_the_opponent_gets_the_other(
    leader, side, other, backed, his, rivals
):
    game = play(marching(army(leader, 1, at="gaza"), *VIZIERS), "march:al-arish", "back:" + backed)
    assert outside(game, side, his).leaders == (backed,)
    assert outside(game, side, his).units == outside(game, other, rivals).units == (FATIMID,) * 4
    assert asked(play(game, "march:bir-el-abd")) == "march"


def test_c_without_the_war_or_without_an_army_nobody_picks():
    for game in (
        marching(army("amalric", 1, at="gaza"), *VIZIERS, without="civil-war"),
        marching(army("amalric", at="gaza"), *VIZIERS),
    ):
        assert asked(play(game, "march:al-arish")) == "march"


@pytest.mark.parametrize("guest", [army("hospitallers", 1, at="cairo"), army("raymond-iii", at="cairo")])
def test_c_pieces_that_stand_with_a_vizier_leave_when_he_goes_over_to_their_enemy(guest):
    game = play(marching(army("shirkuh", 1, at="gaza"), *VIZIERS, guest), "march:al-arish", "back:dirgham", "stop")
    assert not outside(game, "christian", "cairo")
    assert outside(game, "muslim", "cairo").leaders == ("dirgham",)


def test_c_fatimid_units_that_are_dropped_off_are_neutral_and_either_side_picks_them_up():
    game = activate(at_war(), "shawar")
    play(
        game, "march:maghagha", "march:fayoum", "decline", "regroup", "drop:" + FATIMID, "go", "march:maghagha", "stop"
    )
    assert outside(game, "neutral", "fayoum").units == (FATIMID,)
    game.edit(to_play("muslim"))
    play(game, "activate:dirgham", "none", "go", "march:fayoum", "decline", "regroup", "take:" + FATIMID, "go")
    assert game.state.march.force.units == (FATIMID,)


def test_c_egypt_scores_for_nobody_during_the_war():
    game = at_war(backing="dirgham")
    assert (vp(game, "christian"), vp(game, "muslim")) == (21, 9)


@pytest.mark.parametrize("leader", ["amalric", "nur-ad-din"])
def test_c_all_egypt_is_friendly_to_both_and_nobody_forages_there(leader):
    host, route = army(leader, 6, at="al-arish"), ("march:bir-el-abd", "march:pelusium", "march:bilbais")
    game = play(marching(host, *VIZIERS), route[0], "back:dirgham", *route[1:])
    assert not options(game) & {"summon", "besiege"}
    assert (attrition(play(game, "stop"), "foraging"), game.state.alignment["fatimids"]) == ([], "neutral")
    peace = play(marching(host, without="civil-war"), *route, "stop")
    assert attrition(peace, "foraging") == [2 + 1 + 2]
    assert peace.state.alignment["fatimids"] != "neutral"


def test_c_a_stronghold_with_one_sides_pieces_inside_can_be_besieged():
    game = activate(at_war(christian("amalric", 4, at="bilbais")), "amalric")
    play(game, "march:cairo", "withdraw", "besiege")
    assert (inside(game, "cairo").leaders, game.state.sieges["cairo"].besieger) == (("dirgham",), "christian")


@pytest.mark.parametrize(("backing", "shares"), [("shawar", (3, 2)), ("dirgham", (2, 3))])
def test_c_the_force_pool_is_split_with_the_odd_unit_to_shawar(backing, shares):
    game, mustered = begin_year(at_war(pool("fatimids", 5), backing=backing)), {}
    while asked(game) == "muster":
        seat = game.decision.seat
        space = {"christian": "damietta", "muslim": "alexandria"}[seat]
        play(game, "muster:" + space, "go")
        mustered[seat] = len(outside(game, "neutral", space).units)
    assert (mustered["christian"], mustered["muslim"]) == shares


def test_c_the_replacement_points_are_split():
    game, seats = begin_year(at_war(eliminated("fatimids", 6))), []
    while asked(game) == "replace":
        seats.append(game.decision.seat)
        play(game, f"rebuild:{FATIMID}/r")
    assert sorted(seats) == ["christian"] * 2 + ["muslim"] * 2


def test_c_fatimid_units_do_not_demobilize_during_the_war():
    game = at_war(christian("shawar", 3, at="suez"))
    follow_suggestions(end_year(game), until="first")
    assert (len(outside(game, "christian", "suez").units), len(outside(game, "muslim", "cairo").units)) == (3, 4)
    assert (len(outside(game, "neutral", "minyah").units), attrition(game, "winter")) == (4, [])


def dirgham_falls_in_battle(*parts):
    game = at_war(muslim("dirgham", 1, at="mansurah", reduced=True), christian("amalric", 4, at="bilbais"), *parts)
    return play(activate(game, "amalric"), "march:mansurah", "stand", "stop", dice=[6, 1, 6, 6])


def test_c_a_vizier_dies_instead_of_rolling_for_leader_loss():
    assert logged(dirgham_falls_in_battle(), LeaderLost) == [LeaderLost("muslim", "dirgham", "dies")]


def test_c_a_vizier_who_surrenders_dies():
    game = activate(at_war(christian("amalric", 4, at="bilbais")), "amalric")
    play(game, "march:cairo", "withdraw", "besiege", "press:cairo", "roll", dice=[6, 6])
    assert where(game, "dirgham") == "dead"


def test_c_when_a_vizier_dies_the_others_player_gains_a_vp_and_all_the_fatimids():
    game = dirgham_falls_in_battle()
    assert (game.state.alignment["fatimids"], game.state.holder["cairo"]) == ("christian", "christian")
    assert (vp(game, "christian"), vp(game, "muslim")) == (21 + 1 + 5, 9)
    assert not game.state.forces["neutral"]
    assert not game.state.forces["muslim"]


def test_c_the_winning_viziers_army_stays_where_it_stands():
    assert (
        where(dirgham_falls_in_battle(christian("shawar", 2, at="west-sinai-desert")), "shawar") == "west-sinai-desert"
    )


def test_c_the_losers_pieces_leave_the_strongholds_of_egypt():
    game = dirgham_falls_in_battle(muslim("shirkuh", 2, at="alexandria"))
    assert owner(game, where(game, "shirkuh")) == "seljuks"


def test_c_if_both_viziers_die_the_fatimids_are_neutral():
    game = play(at_war(dead("shawar"), dead("dirgham")), "pass")
    assert (game.state.holder["cairo"], vp(game, "christian"), vp(game, "muslim")) == ("neutral", 21, 9)


def test_c_after_the_war_fatimids_demobilize_and_may_leave_egypt():
    game = dirgham_falls_in_battle(christian("shawar", 2, at="al-arish"))
    assert offers(activate(game.clone(), "shawar"), "march:gaza")
    assert not outside(follow_suggestions(end_year(game), until="muster replace"), "christian", "al-arish")


def test_c_fatimids_stay_in_egypt_during_the_war():
    assert not offers(activate(at_war(christian("shawar", 2, at="al-arish")), "shawar"), "march:gaza")


def test_c_an_unfinished_war_gives_nobody_cairo():
    game = at_war(score("christian", 30), backing="dirgham", turn=7)
    assert end_year(game).result.draw


WINTER_CAMPAIGN = having(bonuses=(Bonus("christian", "wintering", 0, "Winter Campaign", "year", "amalric"),))


@pytest.mark.parametrize("war", [True, False])
@pytest.mark.parametrize("space", ["suez", "cairo"])
def test_c_other_units_in_egypt_demobilize_every_year_even_on_a_winter_campaign(war, space):
    for without, left in ((None, 0), ("no-wintering", 3)):
        game = at_war(backing="dirgham", without=without)
        if not war:
            game.edit(dead("shawar"))
            play(game, "pass")
        game.edit(christian("amalric", 3, at=space))
        game.edit(WINTER_CAMPAIGN)
        follow_suggestions(end_year(game), until="muster first")
        assert outside(game, "christian", space).units.count("jerusalem/2-4/1-4") == left


def test_c_they_demobilize_even_from_a_siege():
    game = at_war(
        muslim("dirgham", 1, at="bilbais", inside=True), christian("amalric", 3, at="bilbais"), siege("bilbais")
    )
    end_year(game)
    assert (pooled(game, "jerusalem").leaders, game.state.sieges) == (("amalric",), {})


def test_c_templars_may_not_enter_egypt():
    templar = army("amalric", ["templars/3-4/3-4"], at="gaza")
    assert not offers(marching(templar), "march:al-arish")
    assert offers(marching(templar, without="keep-out"), "march:al-arish")
    assert offers(marching(army("amalric", ["hospitallers/3-4/3-4"], at="gaza")), "march:al-arish")
    assert not offers(
        play(position(army("amalric", ["templars/3-4/3-4"], at="acre")), "sail:acre", "go"), "land:damietta"
    )
    assert not offers(begin_year(position(pool("templars", 1))), "muster:cairo")


@pytest.mark.parametrize(("turn", "without", "may"), [(6, None, True), (7, None, False), (7, "no-event", True)])
def test_c_fickle_fatimids_is_no_event_on_the_last_turn(turn, without, may):
    game = play(at_war(dead("shawar"), hand=["C1"], turn=turn, without=without), "pass")
    assert game.content.cards["C1"].name == "Fickle Fatimids"
    assert ("event" in uses(game, "C1")) == may


@pytest.mark.parametrize(
    ("scenario", "power"), [("C", "antioch"), ("C", "tripoli"), ("D", "antioch"), ("D", "tripoli"), ("H", "mongols")]
)
def test_c_d_h_diplomacy_never_makes_some_powers_pro_muslim(scenario, power):
    def courtable(alignment, without=None):
        parts = aligned(power, alignment), having(advantage="muslim")
        return power in uses(position(*parts, scenario=scenario, without=without, side="muslim"), verb="envoy")

    assert (courtable("christian"), courtable("neutral"), courtable("neutral", "never-joins")) == (True, False, True)


@pytest.mark.parametrize(("scenario", "leader"), [("C", "amalric"), ("D", "guy")])
def test_c_d_a_christian_attack_does_make_them_pro_muslim(scenario, leader):
    game = marching(army(leader, 2, at="beirut"), aligned("tripoli", "neutral"), scenario=scenario)
    assert play(game, "march:tripoli").state.alignment["tripoli"] == "muslim"


def test_c_a_lone_leader_who_is_intercepted_does_not_pick_up_the_neutral_units_there():
    game = at_war(christian("shawar", at="maghagha"), army("fatimids", 1, at="atfih"))
    play(activate(game, "shawar"), "march:atfih", "intercept:dirgham", "go")
    assert (inside(game, "atfih").leaders, len(outside(game, "muslim", "atfih").units)) == (("shawar",), 4 + 1)


def test_c_a_siege_of_the_winning_vizier_ends_with_the_war():
    besieged = (
        christian("shawar", 1, at="damietta", inside=True),
        muslim("shirkuh", 2, at="damietta"),
        siege("damietta"),
    )
    game = play(at_war(*besieged, dead("dirgham")), "pass")
    assert (outside(game, "christian", "damietta").leaders, game.state.sieges) == (("shawar",), {})
    assert owner(game, where(game, "shirkuh")) == "seljuks"


def test_c_a_march_into_egypt_forages_for_its_steps_outside_it():
    game = activate(at_war(christian("amalric", 6, at="negev")), "amalric")
    assert attrition(play(game, "march:ailah", "march:east-sinai-desert", "stop"), "foraging") == [2 - 1]
