"""What a designer can say beyond the printed scenarios: joined conditions, timed events, castles and idle effects."""

from itertools import product

import pytest
from attrs import evolve

import khgame
from khgame.games.kingdom.content.cards import Card
from khgame.games.kingdom.content.scenario import Victory
from khgame.games.kingdom.entries import CardPlayed, Idle
from khgame.games.kingdom.events.castles import BuildCastle, RazeCastle
from khgame.games.kingdom.events.conditions import AllOf, AnyOf, ArmyIn, Captive, Dead, Holds, Losses, NoneOf, Turn
from khgame.games.kingdom.events.leaders import Assassinate, Depart, LeaderHome
from khgame.games.kingdom.events.operations import Activate
from khgame.games.kingdom.events.politics import Award, Spy
from khgame.games.kingdom.events.recruits import Draft, Reinforce
from tests.games.kingdom.build import (
    activate,
    army,
    begin_year,
    logged,
    marching,
    offers,
    options,
    outside,
    owner,
    play,
    position,
    prisoner,
    siege,
    steps,
    vp,
    where,
    with_card,
)
from tests.playing import at_first_card, play_until

YES, NO = Turn(1), Turn(9)


def card(*effects):
    return with_card("op1", Card("Trial", 1, effects, "blank"))


def wins_at_once(side, *needs):
    def add(state):
        scenario = state.content.scenario
        victory = (*scenario.victory, Victory("Sudden", needs, side, at_once=True))
        state.content = evolve(state.content, scenario=evolve(scenario, victory=victory))

    return add


def event(*parts, **settings):
    return play(position(*parts, hand=["op1"], **settings), "card:op1")


def lines(game, seat=None):
    return [line.text for line in game.view(seat).lines(0)]


@pytest.mark.parametrize("truths", list(product((True, False), repeat=3)))
def test_conditions_join(truths):
    state, of = position().state, tuple(YES if each else NO for each in truths)
    assert NoneOf(of).holds(state, "muslim") == (not any(truths))
    assert AllOf(of).holds(state, "muslim") == all(truths)
    assert [AnyOf(of, n).holds(state, "muslim") for n in (1, 2, 3)] == [sum(truths) >= n for n in (1, 2, 3)]


def test_a_side_may_need_only_some_of_the_strongholds():
    state, places = position().state, ("acre", "tyre", "damascus")
    assert [Holds(places, None, n).holds(state, "christian") for n in (2, 3, None)] == [True, False, False]


def test_a_leaders_death_ends_the_game_with_that_card_but_his_going_home_does_not():
    parts = army("saladin", 4, at="damascus"), army("guy", 2, at="acre"), wins_at_once("muslim", Dead("guy"))
    assert play(event(*parts, card(Assassinate(6))), "event").result.winners == ("muslim",)
    gone = play(event(*parts, card(Depart("guy"))), "event")
    assert (where(gone, "guy"), gone.result) == ("dead", None)


def test_a_prisoner_is_captured_and_not_dead():
    state = position(prisoner("guy")).state
    assert Captive("guy").holds(state, "muslim")
    assert not Dead("guy").holds(state, "muslim")


def test_losses_count_every_step_that_a_battle_takes():
    game = marching(army("saladin", 12, at="damascus"), army("guy", 5, at="banyas"))
    play(game, "march:banyas", "stand", dice=[6, 6, 6, 6])
    left = sum(steps(outside(game, "christian", each)) for each in game.content.board.spaces)
    lost = game.state.steps_lost["christian"]
    assert lost > 3
    assert lost == 10 - left or game.decision.kind == "retreat"
    assert [Losses("christian", n).holds(game.state, "muslim") for n in (lost, lost + 1)] == [True, False]


def test_a_victory_lapses_after_its_latest_turn_and_one_for_a_date_comes_as_the_year_begins():
    parts = army("saladin", 4, at="damascus"), army("guy", 2, at="acre"), card(Assassinate(6))
    lapsing = wins_at_once("muslim", Dead("guy"), Turn(at_most=2))
    assert play(event(*parts, lapsing, turn=2), "event").result
    assert not play(event(*parts, lapsing, turn=3), "event").result
    game = play_until(begin_year(position(*parts, wins_at_once("christian", Turn(2)))), lambda game: game.result)
    assert (game.result.winners, game.state.turn, logged(game, CardPlayed)) == (("christian",), 2, [])


def test_a_castle_is_built_only_on_free_and_friendly_ground_and_then_resists():
    parts = army("guy", 4, at="banyas"), army("saladin", 4, at="hebron"), card(BuildCastle(low=True))
    game = play(event(*parts), "event")
    assert {"banyas", "jaffa"} <= options(game, "target")
    assert options(game, "target").isdisjoint({"hebron", "acre", "belvoir", "bosra"})
    play(game, "target:banyas")
    shown = game.view(None).position.strongholds["banyas"]
    assert (owner(game, "banyas"), shown.low, shown.city, shown.side) == ("jerusalem", True, False, "christian")


def test_a_razed_castle_is_gone_with_its_points_and_a_besieged_one_cannot_be_razed():
    raze = card(RazeCastle("enemy", spaces=("tripoli",)))
    game = event(army("saladin", 4, at="damascus"), raze)
    before, worth = (vp(game, "christian"), vp(game, "muslim")), game.content.worth["tripoli"]
    play(game, "event")
    assert worth
    assert "tripoli" not in game.view(None).position.strongholds
    assert (vp(game, "christian"), vp(game, "muslim")) == (before[0] - worth, before[1])
    assert not offers(event(army("saladin", 4, at="tripoli"), siege("tripoli"), raze), "event")


