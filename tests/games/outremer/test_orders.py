"""Paying, the four orders, holy lands and the sainthood track."""

import pytest

from khgame.games.outremer.rules import faith
from tests.games.outremer.build import STARTING, A, J, T, city, offered, ordering, pay, play, position, realm, store


def buying(**held):
    """A Barracks, for 4 iron."""
    return play(ordering("build", market={"buildings_low": ["barracks"]}, jerusalem=held), "buy:barracks")


def test_the_usual_payment_is_goods_then_spice_then_coins():
    assert store(play(buying(iron=1, spice=2, coins=5, wine=3), "usual")) == {"coins": 4, "wine": 3}


def test_the_payer_may_keep_its_goods_and_pay_with_coins():
    assert store(play(buying(iron=4, coins=2), "buy:iron:iron", "buy:iron:iron")) == {"iron": 2}


def test_a_rescripts_spare_symbols_are_lost_and_one_of_the_wrong_colour_is_not_offered():
    game = buying(iron=3, coins=1, rescripts=("indulgence", "legate"))
    assert offered(game, "rescript") == ["indulgence"]
    play(game, "give:iron:iron", "give:iron:iron", "give:iron:iron", "rescript:indulgence")
    assert (store(game), realm(game).rescripts) == ({"coins": 1}, ("legate",))


def test_what_cannot_be_paid_for_is_refused_with_its_reason():
    game = ordering("build", market={"buildings_low": ["barracks"]}, jerusalem={"coins": 3, "wine": 2})
    assert "barracks" not in offered(game, "buy")
    assert any(each.label.startswith("Barracks") and "cannot pay" in each.reason for each in game.decision.refusals)


def test_a_payment_can_be_undone_until_the_market_is_refilled():
    game = buying(iron=4, coins=2)
    assert game.can_undo and not play(game, "usual").can_undo


@pytest.mark.parametrize(("order", "base"), [("muster", 2), ("build", 2), ("preach", 3), ("march", 4)])
def test_an_order_has_its_base_with_two_if_enhanced_and_one_if_favoured(order, base):
    assert ordering(order).state.order.points == base
    assert ordering(order, "enhanced", favoured=order).state.order.points == base + 3


@pytest.mark.parametrize(
    ("order", "good"), [("muster", "iron"), ("build", "stone"), ("preach", "wine"), ("march", "horses")]
)
def test_an_order_can_be_boosted_twice_with_its_own_good(order, good):
    game = ordering(order, jerusalem={good: 3})
    points = game.state.order.points
    play(game, "boost", "boost")
    assert (game.state.order.points, store(game), "boost" in game.decision.ids) == (points + 2, {good: 1}, False)


def test_a_muster_raises_units_up_to_twelve_and_buys_a_tactic_that_is_ready_at_once():
    game = ordering(
        "muster", "enhanced", cities={"acre": (J, 1, 7)}, market={"tactics_low": ["ladders"]}, jerusalem={"coins": 1}
    )
    assert offered(play(game, "recruit:acre"), "recruit") == []
    assert "ladders" in realm(play(game, "buy:ladders")).ready and len(game.state.market["tactics_low"]) == 3


@pytest.mark.parametrize(("level", "for_sale"), [(1, []), (2, ["siege-tower"]), (3, ["siege-tower", "sappers"])])
def test_the_great_tactics_need_a_city_of_their_level(level, for_sale):
    market = {"tactics_low": [], "tactics_high": ["siege-tower", "sappers"]}
    assert (
        offered(ordering("muster", cities={J: (J, level, 4)}, market=market, jerusalem={"coins": 9}), "buy") == for_sale
    )


def test_a_build_raises_a_city_takes_a_good_and_draws_a_spy():
    game = ordering("build", "enhanced", favoured="build", jerusalem={"stone": 9})
    play(game, "raise:jerusalem", "raise:jerusalem", "good", "take:wine")
    assert (city(game, J)[1], store(game), offered(game, "raise")) == (3, {"stone": 1, "wine": 1}, [])
    assert "spy" not in game.decision.ids
    assert len(realm(play(game, "boost", "spy")).spies) == 1


def test_a_building_that_is_bought_in_a_build_does_not_add_to_its_points():
    game = ordering("build", market={"buildings_low": ["masons-lodge"]}, jerusalem={"stone": 4})
    assert (play(game, "buy:masons-lodge").state.order.points, store(game)) == (1, {"stone": 1})


