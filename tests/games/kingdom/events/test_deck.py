"""The make-up of the deck, the printed cards' texts, and how long a lasting event lasts."""

import pytest

from khgame.catalog import open_scenario
from khgame.games.kingdom.state import Bonus
from tests.games.kingdom.build import (
    activate,
    army,
    asked,
    begin_year,
    having,
    marching,
    options,
    play,
    position,
    siege,
    uses,
)

CONTENT = open_scenario("A")[1]
COMMON = [card for id, card in CONTENT.cards.items() if id not in CONTENT.scenario.cards]


def test_there_are_sixty_common_cards_with_at_least_forty_different_events():
    assert len(COMMON) == 60
    assert len({card.text(CONTENT) for card in COMMON}) >= 40
    assert {card.ops for card in COMMON} == {1, 2, 3}


def test_the_common_cards_that_the_book_names_are_in_the_deck():
    assert {"Truce", "Winter Campaign", "Barons Counsel Caution"} <= {card.name for card in COMMON}


@pytest.mark.parametrize(
    ("scenario", "id", "phrases"),
    [
        (
            "A",
            "A1",
            [
                "+1 for the Christian and -1 for the Muslim",
                "1-3, Fatimid Invasion",
                "2 x Fatimid 1-4",
                "4-5, Shiite Uprising",
                "6, Fatimid Expeditionary Force",
                "Al-Afdal 3/2/6",
                "2 x Fatimid 2-4, 4 x Fatimid 1-4",
            ],
        ),
        (
            "F",
            "F1",
            [
                "Ayub and Turanshah leave",
                "1-3 Ayyubid, 4-6 Mamluk",
                "Aybeg 3/3/6",
                "Baibars 1/4/4",
                "2 x Mamluk 3-6",
                "2 x Mamluk 2-6 in the force pool",
            ],
        ),
        ("J", "J1", ["Activate Philip IV and Arghun Khan", "battle may wait"]),
    ],
)
def test_a_printed_cards_text_gives_the_books_figures(scenario, id, phrases):
    content = open_scenario(scenario)[1]
    assert [phrase for phrase in phrases if phrase not in content.cards[id].text(content)] == []


def test_a_truce_stops_attacks_and_sieges_but_not_diplomacy():
    game = position(
        army("guy", 4, at="hama"), siege("hama"), army("reynald", 2, at="banyas"), hand=["52"], enemy_hand=()
    )
    play(game, "card:52", "event", "pass")
    assert not uses(game, verb="press")
    assert uses(game, verb="envoy")
    assert options(activate(game, "reynald"), "march") == {"tiberias", "tyre"}


@pytest.mark.parametrize(("until", "actions"), [("action", 1), ("round", 2), ("next-round", 4), ("year", 8)])
def test_a_lasting_event_ends_when_it_says(until, actions):
    game = position(army("guy", 1, at="acre"), army("saladin", 1, at="cairo"), enemy_hand=())
    game.edit(having(bonuses=(Bonus("christian", "battle", 1, "A card", until),)))
    played = 0
    while game.state.bonuses and any(game.state.hands.values()):
        play(game, "pass")
        played += 1
    assert played == actions
    assert not begin_year(game).state.bonuses


def test_an_event_that_would_do_nothing_cannot_be_played():
    card = next(id for id, card in CONTENT.cards.items() if [effect.tag for effect in card.effects] == ["advantage"])
    assert "event" not in uses(position(having(advantage="christian"), hand=[card]), card)


def test_a_card_played_out_of_turn_is_not_replaced():
    card = next(id for id, card in CONTENT.cards.items() if [effect.tag for effect in card.effects] == ["halt"])
    game = marching(army("guy", 1, at="acre"), enemy_hand=[card])
    held = len(game.state.hands["muslim"])
    assert asked(game) == "response-card"
    assert len(play(game, "card:" + card).state.hands["muslim"]) == held - 1


def test_daggers_spare_the_senior_leader_and_the_first_turn():
    parts = army("saladin", 8, at="damascus"), army("al-adil", at="cairo")
    assert "event" not in uses(position(*parts, side="christian", hand=["57"]), "57")
    game = play(position(*parts, side="christian", hand=["57"], turn=2), "card:57", "event", dice=[1])
    assert game.state.fallen == ("al-adil",)
