"""The order of a year: replacements, the deal, ransom, initiative and the rounds."""

import pytest

from khgame.games.kingdom.entries import CardPlayed, Noted, RoundBegan
from tests.games.kingdom.build import (
    army,
    asked,
    begin_year,
    dead,
    eliminated,
    end_year,
    follow_suggestions,
    having,
    held,
    logged,
    offers,
    opening,
    options,
    outside,
    play,
    pool,
    pooled,
    position,
    prisoner,
    siege,
    where,
)

HORSE = "ayyubids/2-6/1-6"


def test_a_year_goes_replacements_mustering_ransom_initiative_rounds_demobilization():
    game = position(army("saladin", 3, at="damascus"), eliminated("ayyubids", 1), prisoner("guy"))
    kinds = []
    end_year(game)
    while asked(game) != "card":
        kinds.append(asked(game))
        play(game, game.decision.suggestion or game.decision.ids[-1])
    phases = [kind for kind in dict.fromkeys(kinds) if kind != "muster-at"]
    assert phases == ["quarter", "replace", "muster", "ransom", "first"]


def points_spent(game):
    spent = 0
    while asked(game) == "replace":
        play(game, game.decision.ids[0])
        spent += 1
    return spent


def test_a_power_gets_its_replacement_rate_in_points():
    assert points_spent(begin_year(position(eliminated("ayyubids", 6)))) == 4


@pytest.mark.parametrize(("power", "points"), [("templars", [0, 1, 0, 1, 0, 1]), ("hospitallers", [0, 0, 1, 0, 0, 1])])
def test_fractions_of_a_point_add_up_over_the_years(power, points):
    years = [position(eliminated(power, 3), scenario="C", without="civil-war", turn=turn) for turn in range(1, 7)]
    assert [points_spent(begin_year(game)) for game in years] == points


def test_unspent_points_are_lost():
    game = play(begin_year(position(eliminated("ayyubids", 6))), "done")
    assert points_spent(begin_year(game)) == 4


def test_a_point_restores_a_unit_rebuilds_one_reduced_or_raises_a_garrison():
    game = position(army("ayyubids", 1, at="aleppo", reduced=True), eliminated("ayyubids", 1), held("hama", low=True))
    play(begin_year(game), f"restore:{HORSE}/r@aleppo", f"rebuild:{HORSE}/r", "garrison:hama")
    assert outside(game, "muslim", "aleppo").units == (HORSE,)
    assert pooled(game, "ayyubids").units == (HORSE + "/r",)
    assert game.state.low == set()
    assert options(game) == {f"restore:{HORSE}/r", "done"}


def test_nothing_besieged_gains_a_replacement():
    game = position(
        army("ayyubids", 1, at="hama", inside=True, reduced=True),
        held("hama", low=True),
        army("richard", 2, at="hama"),
        siege("hama"),
        held("homs", low=True),
    )
    assert options(begin_year(game)) == {"garrison:homs", "done"}


def test_a_power_with_no_leader_left_gets_a_stand_in():
    game = begin_year(position(dead("raymond-iii"), dead("guy"), army("reynald", at="acre")))
    (deputy,) = pooled(game, "tripoli").leaders
    assert game.content.leaders[deputy].ratings == "3/1/4"
    assert not pooled(game, "jerusalem")
    assert not pooled(game, "templars")


def test_a_neutral_replaces_and_musters_by_itself_as_set_up():
    game = begin_year(position(pool("unur"), eliminated("damascus", 1), scenario="B"))
    assert outside(game, "neutral", "damascus").leaders == ("unur",)
    assert outside(game, "neutral", "damascus").units == ("damascus/1-6/0-6",)
    assert asked(game) == "first"


def test_each_side_is_dealt_seven_cards():
    assert begin_year(position()).view().position.hand_sizes == {"christian": 7, "muslim": 7}


def test_the_discards_are_reshuffled_when_the_deck_runs_out():
    game = position()
    deck = game.state.deck
    game.edit(having(deck=deck[:3], discards=deck[3:]))
    begin_year(game)
    assert set(deck[:3]) <= set(game.state.hands["christian"])
    assert (len(game.state.hands["muslim"]), game.state.discards) == (7, ())


def test_a_ransom_costs_a_card_which_the_captor_keeps():
    game = play(begin_year(position(prisoner("guy"), army("reynald", at="acre"))), "ransom:guy")
    assert "hama" not in options(game, "place")
    play(game, "place:kerak")
    assert where(game, "guy") == "kerak"
    assert game.view().position.hand_sizes == {"christian": 6, "muslim": 8}


def test_a_prisoner_need_not_be_ransomed():
    game = play(begin_year(position(prisoner("guy"), army("reynald", at="acre"))), "done")
    assert (where(game, "guy"), len(game.state.hands["christian"])) == ("prison", 7)


@pytest.mark.parametrize(
    ("dice", "advantage", "chooser"),
    [
        ([4, 3], "muslim", "christian"),
        ([3, 4], "christian", "muslim"),
        ([3, 3], None, "muslim"),
        ([3, 3], "christian", "christian"),
    ],
)
def test_the_higher_roll_has_the_initiative_and_the_advantage_or_else_the_muslim_wins_a_tie(dice, advantage, chooser):
    game = begin_year(position(having(advantage=advantage)), dice)
    assert (asked(game), game.decision.seat) == ("first", chooser)


@pytest.mark.parametrize(("choice", "order"), [("first", ["christian", "muslim"]), ("second", ["muslim", "christian"])])
def test_a_year_has_seven_rounds_in_the_order_chosen(choice, order):
    game = play(begin_year(position(), [6, 1]), choice)
    while game.state.turn == 2:
        play(game, "pass" if offers(game, "pass") else game.decision.ids[0])
    assert [entry.side for entry in logged(game, CardPlayed)] == order * 7


@pytest.mark.parametrize("scenario", "ABCDEFGHJ")
def test_on_turn_one_the_attacker_plays_first(scenario):
    game = follow_suggestions(opening(scenario), until="card first")
    assert (asked(game), game.decision.seat) == ("card", "muslim" if scenario in "BDH" else "christian")


def test_a_side_with_no_card_passes():
    game = play(position(army("guy", 1, at="acre")), "pass")
    assert Noted("no-card", "muslim") in logged(game, Noted)
    assert (logged(game, RoundBegan)[-1].round, game.decision.seat) == (2, "christian")


def test_cards_left_over_are_discarded():
    game = play(position(army("guy", 1, at="acre"), hand=["52"], round=7), "pass")
    assert asked(game) == "quarter"
    assert "52" in game.state.discards
    assert game.state.hands["christian"] == ()


def test_the_scenario_card_option_puts_one_in_each_first_hand():
    game = follow_suggestions(opening("J", options={"scenario-cards": "on"}), until="card")
    for side, hand in game.state.hands.items():
        assert len(hand) == 7
        assert any(card.startswith("J") and game.content.cards[card].side in (side, None) for card in hand)


def test_the_scenario_card_option_is_off_by_default():
    assert opening("J").content.options["scenario-cards"] == "off"
