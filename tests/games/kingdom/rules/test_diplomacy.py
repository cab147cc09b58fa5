"""Courting a power, attacking a neutral, and a power changing sides."""

import pytest

from khgame.catalog import open_scenario
from tests.games.kingdom.build import (
    aligned,
    army,
    asked,
    begin_year,
    having,
    label,
    marching,
    modifier,
    opening,
    options,
    outside,
    play,
    pooled,
    position,
    prisoner,
    siege,
    uses,
    vp,
    where,
)

ADVANTAGE = {side: having(advantage=side) for side in ("christian", "muslim")}


@pytest.mark.parametrize(("die", "alignment"), [(3, "christian"), (4, "neutral")])
def test_a_die_at_or_under_the_value_moves_a_power_one_step(die, alignment):
    assert play(position(), "envoy:armenia", dice=[die]).state.alignment["armenia"] == alignment


def test_an_enemys_ally_moves_only_to_neutrality():
    game = play(position(aligned("armenia", "muslim")), "envoy:armenia")
    assert game.state.alignment["armenia"] == "neutral"


def test_each_side_may_court_a_power_once_a_year():
    game = play(position(scenario="B", enemy_hand=()), "envoy:damascus", dice=[6])
    play(game, "envoy:damascus", dice=[6])
    assert "damascus" not in uses(game, verb="envoy")
    assert not begin_year(game).state.courted


def test_nobody_holds_the_advantage_at_the_start():
    assert opening("B").state.advantage is None


def test_the_advantage_may_be_given_up_for_minus_one():
    game = play(position(ADVANTAGE["christian"]), "envoy:armenia")
    assert (label(game, "roll")[-3:], label(game, "advantage")[-3:]) == ("50%", "67%")
    assert play(game.clone(), "roll").state.advantage == "christian"
    play(game, "advantage", dice=[4])
    assert (modifier(game, "Diplomacy"), game.state.alignment["armenia"], game.state.advantage) == (
        -1,
        "christian",
        None,
    )


def test_only_a_value_of_zero_takes_the_advantage():
    assert uses(position(side="muslim"), verb="envoy") == {"cyprus", "armenia"}
    game = play(position(ADVANTAGE["muslim"], side="muslim"), "envoy:assassins", dice=[1])
    assert (game.state.alignment["assassins"], game.state.advantage) == ("muslim", None)


def test_cyprus_is_courted_at_a_value_of_one_without_the_advantage():
    game = position(side="christian")
    assert (game.content.powers["cyprus"].diplomacy["christian"], game.state.advantage) == (1, None)
    assert open_scenario("D")[1].house.hard_embassy == game.content.house.hard_embassy
    assert play(game, "envoy:cyprus", dice=[1]).state.alignment["cyprus"] == "christian"


def test_a_power_that_began_on_the_other_side_takes_the_advantage():
    assert "antioch" not in uses(position(scenario="C", side="muslim"), verb="envoy")
    game = play(position(ADVANTAGE["muslim"], scenario="C", side="muslim"), "envoy:antioch", dice=[3])
    assert (game.state.alignment["antioch"], game.state.advantage) == ("neutral", None)


def test_a_side_cannot_court_a_power_that_it_is_besieging():
    game = position(army("saladin", 4, at="latakia"), siege("latakia"), ADVANTAGE["muslim"])
    assert uses(game, verb="envoy") == {"byzantium", "tripoli", "armenia", "cyprus", "assassins"}


def test_entering_a_neutrals_space_attacks_it_after_a_warning():
    game = marching(army("bohemond-iii", 2, at="adana"))
    warned = {option.id for option in game.decision.options if option.caption.warning}
    assert warned == {"march:tarsus", "march:sis"}
    play(game, "march:sis", "stop")
    assert game.state.alignment["armenia"] == "muslim"
    assert vp(game, "muslim") == 14 + 1


def test_the_attacker_can_never_court_the_neutral_again():
    game = play(
        marching(army("bohemond-iii", 2, at="adana"), ADVANTAGE["christian"]), "march:sis", "march:adana", "stop"
    )
    game.edit(having(courted=frozenset(), turn=3))
    assert uses(game, verb="envoy") == {"cyprus", "assassins"}


def test_an_attacked_neutrals_army_defends_at_once():
    game = play(marching(army("guy", 4, at="chastel-rouge"), army("rashid", 2, at="masyaf")), "march:masyaf")
    assert (asked(game), game.decision.seat) == ("defend", "muslim")
    assert "withdraw" in options(game)


def test_when_a_power_leaves_a_side_the_pieces_are_sorted_out_and_its_vp_go():
    game = position(
        army("bohemond-iii", 2, at="tortosa"),
        army("guy", 2, at="antioch"),
        ADVANTAGE["muslim"],
        side="muslim",
    )
    play(game, "envoy:antioch")
    assert outside(game, "neutral", "latakia").leaders == ("bohemond-iii",)
    assert outside(game, "christian", "gaston").leaders == ("guy",)
    assert (vp(game, "christian"), vp(game, "muslim")) == (18 - 5, 14)


def test_a_siege_by_a_power_that_leaves_the_war_is_over():
    game = position(army("bohemond-iii", 2, at="aleppo"), siege("aleppo"), ADVANTAGE["muslim"], side="muslim")
    assert (play(game, "envoy:antioch").state.sieges, where(game, "bohemond-iii")) == ({}, "antioch")


def test_the_prisoners_of_a_power_that_leaves_the_war_go_free():
    game = play(position(prisoner("bohemond-iii"), ADVANTAGE["muslim"], side="muslim"), "envoy:antioch")
    assert pooled(game, "antioch").leaders == ("bohemond-iii",)


def test_a_powers_vp_arrive_with_it():
    assert vp(play(position(side="muslim"), "envoy:cyprus"), "muslim") == 14 + 2


def test_the_orders_share_the_kingdoms_alignment():
    game = play(position(ADVANTAGE["muslim"], scenario="G", side="muslim"), "envoy:jerusalem", "advantage")
    assert {game.state.alignment[power] for power in ("jerusalem", "templars", "hospitallers")} == {"muslim"}


def test_an_attack_on_an_order_is_an_attack_on_the_kingdom():
    game = play(marching(army("bohemond-vi", 2, at="antioch"), scenario="G"), "march:gaston")
    assert {game.state.alignment[power] for power in ("jerusalem", "templars", "hospitallers")} == {"muslim"}


def test_the_pieces_of_a_power_that_leaves_a_side_pass_other_neutrals_by_for_its_own_stronghold():
    game = position(army("bohemond-iii", 2, at="mersin"), ADVANTAGE["muslim"], side="muslim")
    assert where(play(game, "envoy:antioch"), "bohemond-iii") == "alexandretta"
