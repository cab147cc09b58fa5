"""Scenario F: the Mamluk Revolution, and the alliance that comes of it."""

from functools import partial

import pytest

from khgame.games.kingdom.pieces import Force
from tests.games.kingdom import build
from tests.games.kingdom.build import (
    activate,
    aligned,
    army,
    asked,
    begin_year,
    dead,
    eliminated,
    end_year,
    follow_suggestions,
    having,
    held,
    inside,
    opening,
    options,
    outside,
    owner,
    play,
    pooled,
    prisoner,
    rolls,
    score,
    siege,
    to_play,
    uses,
    vp,
    where,
)

position = partial(build.position, scenario="F")
#: The die that sends each half over to the Christian.
AYYUBIDS, MAMLUKS = 1, 6
EGYPT = {"cairo", "damietta", "alexandria", "rosetta", "bilbais"}


def revolt(die, *parts, printed=True, turn=3, **settings):
    game = position(*parts, printed=printed, hand=["F1"], side="christian", turn=turn, **settings)
    return play(game, "card:F1", "event", dice=[die])


def after_revolt(die, *parts, **settings):
    return follow_suggestions(revolt(die, *parts, **settings), until="card")


def test_f_the_mamluks_take_egypt_and_the_ayyubids_keep_the_rest():
    before, game = opening("F").state, revolt(AYYUBIDS)
    assert game.state.owner == before.owner | dict.fromkeys(EGYPT, "mamluks")
    assert game.state.control == before.control | {"egypt": "mamluks"}


def test_f_ayyubid_units_in_egypt_become_mamluk_as_they_stand():
    game = revolt(AYYUBIDS, army("ayyubids", 1, at="suez", reduced=True), held("bilbais", low=True))
    assert outside(game, "muslim", "cairo") == Force(units=("mamluks/2-6/1-6",) * 4)
    assert outside(game, "muslim", "suez").units == ("mamluks/2-6/1-6/r",)
    assert outside(game, "christian", "damascus").units == ("ayyubids/2-6/1-6",) * 2
    assert "bilbais" in game.state.low


def test_f_a_siege_in_egypt_goes_on_against_the_mamluks_unless_they_change_sides():
    parts = army("louis", 4, at="bilbais"), army("ayyubids", 1, at="bilbais", inside=True), siege("bilbais")
    game = after_revolt(AYYUBIDS, *parts)
    assert (list(game.state.sieges), inside(game, "bilbais").units) == (["bilbais"], ("mamluks/2-6/1-6",))
    assert not after_revolt(MAMLUKS, *parts).state.sieges


def test_f_ayub_and_turanshah_leave_the_game():
    for game in (revolt(AYYUBIDS), revolt(AYYUBIDS, army("turanshah", at="aleppo"))):
        assert (where(game, "ayub"), where(game, "turanshah")) == ("dead", "dead")


def allies(game):
    return [power for power in ("ayyubids", "mamluks") if game.state.alignment[power] == "christian"]


@pytest.mark.parametrize("die", range(1, 7))
def test_f_a_die_picks_the_christians_ally(die):
    assert allies(revolt(die)) == ["ayyubids" if die <= 3 else "mamluks"]


@pytest.mark.parametrize(("city", "die", "ally"), [("cairo", AYYUBIDS, "mamluks"), ("damascus", MAMLUKS, "ayyubids")])
def test_f_holding_cairo_or_damascus_settles_the_ally_without_a_die(city, die, ally):
    game = revolt(die, held(city, "crusaders"), printed=False)
    assert (allies(game), owner(game, city), rolls(game, "Mamluk Revolution")) == ([ally], "crusaders", [])


@pytest.mark.parametrize(("die", "side"), [(AYYUBIDS, "muslim"), (MAMLUKS, "christian")])
def test_f_the_mamluk_player_places_aybeg_baibars_and_new_units(die, side):
    game = revolt(die)
    assert (game.decision.seat, options(game, "place")) == (side, EGYPT)
    play(game, "place:rosetta", "place:bilbais", "place:bilbais", "place:bilbais")
    ratings = {game.content.leaders[id].name: game.content.leaders[id].ratings for id in ("aybeg", "baibars")}
    assert ratings == {"Aybeg": "3/3/6", "Baibars": "1/4/4"}
    assert outside(game, side, "rosetta") == Force(("aybeg",))
    assert outside(game, side, "bilbais") == Force(("baibars",), ("mamluks/3-6/2-6",) * 2)
    assert pooled(game, "mamluks") == Force(units=("mamluks/2-6/1-6",) * 2)


