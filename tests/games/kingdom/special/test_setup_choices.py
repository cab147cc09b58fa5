"""The choices that open A, D, E, F and G."""

import pytest

from tests.games.kingdom.build import asked, follow_suggestions, offers, opening, options, outside, play, pooled


@pytest.mark.parametrize(
    ("scenario", "power", "among", "count"),
    [("A", "seljuks", 13, 8), ("E", "ayyubids", 22, 10), ("F", "ayyubids", 21, 10), ("G", "ayyubids", 18, 10)],
)
def test_a_e_f_g_the_muslim_picks_castles_to_start_low(scenario, power, among, count):
    game = opening(scenario)
    castles, already = options(game, "low"), game.state.low
    assert (game.decision.seat, len(castles), {game.state.owner[space] for space in castles}) == (
        "muslim",
        among,
        {power},
    )
    picked = sorted(castles)[:count]
    play(game, *("low:" + space for space in picked))
    assert (game.state.low, options(game, "low")) == (already | set(picked), set())
    assert not options(opening(scenario, without="low-garrisons"), "low")


def test_d_two_castles_of_one_power_buy_a_full_unit_of_it_in_any_friendly_space():
    game = play(opening("D"), "low:gaza")
    assert options(game, "low") == {"gaston", "tortosa"}
    play(game, "low:gaston")
    assert {"hebron", "antioch", "kerak"} <= options(game, "place")
    assert not options(game, "place") & {"banyas", "hama", "masyaf"}
    play(game, "place:hebron")
    assert outside(game, "christian", "hebron").units == ("templars/3-4/3-4",)
    assert game.state.low == {"gaza", "gaston"}
    assert not offers(game, "low:tortosa")


def test_d_the_christian_need_strip_no_castle():
    game = follow_suggestions(play(opening("D"), "done"), until="card")
    assert (game.state.low, game.state.roster["jerusalem"]) == (set(), 4)
    assert opening("D", without="strip-castles").decision.seat == "muslim"


def test_d_the_muslim_may_then_place_his_four_pool_units_in_any_friendly_space():
    game = play(opening("D"), "done")
    assert not offers(game, "place:tiberias")
    play(game, "place:banyas", "place:banyas", "place:ailah", "pool")
    assert (len(outside(game, "muslim", "banyas").units), len(pooled(game, "ayyubids").units)) == (2, 1)
    assert asked(game) == "card"
    assert asked(play(opening("D", without="deploy-pool"), "done")) == "card"


def test_g_two_ayyubid_units_start_in_any_other_ayyubid_spaces():
    game = follow_suggestions(opening("G"), until="deploy-piece")
    assert {"edessa", "gaza", "tadmor"} <= options(game, "place")
    assert not options(game, "place") & {"aleppo", "damascus", "jerusalem", "cairo", "mosul", "nablus"}
    assert not offers(game, "pool")
    play(game, "place:edessa", "place:gaza")
    assert outside(game, "muslim", "edessa").units == outside(game, "muslim", "gaza").units == ("ayyubids/2-6/1-6",)
    assert asked(game) == "card"
    assert asked(follow_suggestions(opening("G", without="free-placement"), until="deploy-piece card")) == "card"
