"""A card is revealed only once its force or target is chosen. Until then it is a secret, and can be taken back."""

from random import Random

import pytest

import khgame
from khgame.games.kingdom.entries import CardPlayed
from khgame.lab.conformance import check_save, check_secrets
from tests.games.kingdom.build import (
    army,
    asked,
    eliminated,
    having,
    logged,
    play,
    pool,
    position,
    prisoner,
    siege,
)


def ready(card):
    parts = army("guy", 4, at="acre"), army("reynald", 3, at="tyre"), army("richard", 6, at="damascus")
    others = army("saladin", 8, at="aleppo"), army("al-adil", 6, at="cairo"), having(advantage="christian")
    spare = pool("jerusalem", 3), eliminated("jerusalem", 2), prisoner("philip"), siege("damascus")
    return position(*parts, *others, *spare, hand=[card], enemy_hand=(), turn=2)


@pytest.mark.parametrize(
    ("card", "choices", "last"),
    [
        ("op3", "activate:guy drop:jerusalem/2-4/1-4", "go"),
        ("op3", "sail:acre go", "land:jaffa"),
        ("op3", "vassals move:jerusalem/2-4/1-4@acre", "to:jaffa"),
        ("1", "envoy:armenia", "roll"),
        ("1", "event target:guy", "go"),
        ("27", "event target:guy", "go"),
        ("40", "event target:guy", "go"),
        ("41", "event target:reynald", "go"),
        ("44", "event target:acre go", "land:jaffa"),
        ("30", "event", "target:saladin"),
        ("39", "event target:armenia", "roll"),
        ("6", "event move:jerusalem/2-4/1-4@acre", "to:jaffa"),
        ("15", "event", "place:acre"),
        ("51", "event muster:acre", "go"),
        ("53", "event", "rebuild:jerusalem/2-4/1-4/r"),
    ],
)
def test_until_its_force_or_target_is_chosen_a_card_is_secret_and_can_be_undone(card, choices, last):
    game = ready(card)
    start, seen = game.state, [game.view(seat).to_dict() for seat in ("muslim", None)]
    for choice in ("card:" + card, *choices.split()):
        game.choose(choice)
        assert [game.view(seat).to_dict() for seat in ("muslim", None)] == seen
        assert game.decision.private
        twin = game.resample("muslim", 1)
        assert (asked(twin), twin.state.bonuses, twin.state.unrevealed) == ("card", (), None)
    assert game.view("christian").position.choosing == card
    check_secrets(game, 1)

    undone = game.clone()
    while undone.can_undo:
        undone.undo()
    assert (asked(undone), undone.state) == ("card", start)

    game.choose(last)
    assert not game.can_undo
    assert [entry.card for entry in logged(game, CardPlayed)] == [card]
    assert game.view("muslim").entries()[start.logged].card == card, "the card is logged before what it does"


def test_a_vassal_move_that_moves_nobody_still_spends_the_card():
    game = play(ready("op3"), "card:op3", "vassals", "done")
    assert "op3" in game.state.discards


def test_resigning_at_the_picker_shows_no_card():
    game = play(ready("1"), "card:1", "event", "target:guy")
    game.resign("christian")
    assert (game.view("muslim").position.in_effect, game.resample("muslim").state.unrevealed) == ((), None)


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("scenario", "ACFJ")
def test_in_play_the_other_side_learns_nothing_between_a_cards_choice_and_its_showing(scenario):
    game, dice, kinds = khgame.new_game(scenario, seed=2), Random(2), set()
    for _ in range(350):
        if (decision := game.decision) is None:
            break
        (other,) = set(game.seats) - {decision.seat}
        if game.state.unrevealed is None:
            before = game.clone()
        elif dice.random() < 0.3 or decision.kind not in kinds:
            assert game.view(other).to_dict() == before.view(other).to_dict()
            assert game.resample(other, 1).state == before.resample(other, 1).state
            assert game.can_undo
            if not kinds:
                check_save(game, decision.ids[0])
            kinds.add(decision.kind)
        game.choose(dice.choice(decision.ids))
    assert {"form-column", "vassal"} <= kinds
