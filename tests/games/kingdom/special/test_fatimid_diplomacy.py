"""Scenario A: the Fatimid Diplomacy card, and its three results."""

from functools import partial

import pytest

from khgame.games.kingdom.pieces import Force
from tests.games.kingdom import build
from tests.games.kingdom.build import (
    activate,
    army,
    asked,
    begin_year,
    end_year,
    follow_suggestions,
    held,
    inside,
    offers,
    opening,
    options,
    outside,
    owner,
    play,
    pooled,
    rolls,
    siege,
    steps,
    to_play,
    uses,
    vp,
    where,
)

position = partial(build.position, scenario="A")
IN_SYRIA = army("toulouse", 2, at="gaston")
INVASION, UPRISING, EXPEDITION = 1, 4, 6
#: A house card is offered next.
FIRUZ_DECLINED = "decline", "decline"


def test_a_fatimid_diplomacy_is_kept_out_of_the_deck():
    assert "A1" not in opening("A").state.deck
    assert "A1" in opening("A", without="offered-card").state.deck


@pytest.mark.parametrize(("choices", "side"), [(["take"], "christian"), (["decline", "take"], "muslim")])
def test_a_on_turn_two_the_christian_and_then_the_muslim_may_take_it_for_a_dealt_card(choices, side):
    game = play(begin_year(position()), *choices, *FIRUZ_DECLINED)
    assert "A1" in game.state.hands[side]
    assert game.view().position.hand_sizes == {"christian": 7, "muslim": 7}


def test_a_it_is_offered_on_turn_two_only():
    assert asked(begin_year(position(turn=2))) == "first"


def test_a_if_both_decline_it_happens_at_once_and_with_no_modifier():
    game = play(begin_year(position(IN_SYRIA)), "decline", "decline", dice=[3])
    assert owner(game, "jerusalem") == "fatimids"
    assert "A1" in game.state.removed


def test_a_if_both_decline_and_its_prerequisites_are_not_met_it_never_happens():
    game = play(begin_year(position(army("toulouse", 2, at="ravendel"))), "decline", "decline", *FIRUZ_DECLINED)
    game.edit(to_play("christian"))
    play(game, "activate:toulouse", "go", "pass", "march:gaston", "stop")
    assert (where(game, "toulouse"), owner(game, "jerusalem")) == ("gaston", "seljuks")
    assert not rolls(game, "Fatimid Diplomacy")


def test_a_it_does_not_happen_by_itself_on_turn_one():
    assert owner(play(position(IN_SYRIA), "pass"), "jerusalem") == "seljuks"


@pytest.mark.parametrize(
    ("space", "may"), [("ravendel", False), ("aleppo", False), ("gaston", True), ("tortosa", True)]
)
def test_a_it_needs_a_christian_army_in_or_south_of_antioch(space, may):
    assert ("event" in uses(position(army("toulouse", 2, at=space), hand=["A1"]), "A1")) == may


@pytest.mark.parametrize(("side", "results"), [("christian", "IIUUEE"), ("muslim", "IIIIUU")])
def test_a_the_christian_rolls_for_it_at_plus_one_and_the_muslim_at_minus_one(side, results):
    names = {"I": "Fatimid Invasion", "U": "Shiite Uprising", "E": "Fatimid Expeditionary Force"}
    for die, result in enumerate(results, 1):
        game = play(position(IN_SYRIA, printed=True, side=side, hand=["A1"]), "card:A1", "event", dice=[die])
        assert rolls(game, "Fatimid Diplomacy")[0].outcome == names[result]


def after(result, *parts, printed=True, **settings):
    game = position(IN_SYRIA, *parts, printed=printed, hand=["A1"], **settings)
    return play(game, "card:A1", "event", dice=[max(result - 1, 1)])


def test_a_the_fatimid_invasion():
    game = after(INVASION, held("jaffa", low=True))
    taken = {space for space, power in game.state.owner.items() if power == "fatimids"}
    assert taken == {"ascalon", "jaffa", "tyre", "beirut", "acre", "jerusalem", "cairo", "damietta", "alexandria"}
    assert (game.state.low, game.state.alignment["fatimids"]) == (set(), "neutral")
    for city in ("acre", "jerusalem"):
        assert outside(game, "neutral", city).units == ("fatimids/1-4/0-4",) * 2
        assert not outside(game, "muslim", city)
    assert (game.state.roster["seljuks"], game.state.eliminated) == (19 - 4, {})


