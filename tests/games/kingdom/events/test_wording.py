"""What cards say, and how far a siege event reaches."""

import pytest

from khgame import catalog
from khgame.games.kingdom.entries import CardPlayed, SiegeEventPlayed
from tests.games.kingdom.build import army, offers, opening, play, pool, position, siege


@pytest.mark.parametrize("scenario", "ABCDEFGH")
def test_no_card_s_text_has_an_empty_list(scenario):
    _, content = catalog.open_scenario(scenario)
    assert not [card.name for card in content.cards.values() if " none" in card.text(content).replace("if none", "")]


def two_sieges(answer):
    armies = army("saladin", 10, at="jerusalem"), army("al-adil", 6, at="acre")
    game = position(*armies, siege("jerusalem", 1), siege("acre", 0), hand=["41"], enemy_hand=[answer])
    return play(game, "card:41", "event", "target:assault:jerusalem", f"card:{answer}")


def test_naphtha_at_one_siege_does_nothing_at_the_next():
    game = two_sieges("6")
    assert "Naphtha" in " ".join(game.decision.details)
    play(game, "wait", "target:assault:acre")
    assert (game.decision.kind, game.decision.place) == ("assault", "acre")
    assert "Naphtha" not in " ".join(game.decision.details)


def test_rain_at_one_siege_does_not_stop_the_assault_at_the_next():
    assert offers(two_sieges("7"), "target:assault:acre")


def test_a_levy_in_the_first_year_is_refused_with_its_reason():
    game = position(army("saladin", 4, at="damascus"), pool("al-adil", 4), hand=["51"])
    play(game, "card:51")
    assert "Force pools stay off the map until turn 2" in [refusal.reason for refusal in game.decision.refusals]


@pytest.mark.parametrize(("turn", "warned"), [(1, True), (2, False)])
def test_an_event_names_the_part_of_it_that_will_do_nothing(turn, warned):
    game = position(army("kerbogha", 2, at="mosul"), pool("ridwan", 2), scenario="A", hand=["A6"], turn=turn)
    play(game, "card:A6")
    details = game.decision.options[game.decision.ids.index("event")].caption.details
    assert any(line.startswith("! Force pools stay off the map") for line in details) == warned


def test_the_log_marks_a_card_s_words_as_the_card_s():
    content = opening("D").state.content
    for entry in CardPlayed("muslim", "3", "event"), SiegeEventPlayed("muslim", "acre", "fire"):
        assert entry.line(content).details[0].startswith('The card says: "')


def test_a_march_that_a_card_cancels_is_told_in_a_line_of_its_own():
    cards = opening("D").state.content.cards
    caution = next(id for id, card in cards.items() if card.name == "Barons Counsel Caution")
    game = position(army("guy", 3, at="acre"), enemy_hand=[caution])
    play(game, "activate:guy", "go", f"card:{caution}")
    lines = [entry.line(game.state.content) for entry in game.view().entries()]
    assert ("Guy is kept from leaving Acre", 2) in [(line.text, line.weight) for line in lines]
