import copy
import json
import os
import subprocess
import sys
from collections import Counter

import pytest

import khgame
from khgame.engine import dice
from tests.playing import at_first_card, play_on


def test_the_contract_from_start_to_result():
    game = khgame.new_game("A", seed=1)
    assert game.seats == ("christian", "muslim")
    assert game.result is None
    assert game.decision.seat == "muslim"
    assert "Low Garrison" in game.decision.prompt
    assert ("low:tortosa", "Tortosa") in [(option.id, option.label) for option in game.decision.options]
    play_on(game, 10_000)
    assert game.decision is None
    assert (game.result.winners, game.result.draw) == (("muslim",), False)
    assert "VP" in game.result.reason


@pytest.mark.parametrize("choice", ["low:cairo", "", None, 3, ["low:tortosa"]])
def test_a_choice_that_is_not_offered_is_refused_and_changes_nothing(choice):
    game = khgame.new_game("A", seed=1)
    before = game.view("muslim").to_dict()
    with pytest.raises(khgame.IllegalChoice, match="not one of the options"):
        game.choose(choice)
    assert game.view("muslim").to_dict() == before


def test_a_rule_that_crashes_leaves_the_game_as_it_was(monkeypatch):
    game = khgame.new_game("A", seed=1)
    before = game.state.clone()
    monkeypatch.setattr(type(before), "advance", lambda state: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        game.choose("low:tortosa")
    assert game.state == before


def test_resigning_ends_the_game_and_nothing_more_can_be_done():
    game = at_first_card()
    game.resign("christian")
    assert (game.result.winners, game.decision, game.can_undo) == (("muslim",), None, False)
    for act in (lambda: game.choose("pass"), lambda: game.resign("muslim"), game.undo):
        with pytest.raises(khgame.IllegalChoice):
            act()


@pytest.mark.parametrize("method", ["view", "resign", "resample"])
def test_a_seat_that_does_not_exist_is_named_with_a_suggestion(method):
    with pytest.raises(khgame.KhgameError, match="did you mean 'muslim'"):
        getattr(khgame.new_game("A"), method)("muslin")


def test_a_decision_stays_readable_after_the_game_moves_on():
    game = at_first_card()
    decision = game.decision
    labels = [option.label for option in decision.options]
    play_on(game, 40)
    assert [option.label for option in decision.options] == labels


@pytest.mark.parametrize("duplicate", [khgame.Game.clone, copy.copy, copy.deepcopy])
def test_a_clone_is_independent_and_has_the_same_dice(duplicate):
    game = at_first_card()
    twin, start = duplicate(game), game.view("christian").to_dict()
    choices = play_on(twin, 150)
    assert game.view("christian").to_dict() == start
    for choice in choices:
        game.choose(choice)
    assert game.state == twin.state


def test_undo_goes_back_through_several_choices_and_stops_at_a_reveal():
    game = at_first_card()
    start = game.view("christian").to_dict()
    card = game.decision.ids[0]
    game.choose(card)
    game.undo()
    assert game.view("christian").to_dict() == start
    assert not game.can_undo
    game.choose(card)
    game.choose("pass")
    assert not game.can_undo


def test_picking_a_card_shows_the_other_side_nothing():
    game = at_first_card()
    before = [game.view(seat).to_dict() for seat in ("muslim", None)]
    game.choose(game.decision.ids[0])
    assert [game.view(seat).to_dict() for seat in ("muslim", None)] == before


def test_a_view_holds_neither_the_other_hand_nor_the_seed():
    game = khgame.new_game("D", seed=987654321)
    while game.decision.kind != "card":
        game.choose(game.decision.suggestion)
    hands, cards = game.state.hands, game.content.cards
    secret = {cards[id].name for id in hands["muslim"]} - {cards[id].name for id in hands["christian"]}
    assert secret
    for seat in ("christian", None):
        view = game.view(seat)
        text = json.dumps(view.to_dict()) + repr(view) + repr(view.lines())
        assert not [word for word in (*secret, "987654321", game.state.key) if word in text]


def test_a_resample_keeps_a_card_that_the_seat_has_seen_and_moves_the_rest():
    game = at_first_card()
    known = game.state.hands["muslim"][0]
    game.edit(lambda state: setattr(state, "seen", frozenset({known})))
    hands = {game.resample("christian", seed).state.hands["muslim"] for seed in range(10)}
    assert len(hands) == 10
    assert all(known in hand for hand in hands)


def test_a_resample_has_no_record_of_choices_or_of_the_other_seats_draws(tmp_path):
    game = at_first_card()
    khgame.save(game.resample("christian", 1), tmp_path / "twin.json")
    saved = json.loads((tmp_path / "twin.json").read_text())
    assert [move.get("choice") for move in saved["history"]] == [None]
    assert list(saved["state"]["whispers"]) == ["christian"]
    assert "seed" not in saved


def test_games_without_a_seed_differ():
    assert khgame.new_game("J").state.hands != khgame.new_game("J").state.hands


def test_a_seed_must_be_a_whole_number():
    with pytest.raises(khgame.KhgameError, match="whole number"):
        khgame.new_game("A", seed="one")


def test_the_dice_are_fair():
    key = dice.make_key(1)
    faces = Counter(dice.number(key, count, 6) for count in range(12_000))
    chi_squared = sum((seen - 2000) ** 2 / 2000 for seen in faces.values())
    assert sorted(faces) == list(range(6))
    assert chi_squared < 20.5  # exceeded once in a thousand


def test_scripted_dice_come_first_and_are_not_used_up_by_draws():
    state = at_first_card().state.clone()
    state.script = (6, 1)
    state.pick(50)
    assert (state.roll(), state.roll(), state.script) == (6, 1, ())


SCRIPT = """
import hashlib, itertools, sys, khgame
from khgame.bots import make_bot
from khgame.engine.saving import saves
from khgame.lab.batch import play_out
digest = hashlib.sha256()
for scenario, player in (("A", "random"), ("C", "random"), ("F", "captain"), ("C", "captain")):
    game = khgame.new_game(scenario, seed=7)
    choices = play_out(game, {seat: make_bot(player, 7, seat) for seat in game.seats})
    for choice in itertools.islice(choices, int(sys.argv[1])):
        digest.update(choice.encode())
    digest.update(repr((game.view("muslim").to_dict(), game.view("christian").lines())).encode())
print(digest.hexdigest())
"""


@pytest.mark.parametrize("decisions", ["60", pytest.param("100000", marks=pytest.mark.slow)])
def test_the_same_seed_gives_the_same_game_in_another_process(decisions):
    def run(hash_seed):
        env = {**os.environ, "PYTHONHASHSEED": hash_seed}
        return subprocess.run(
            [sys.executable, "-c", SCRIPT, decisions], env=env, check=True, capture_output=True
        ).stdout

    assert run("1") == run("2")


def test_a_caption_and_a_view_are_made_once_and_never_outlast_their_position():
    game = at_first_card()
    twin, view, caption = game.clone(), game.view(), game.decision.options[0].caption
    assert twin.view() is view and twin.decision.options[0].caption is caption
    assert game.view(game.decision.seat).decision.options and not view.decision.options
    for change in (lambda: game.choose(game.decision.ids[0]), game.undo, lambda: game.resign("muslim")):
        before = game.view(), game.decision
        change()
        assert game.view() is not before[0] and game.decision is not before[1]
        assert game.view() == khgame.Game(game.rules, game.state.clone()).view()
    assert twin.view() is view and twin.decision is not None