def test_a_leader_goes_home_and_his_units_stay():
    game = play(event(army("saladin", 4, at="damascus"), army("guy", 3, at="acre"), card(LeaderHome())), "event")
    assert (where(game, "guy"), len(outside(game, "christian", "acre").units)) == ("pool", 3)


def test_an_idle_effect_is_logged_but_not_before_its_card_is_shown():
    parts = army("saladin", 4, at="damascus"), army("al-adil", 2, at="cairo"), card(Spy(if_able=True), Activate())
    game = play(event(*parts), "event")
    assert game.decision.kind == "target"
    assert not any("Trial" in line for line in lines(game, "christian"))
    play(game, "target:saladin", "go")
    assert """Trial: nothing comes of "Look at the enemy's hand.\"""" in lines(game, "christian")


TIMED = """
base = "D"
[card.X1]
name = "Relief"
ops = 1
side = "christian"
siege = "sortie"
effects = [{{ effect = "reinforce", power = "jerusalem", spaces = ["{space}"], units = [{{ type = "2-4/1-4" }}] }}]
{more}
[[add.special]]
rule = "timed-event"
card = "X1"
turn = 1
"""


def timed(tmp_path, space, more=""):
    (path := tmp_path / "timed.toml").write_text(TIMED.format(space=space, more=more), encoding="utf-8")
    game = at_first_card(path)
    return game, {row for topic, row, _ in game.rules.digest(game.state, 0).counts if topic == "events"}


def test_an_event_is_set_for_a_turn_and_counted_only_if_something_comes_of_it(tmp_path):
    game, counted = timed(tmp_path, "tyre")
    assert (len(outside(game, "christian", "tyre").units), logged(game, Idle), counted) == (1, [], {"X1. Relief"})
    game, counted = timed(tmp_path, "damascus")
    assert ([each.card for each in logged(game, Idle)], counted) == (["Relief"], set())


def test_a_timed_event_whose_needs_are_not_met_says_so(tmp_path):
    game, counted = timed(tmp_path, "tyre", 'needs = [{ if = "holds", spaces = ["Aleppo"] }]')
    assert not counted
    assert "Relief does not take effect: it does so only if you hold Aleppo" in lines(game)


def test_an_award_and_a_reinforcement_are_not_called_idle():
    effects = Award(1), Reinforce("ayyubids", units=(Draft("2-6/1-6"),), spaces=("cairo",))
    assert logged(play(event(army("saladin", 4, at="damascus"), card(*effects)), "event"), Idle) == []


def bot_plays(game, name="captain"):
    player, seat, chosen = khgame.bot(name, 1), game.decision.seat, []
    while game.decision and game.decision.seat == seat and (game.decision.kind != "card" or not chosen):
        chosen.append(player.choose(game))
        game.choose(chosen[-1])
    return chosen


@pytest.mark.parametrize(("wanted", "space"), [("guy", "banyas"), ("reynald", "doumeir")])
def test_the_captain_hunts_the_leader_whose_fall_would_win(wanted, space):
    armies = army("saladin", 12, at="damascus"), army("guy", 2, at="banyas"), army("reynald", 2, at="doumeir")
    game = position(*armies, wins_at_once("muslim", AnyOf((Dead(wanted), Captive(wanted)))))
    assert [each for each in bot_plays(game) if each.startswith("march:")] == ["march:" + space]


@pytest.mark.parametrize("space", ["belvoir", "beirut"])
def test_with_its_last_chance_the_captain_summons_the_stronghold_that_a_joined_condition_names(space):
    need = NoneOf((Holds((space,), "christian"),))
    game = position(army("saladin", 12, at="banyas"), wins_at_once("muslim", need, Turn(at_most=1)), round=7)
    chosen = bot_plays(game)
    assert chosen[chosen.index("summon") - 1] == "march:" + space


def test_the_captain_builds_the_castle_that_would_win():
    parts = army("guy", 4, at="acre"), card(BuildCastle()), wins_at_once("christian", Holds(("hebron",)))
    game = position(*parts, hand=["op1"])
    bot_plays(game)
    assert game.result.winners == ("christian",)


def test_the_captain_gives_battle_where_losses_would_win_the_game_and_not_where_they_would_lose_it():
    field = army("saladin", 8, at="damascus"), army("guy reynald", 5, at="doumeir")
    assert "march:doumeir" not in bot_plays(position(*field))
    assert "march:doumeir" in bot_plays(position(*field, wins_at_once("muslim", Losses("christian", 4))))
    relief = army("saladin", 8, at="ras-al-ma"), army("guy reynald", 6, at="damascus"), siege("damascus", 6)
    assert "march:damascus" in bot_plays(position(*relief))
    assert "march:damascus" not in bot_plays(position(*relief, wins_at_once("christian", Losses("muslim", 2))))


def test_an_army_on_the_march_is_in_its_province():
    game = play(activate(position(army("saladin", 6, at="damascus")), "saladin"), "march:banyas")
    province = game.content.board.spaces["banyas"].province
    assert game.state.march
    assert ArmyIn("muslim", (province,)).holds(game.state, "christian")
