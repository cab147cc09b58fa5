"""Scenario G: the Mamluks' entry and the death of Mongke. Scenario J: the Grand Alliance."""

from functools import partial

import pytest

from khgame.games.kingdom.entries import Fought
from tests.games.kingdom import build
from tests.games.kingdom.build import (
    army,
    asked,
    dead,
    end_year,
    follow_suggestions,
    having,
    held,
    inside,
    logged,
    opening,
    options,
    outside,
    play,
    prisoner,
    siege,
    uses,
    where,
)

position = partial(build.position, scenario="G")
HULEGU = army("hulegu", 10, at="mosul")


def test_g_the_christian_player_is_the_mongols_and_christian_powers_may_be_pro_muslim():
    game = play(position(having(advantage="muslim"), side="muslim"), "envoy:jerusalem", "advantage")
    assert (game.state.alignment["mongols"], game.state.alignment["jerusalem"]) == ("christian", "muslim")


@pytest.mark.parametrize(
    ("parts", "joins"),
    [
        ([held("aleppo", "mongols"), held("damascus", "mongols")], True),
        ([held("aleppo", "armenia"), held("damascus", "mongols")], True),
        ([held("aleppo", "mongols")], False),
        ([dead("turan-shah"), prisoner("yusuf")], True),
        ([dead("turan-shah"), held("damascus", "mongols")], False),
    ],
)
def test_g_the_mamluks_join_when_both_cities_or_both_ayyubid_leaders_are_lost(parts, joins):
    assert play(position(*parts), "pass").state.alignment["mamluks"] == ("muslim" if joins else "neutral")
    assert play(position(*parts, without="intervention"), "pass").state.alignment["mamluks"] == "neutral"


def test_g_the_mongols_do_not_move_by_sea_even_by_an_event():
    mongols = army("hulegu", 2, at="antioch")
    fleet = next(id for id, card in position().content.cards.items() if [each.tag for each in card.effects] == ["sail"])
    assert not uses(position(mongols), verb="sail")
    assert "event" not in uses(position(mongols, hand=[fleet]), fleet)
    assert uses(position(mongols, without="no-sailing"), verb="sail") == {"antioch"}


def test_g_their_allies_sail_without_them():
    game = position(army("hulegu", 2, at="antioch"), army("bohemond-vi", 1, at="antioch"))
    play(game, "sail:antioch", "go", "land:tripoli")
    assert (outside(game, "christian", "tripoli").units, where(game, "hulegu")) == (("antioch/2-4/1-4",), "antioch")


def test_g_the_scenario_card_option_is_marked_as_not_recommended():
    game = opening("G")
    assert "Not recommended" in game.rules.synopsis(game.content).settings["scenario-cards"].about


@pytest.mark.parametrize(
    ("mongke", "turn", "may"), [("card", 1, True), ("not-first-turn", 1, False), ("not-first-turn", 2, True)]
)
def test_g_by_option_mongke_does_not_die_on_turn_one(mongke, turn, may):
    game = position(HULEGU, side="muslim", hand=["G1"], turn=turn, options={"mongke": mongke})
    assert game.content.cards["G1"].name == "Death of Mongke Khan"
    assert ("event" in uses(game, "G1")) == may


@pytest.mark.parametrize(
    ("mongke", "hand", "reshuffled"),
    [("not-first-turn", ["G1"], True), ("not-first-turn", [], False), ("card", ["G1"], False)],
)
def test_g_by_that_option_spending_the_card_on_turn_one_reshuffles_the_deck(mongke, hand, reshuffled):
    game = end_year(position(side="muslim", hand=hand, options={"mongke": mongke}))
    assert (game.state.discards == ()) == reshuffled


def test_g_by_bidding_the_card_is_removed_and_its_event_comes_at_the_end_of_the_round_bid():
    bid = {"mongke": "bid", "mongke-dies": "3.2"}
    assert "G1" not in opening("G", options=bid).state.deck
    game = play(position(HULEGU, turn=3, enemy_hand=(), options=bid), "pass", "pass", "pass")
    assert where(game, "hulegu") == "mosul"
    assert where(play(game, "pass"), "hulegu") == "dead"
    assert where(play(position(HULEGU, turn=2, round=2, options=bid), "pass"), "hulegu") == "mosul"


