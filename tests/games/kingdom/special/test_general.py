"""What the scenario book says of every scenario."""

import pytest

import khgame
from khgame.games.kingdom.queries.briefing import special_rules
from tests.games.kingdom.build import (
    asked,
    begin_year,
    follow_suggestions,
    having,
    offers,
    opening,
    play,
    pooled,
    position,
    uses,
)

SCENARIOS = "ABCDEFGHJ"


def test_neutral_pieces_and_cities_are_shown_as_neutral():
    table = opening("B").view().position
    assert {table.stacks[space][0].side for space in ("damascus", "cairo")} == {"neutral"}
    assert {table.strongholds[space].side for space in ("damascus", "cairo")} == {"neutral"}


def test_a_city_shows_its_controllers_side():
    strongholds = opening("B").view().position.strongholds
    cities = {space: each.side for space, each in strongholds.items() if each.city and each.side != "neutral"}
    assert cities == dict.fromkeys(("antioch", "edessa", "acre", "jerusalem"), "christian") | dict.fromkeys(
        ("aleppo", "mosul"), "muslim"
    )


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_castles_start_full_unless_noted(scenario):
    assert opening(scenario).state.low == ({"nicosia", "famagusta"} if scenario == "F" else set())


@pytest.mark.parametrize(("scenario", "reduced"), list(zip(SCENARIOS, (0, 1, 2, 2, 1, 0, 0, 0, 2), strict=True)))
def test_units_start_full_unless_noted(scenario, reduced):
    stacks = [stack for stacks in opening(scenario).view().position.stacks.values() for stack in stacks]
    assert sum(units.count for stack in stacks for units in stack.units if units.reduced) == reduced


def test_the_force_pool_musters_on_turn_two_and_not_before():
    game = opening("B")
    assert (asked(game), len(pooled(game, "seljuks").units)) == ("card", 4)
    assert offers(follow_suggestions(begin_year(game), until="muster first"), "muster:mosul")


@pytest.mark.parametrize(
    ("scenario", "christian", "muslim"),
    [
        ("A", "", ""),
        ("B", "damascus fatimids", "damascus fatimids armenia byzantium"),
        ("C", "armenia assassins", "byzantium armenia antioch tripoli assassins"),
        ("D", "armenia cyprus assassins", "antioch tripoli byzantium armenia cyprus assassins"),
        ("E", "", "seljuks"),
        ("F", "armenia", "armenia"),
        ("G", "jerusalem", "jerusalem armenia antioch"),
        ("H", "mongols", ""),
        ("J", "", ""),
    ],
)
def test_only_the_powers_in_a_scenarios_table_can_be_courted(scenario, christian, muslim):
    for side, powers in (("christian", christian), ("muslim", muslim)):
        game = position(having(advantage=side), scenario=scenario, printed=True, side=side)
        assert uses(game, verb="envoy") == set(powers.split())


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_scenario_cards_go_into_the_deck_and_each_side_is_dealt_seven(scenario):
    state = follow_suggestions(play(opening(scenario)), until="card").state
    assert [len(hand) for hand in state.hands.values()] == [7, 7]
    dealt_from = {*state.deck, *state.hands["christian"], *state.hands["muslim"]}
    assert dealt_from == {*map(str, range(1, 61)), *state.content.scenario.cards} - {"A1", "A3", "C3"}


def test_the_true_cross_is_used_in_b_c_and_d():
    names = {scenario: {card.name for card in opening(scenario).content.cards.values()} for scenario in SCENARIOS}
    assert [scenario for scenario in SCENARIOS if "True Cross" in names[scenario]] == ["B", "C", "D"]


def test_a_house_rule_among_the_special_rules_is_called_one():
    rules = special_rules(khgame.new_game("A").content).paragraphs
    assert [rule.partition(".")[0] for rule in rules if rule.startswith("House rule: ")] == [
        "House rule: Venetian Fleet may not be played as an event",
        "House rule: Firuz Opens a Tower is kept out of the deck",
    ]
