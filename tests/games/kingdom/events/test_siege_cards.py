"""Cards that bear on sieges: assaults by activation, and the siege events that players have reported."""

import pytest

from khgame.games.kingdom.content.cards import Card
from khgame.games.kingdom.entries import Fought
from khgame.games.kingdom.events.walls import Hunger
from tests.games.kingdom.build import (
    army,
    asked,
    attrition,
    inside,
    logged,
    offers,
    options,
    outside,
    play,
    position,
    siege,
    steps,
    with_card,
)


def at_acre(*more, resistance=1, **settings):
    within = army("jerusalem", 3, at="acre", inside=True)
    return position(army("saladin", 10, at="acre"), within, siege("acre", resistance), *more, **settings)


@pytest.mark.parametrize("card", ["29", "41", "42", "43"])
def test_a_card_that_activates_several_leaders_may_have_one_assault(card):
    game = play(at_acre(army("al-adil", 2, at="cairo"), hand=[card]), "card:" + card, "event")
    play(game, "target:assault:acre", "assault", dice=[1, 6])
    assert [entry.assault for entry in logged(game, Fought)] == [True]
    assert (asked(game), game.decision.place) == ("form-column", "cairo"), "Saladin has had his activation"


def test_besiegers_who_cannot_assault_are_offered_only_a_march():
    game = play(at_acre(army("al-adil", 2, at="cairo"), resistance=9, hand=["41"]), "card:41", "event")
    assert options(game, "target") == {"saladin", "al-adil"}


@pytest.mark.parametrize(("card", "name", "fall"), [("2", "The Wells Run Dry", 3), ("10", "Scaling Ladders", 1)])
def test_dry_wells_and_ladders_lower_resistance(card, name, fall):
    game = play(at_acre(resistance=5, hand=[card]), "card:" + card, "press:acre")
    assert game.content.siege_events[game.content.cards[card].siege].name == name
    assert game.state.sieges["acre"].resistance == 5 - fall


@pytest.mark.parametrize("card", ["7", "8"])
def test_heavy_rain_stops_an_assault(card):
    game = play(at_acre(enemy_hand=[card]), "press:acre")
    assert offers(play(game.clone(), "pass", "skip"), "assault")
    assert asked(play(game, "card:" + card, "skip")) == "card"


def test_heavy_rain_stops_an_assault_by_activation_too():
    game = play(at_acre(hand=["41"], enemy_hand=["7"]), "card:41", "event", "target:assault:acre", "card:7")
    assert (asked(game), logged(game, Fought)) == ("card", [])


@pytest.mark.parametrize(("die", "lost_inside"), [(4, 0), (5, 2)])
def test_an_epidemic_may_spread_to_the_besieged(die, lost_inside):
    game = play(at_acre(enemy_hand=["11"]), "press:acre")
    play(game, "card:11", dice=[5, 6, 6, *[4] * 7, die, 5, 6, 4])
    assert (steps(outside(game, "muslim", "acre")), steps(inside(game, "acre"))) == (20 - 3, 6 - lost_inside)


def test_an_epidemic_logs_one_line_for_all_the_besiegers():
    game = play(position(army("saladin", 10, at="acre"), siege("acre"), enemy_hand=["11"]), "press:acre")
    before = len(game.view().lines())
    play(game, "card:11", dice=[5, 6, 6, *[4] * 7])
    told = [line.text for line in game.view().lines()[before:] if line.text.startswith("Epidemic at Acre")]
    assert told == ["Epidemic at Acre", "Epidemic at Acre strikes 3 of 10 Muslim units"]


def test_hunger_can_fall_on_the_besieged():
    game = at_acre(
        with_card("op1", Card("Famine", 1, (Hunger("besieged", 5, choose="besieger"),), "blank")), hand=["op1"]
    )
    assert attrition(play(game, "card:op1", "event"), "starvation") == [3 + 5]