@pytest.mark.parametrize("die", [AYYUBIDS, MAMLUKS])
def test_f_an_ayyubid_baibars_gives_way_to_the_mamluk_one_where_he_stands(die):
    game = revolt(die, army("baibars-the-guardsman", at="damietta"))
    while asked(game) == "deploy-piece":
        play(game, "place:cairo")
    assert (where(game, "baibars-the-guardsman"), where(game, "baibars")) == ("dead", "damietta")


def test_f_a_captive_baibars_stays_a_prisoner():
    assert where(after_revolt(AYYUBIDS, prisoner("baibars-the-guardsman")), "baibars") == "prison"


@pytest.mark.parametrize("fate", [[], [dead("yusuf")]])
def test_f_the_ayyubid_player_may_move_yusuf_alive_or_dead(fate):
    game = follow_suggestions(revolt(AYYUBIDS, *fate), until="survivor")
    assert game.decision.seat == "christian"
    assert options(game, "place") == {space for space, power in game.state.owner.items() if power == "ayyubids"}
    assert where(play(game.clone(), "stay"), "yusuf") == ("dead" if fate else "aleppo")
    assert where(play(game, "place:kerak"), "yusuf") == "kerak"


def test_f_both_halves_have_three_replacements_and_the_dead_stay_ayyubid():
    game = after_revolt(MAMLUKS, eliminated("ayyubids", 4), printed=False)
    game.edit(eliminated("mamluks", 4, type="3-6/2-6"))
    game.edit(having(low=frozenset()))
    begin_year(game)
    rebuilt = []
    while asked(game) == "replace":
        (unit,) = options(game, "rebuild")
        rebuilt.append((game.decision.seat, unit))
        play(game, "rebuild:" + unit)
    assert rebuilt == [("christian", "mamluks/3-6/2-6/r")] * 3 + [("muslim", "ayyubids/2-6/1-6/r")] * 3


@pytest.mark.parametrize(("die", "muslim_vp"), [(AYYUBIDS, 5), (MAMLUKS, 12)])
def test_f_the_ally_is_worth_three_vp_and_its_strongholds_nothing(die, muslim_vp):
    game = after_revolt(die)
    assert (vp(game, "christian"), vp(game, "muslim")) == (7 + 3, muslim_vp)
    assert vp(after_revolt(die, without="alliance"), "christian") == 7


def test_f_the_three_vp_last_as_long_as_the_alliance():
    game = after_revolt(MAMLUKS)
    game.edit(to_play("muslim"))
    play(game, "envoy:mamluks", dice=[3])
    assert (game.state.alignment["mamluks"], vp(game, "christian"), vp(game, "muslim")) == ("neutral", 7, 12)
    game.edit(aligned("mamluks", "muslim"))
    assert (vp(game, "christian"), vp(game, "muslim")) == (7, 17)


@pytest.mark.parametrize(("die", "ally"), [(AYYUBIDS, "ayyubids"), (MAMLUKS, "mamluks")])
def test_f_only_the_half_that_went_over_can_be_courted(die, ally):
    game = after_revolt(die, having(advantage="christian"))
    assert uses(game, verb="envoy") == {"armenia"}
    game.edit(aligned(ally, "neutral"))
    assert uses(game, verb="envoy") == {"armenia", ally}
    assert "ayyubids" in uses(position(having(advantage="christian"), without="alliance"), verb="envoy")


def louis_takes(game, city):
    game.edit(army("louis", 8, at=city))
    return play(activate(game, "louis"), "summon", dice=[6])


def test_f_holding_damascus_and_cairo_together_wins_at_once():
    assert louis_takes(position(), "cairo").result is None
    assert louis_takes(position(held("damascus", "crusaders")), "cairo").result.winners == ("christian",)


def test_f_an_allys_cairo_does_not_count():
    assert louis_takes(after_revolt(MAMLUKS, printed=False), "damascus").result is None


def test_f_what_the_christian_takes_from_the_mamluks_does_not_go_to_his_ayyubid_ally():
    game = revolt(AYYUBIDS, held("damascus", "crusaders"), printed=False)
    louis_takes(play(game, *["place:rosetta"] * 4, "stay"), "cairo")
    assert (owner(game, "cairo"), game.state.control["egypt"]) == ("crusaders", "crusaders")
    assert game.result.winners == ("christian",)


@pytest.mark.parametrize(("die", "needed"), [(AYYUBIDS, 5), (MAMLUKS, 12)])
def test_f_after_the_revolution_the_muslim_needs_5_vp_as_the_mamluks_or_12_as_the_ayyubids(die, needed):
    for points, winners in ((needed, ("muslim",)), (needed - 1, ())):
        game = after_revolt(die, turn=5)
        game.edit(score("muslim", points))
        assert end_year(game).result.winners == winners