def test_a_preach_ordains_promotes_and_moves_a_bishop_to_any_linked_city():
    game = ordering("preach", "enhanced")
    play(game, "ordain:jerusalem", "promote:jerusalem", "move:jerusalem:2")
    assert offered(game, "to") == ["tadmur", "damascus", "acre"]
    assert faith.holy_lands(play(game, "to:acre").state) == {"acre": J}


def test_a_state_has_at_most_seven_bishops():
    assert offered(ordering("preach", jerusalem={"bishops": [(J, 1)] * 7}), "ordain") == []


@pytest.mark.parametrize(
    ("where", "faiths", "owner"),
    [
        ("acre", (1, 0, 0), None),
        ("acre", (2, 1, 0), J),
        ("acre", (2, 2, 0), None),
        ("acre", (2, 2, 3), A),
        ("homs", (2, 0, 0), None),
        ("homs", (3, 0, 0), J),
        (A, (2, 2, 2), A),
        (J, (2, 2, 2), J),
        (A, (2, 2, 1), None),
        (T, (3, 2, 0), J),
    ],
)
def test_a_holy_land_goes_to_the_most_faith_and_a_tie_to_the_holder(where, faiths, owner):
    held = {seat: {"bishops": [(where, 1)] * count} for seat, count in zip((J, T, A), faiths, strict=True)}
    assert faith.holy_lands(position(seats=(J, T, A), **held).state).get(where) == owner


def test_a_step_jumps_shields_and_gains_every_space_that_it_passes():
    game = play(ordering("preach", shields={J: 3, T: 4, A: 5, "edessa": 0}), "step")
    assert (game.state.shields[J], store(game), len(realm(game).spies)) == (6, {"influence": 1, "coins": 1}, 1)


def test_a_shield_loops_round_past_the_automa():
    game = play(ordering("preach", shields={J: 11, T: 5, A: 1, "edessa": 0}), "step")
    assert (game.state.shields[J], store(game), realm(game).tally["steps"]) == (2, {"influence": 2}, 1)


def test_a_march_draws_on_several_cities_and_a_unit_may_move_again():
    game = ordering("march", "enhanced", cities={"acre": (J, 1, 0), "damascus": (J, 1, 1)})
    play(game, "march:acre", "send:jerusalem:2", "send:damascus:1", "march:damascus", "send:acre:3")
    assert [city(game, id)[2] for id in (J, "acre", "damascus")] == [2, 0, 3]


def test_a_states_only_city_cannot_be_attacked():
    game = ordering("march", cities={"acre": (J, 1, 3)})
    assert T not in offered(game, "march")
    assert [each.reason for each in game.decision.refusals] == ["A state's only city cannot be attacked."]


def test_a_march_makes_two_attacks_at_most():
    cities = dict.fromkeys(("acre", "damascus", "tadmur"), (T, 1, 0))
    game = pay(ordering("march", cities=cities), "march:acre", "send:jerusalem:1", "march:tadmur", "send:jerusalem:1")
    assert "damascus" not in offered(game, "march") and J in offered(game, "march")


def test_finishing_an_order_that_has_not_been_used_asks_first():
    game = ordering("preach")
    assert game.decision.options[-1].caption.warning == "Your Preach still has its points."
    assert play(game, "step").decision.options[-1].caption.warning is None


def test_an_attack_that_would_leave_a_city_to_the_raid_says_so_in_its_label():
    game = ordering("march", cities={J: (J, 1, 3)})
    game.edit(lambda state: setattr(state, "token", state.content.scenario.raid_tokens.index(("horses", "wine"))))
    labels = {each.id: each.caption.label for each in game.decision.options}
    assert "Jerusalem is" in labels["march:acre"]
    assert "Jerusalem is" in play(game, "march:acre").decision.options[0].caption.label


def test_an_attacks_chance_is_the_same_in_the_list_the_column_and_the_battle():
    """A rally is limited by the units that a state has left, which include those that it sends."""
    held = {"tactics": (*STARTING, "royal-host")}
    game = ordering("march", cities={J: (J, 3, 11), "acre": ("", 2, 4)}, jerusalem=held)
    listed = next(each.caption.label for each in game.decision.options if each.id == "march:acre")
    column = play(game, "march:acre").decision.options[0]
    best = max(each.caption.odds[0].chances["win"] for each in play(game, column.id).decision.options)
    assert 0 < best < 1 and column.caption.odds[0].chances["win"] == pytest.approx(best)
    assert f"wins {round(100 * best)}%" in listed