def test_g_the_bid_is_for_the_mongols_and_stands_at_the_historical_round():
    game = opening("G")
    setting = game.rules.synopsis(game.content).settings["mongke-dies"]
    assert (setting.default, setting.bid_for, len(setting.values)) == ("2.2", "christian", 5 * 7)


def alliance(*parts):
    game = position(*parts, scenario="J", hand=["J1"], side="christian")
    assert game.content.cards["J1"].name == "The Grand Alliance"
    return play(game, "card:J1", "event")


PHILIP, ARGHUN = army("philip", 3, at="bosra"), army("arghun", 2, at="as-salt")
QALAWUN = army("mamluks", 6, at="al-ashtara", type="2-4/1-4")


def test_j_the_grand_alliance_activates_philip_and_arghun_only():
    game = alliance(PHILIP, ARGHUN, army("henry", 2, at="acre"))
    assert options(game, "target") == {"philip", "arghun"}
    play(game, "target:philip", "go", "march:ras-al-ma", "stop", "go", "march:al-ashtara", "stop")
    assert (where(game, "philip"), where(game, "arghun"), asked(game)) == ("ras-al-ma", "al-ashtara", "card")


def test_j_a_delayed_battle_is_fought_by_both_armies_as_one_and_ends_both_activations():
    game = play(alliance(PHILIP, ARGHUN, QALAWUN), "target:philip", "go", "march:al-ashtara", "delay")
    assert not logged(game, Fought)
    play(game, "go", "march:al-ashtara", dice=[2, 1])
    (battle,) = logged(game, Fought)
    assert battle.stances[0].strength == 9 + 6
    assert asked(follow_suggestions(game, until="card march")) == "card"


def test_j_if_the_second_army_goes_elsewhere_the_first_fights_alone():
    game = play(alliance(PHILIP, ARGHUN, QALAWUN), "target:philip", "go", "march:al-ashtara", "delay")
    play(game, "go", "march:al-azraq-oasis", "stop")
    assert [battle.stances[0].strength for battle in logged(game, Fought)] == [9]


def test_j_the_battle_need_not_be_delayed():
    game = play(alliance(PHILIP, ARGHUN, QALAWUN), "target:philip", "go", "march:al-ashtara", "fight")
    assert len(logged(game, Fought)) == 1


def test_j_only_one_battle_may_be_delayed():
    game = alliance(PHILIP, ARGHUN, QALAWUN, army("mamluks", 1, at="al-azraq-oasis", type="2-4/1-4"))
    play(game, "target:philip", "go", "march:al-ashtara", "delay", "go", "march:al-azraq-oasis", dice=[1, 6, 1])
    assert [battle.space for battle in logged(game, Fought)] == ["al-azraq-oasis", "al-ashtara"]


def test_j_an_army_that_joins_a_delayed_sally_has_its_way_back():
    game = alliance(
        army("philip", 4, at="tyre", inside=True),
        army("mamluks", 6, at="tyre"),
        siege("tyre"),
        army("arghun", 2, at="acre"),
    )
    play(game, "target:philip", "go", "attack", "delay", "go", "march:tyre", dice=[1, 6])
    assert {"withdraw", "retreat:acre"} <= options(game)
    assert not inside(game, "tyre")


def test_j_the_grand_alliance_allows_no_assault():
    game = alliance(army("philip", 7, at="hama"), siege("hama", 0), army("arghun", 12, at="homs"), siege("homs", 0))
    play(game, "target:philip", "go")
    assert {option.partition(":")[0] for option in options(game)} == {"march", "stop"}
    assert (asked(play(game, "stop", "go", "stop")), logged(game, Fought)) == ("card", [])


def test_j_no_summons_or_siege_follows_a_delayed_battle_that_is_won_at_a_stronghold():
    armies = army("philip", 6, at="banyas"), army("arghun", 6, at="an-nabk"), army("mamluks", 2, at="damascus")
    game = play(alliance(*armies), "target:philip", "go", "march:damascus", "stand", "delay", "go")
    play(game, "march:damascus", dice=[1, 6, 1])
    while asked(game) == "retreat":
        play(game, game.decision.ids[0])
    assert logged(game, Fought)[0].won
    assert (asked(game), game.state.holder["damascus"], where(game, "philip")) == ("card", "muslim", "damascus")


def test_j_the_grand_alliance_activates_nobody_for_an_assault():
    game = alliance(army("philip", 8, at="damascus"), siege("damascus", 0), ARGHUN)
    assert options(game, "target") == {"philip", "arghun"}