def test_a_the_christians_may_attack_the_invading_fatimids():
    game = after(INVASION, army("bohemond", 2, at="belvoir"))
    play(activate(game, "bohemond"), "march:nablus", "march:jerusalem")
    assert (game.state.alignment["fatimids"], asked(game)) == ("muslim", "defend")


def test_a_the_invasion_passes_over_a_siege():
    game = after(INVASION, army("bohemond", 2, at="jaffa"), siege("jaffa"))
    assert (owner(game, "jaffa"), list(game.state.sieges), owner(game, "acre")) == ("seljuks", ["jaffa"], "fatimids")


def test_a_the_shiite_uprising_calls_home_the_unbesieged_for_good():
    game = after(
        UPRISING,
        army("duqaq", 2, at="edessa"),
        army("seljuks", 1, at="edessa"),
        army("aleppo", 1, at="tarsus", inside=True),
        army("bohemond", 2, at="tarsus"),
        siege("tarsus"),
        army("ridwan", 1, at="aleppo"),
        printed=False,
        enemy_hand=(),
    )
    assert options(game, "place") == game.content.board.spaces_in("damascus")
    play(game, "place:homs")
    assert (steps(outside(game, "muslim", "homs")), outside(game, "muslim", "edessa").units) == (
        4,
        ("seljuks/2-6/1-6",),
    )
    assert inside(game, "tarsus").units
    assert options(activate(game.clone(), "duqaq"), "march") == {"tiyas", "an-nabk", "baalbek"}
    assert options(activate(game, "ridwan"), "march") == {"manbij", "maskanah", "marat-an-numan"}


def test_a_the_expeditionary_force_goes_from_cairo_to_al_arish_as_the_christians():
    game = after(EXPEDITION)
    force = outside(game, "christian", "al-arish")
    assert [game.content.leaders[leader].ratings for leader in force.leaders] == ["3/2/6"]
    assert sorted(unit.partition("/")[2] for unit in force.units) == ["1-4/0-4"] * 4 + ["2-4/1-4"] * 2
    assert outside(game, "neutral", "cairo") == Force(units=("fatimids/1-4/0-4",) * 2)


def test_a_the_expeditionary_force_neither_demobilizes_nor_is_replaced():
    game = after(EXPEDITION)
    end_year(game, dice=[6] * 4)
    follow_suggestions(game, until="first")
    assert steps(outside(game, "christian", "al-arish")) == 12 - 2
    assert where(game, "al-afdal-abroad") == "al-arish"
    assert not pooled(game, "fatimid-expedition")


def test_a_the_rest_of_egypt_stays_neutral_and_closed_to_christians():
    game = after(EXPEDITION, army("bohemond", 2, at="gaza"))
    assert game.state.alignment["fatimids"] == "neutral"
    assert not offers(activate(game.clone(), "bohemond"), "march:al-arish")
    assert options(activate(game, "al-afdal-abroad"), "march") == {"gaza"}


@pytest.mark.parametrize(
    ("escort", "without", "scored"), [([], None, 0), ([army("tancred", at="antioch")], None, 5), ([], "escorted", 5)]
)
def test_a_what_the_fatimids_take_scores_only_with_a_christian_leader_there(escort, without, scored):
    game = position(army("al-afdal-abroad", 6, at="antioch"), *escort, without=without)
    play(game, "activate:al-afdal-abroad", *["leave:tancred"] * bool(escort), "go", "summon", dice=[6])
    assert (game.state.holder["antioch"], vp(game, "christian")) == ("christian", 2 + scored)


def test_a_christians_who_are_already_in_egypt_leave_when_it_is_closed():
    game = after(EXPEDITION, army("bohemond", 2, at="pelusium"))
    assert game.state.holder[where(game, "bohemond")] == "christian"


def test_a_egypt_is_not_closed_to_muslims_and_opens_to_christians_once_it_is_attacked():
    game = after(EXPEDITION, army("kerbogha", 6, at="bilbais"))
    game.edit(to_play("muslim"))
    play(activate(game, "kerbogha"), "march:cairo")
    assert game.state.alignment["fatimids"] == "christian"
    assert not any("cairo" in ban.spaces for ban in game.state.bans)
