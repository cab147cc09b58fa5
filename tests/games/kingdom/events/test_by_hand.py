"""Cards that have only their text."""

import json
from random import Random

import pytest

import khgame
from khgame.bots import make_bot
from khgame.cli import main
from khgame.games.kingdom.content.cards import Card
from khgame.games.kingdom.entries import CardPlayed, Idle
from khgame.games.kingdom.events.by_hand import ByHand
from khgame.lab.batch import play_out
from tests.games.kingdom.build import (
    activate,
    army,
    asked,
    combat_modifiers,
    logged,
    options,
    outside,
    play,
    position,
    siege,
    vp,
    with_card,
)
from tests.playing import at_first_card


def written(timing="action"):
    return with_card("op1", Card("Letter", 1, (ByHand("Do as [bold]it[/] says."),), "blank", timing=timing))


def carrying_out(*parts):
    armies = army("saladin", 6, at="damascus"), army("guy", 3, at="acre")
    return play(position(*armies, *parts, written(), hand=["op1"], enemy_hand=[]), "card:op1", "event")


def labels(game):
    return [option.label for option in game.decision.options]


def pick(game, *beginnings):
    for each in beginnings:
        play(game, next(option.id for option in game.decision.options if option.label.startswith(each)))
    return game


def units_at(game, seat, space):
    return sum(each.count for stack in game.view(seat).position.stacks.get(space, ()) for each in stack.units)


def test_nothing_changes_until_the_other_agrees_and_then_each_change_is_logged():
    game = carrying_out()
    before = vp(game, "muslim")
    pick(game, "Banyas", "Move a unit", "From Damascus", "Back", "Back", "Change VP", "Muslim VP +1")
    assert (units_at(game, "muslim", "banyas"), units_at(game, "christian", "banyas")) == (1, 0)
    assert game.view("christian").decision.prompt == "Muslim is choosing a card"
    pick(game, "Ask")
    assert (game.decision.seat, units_at(game, "christian", "banyas")) == ("christian", 1)
    assert not outside(game, "muslim", "banyas")
    play(game, "agree")
    assert (len(outside(game, "muslim", "banyas").units), vp(game, "muslim")) == (1, before + 1)
    assert [line.text for line in game.view(None).lines(0) if line.text.startswith("By hand")] == [
        "By hand: From Damascus to Banyas: 1 x Ayyubid 2-6",
        "By hand: Muslim VP +1",
    ]


def test_a_refusal_sends_it_back_to_be_put_right():
    game = carrying_out()
    before = vp(game, "muslim")
    pick(game, "Change VP", "Muslim VP +5", "Ask", "Do not agree", "Take back", "Change nothing")
    assert (vp(game, "muslim"), len(logged(game, Idle)), game.decision.seat) == (before, 1, "christian")


def test_a_change_that_would_break_the_rules_is_not_offered():
    game = pick(carrying_out(), "Acre", "Add a unit")
    assert any("Jerusalem" in label for label in labels(game))
    assert not any("Ayyubid" in label for label in labels(game))


def test_a_draw_and_an_activation_follow_the_agreement():
    game = pick(carrying_out(), "Then draw", "Draw 1", "Then draw", "Activate", "Ask")
    held = len(game.state.hands["muslim"])
    play(game, "agree")
    assert (len(game.state.hands["muslim"]), asked(game)) == (held + 1, "form-column")


def test_in_a_battle_it_gives_a_modifier_and_the_map_is_closed():
    def fought(*choices):
        game = position(army("saladin", 6, at="damascus"), army("guy", 3, at="banyas"), written("battle"), hand=["op1"])
        play(activate(game, "saladin"), "march:banyas", "stand", "card:op1")
        assert not options(game, "at")
        pick(game, *choices)
        return combat_modifiers(play(game, *["pass"] * (asked(game) == "battle-card")))[0]

    assert fought("A modifier or ban for this", "+1 to your battle", "Ask", "Agree") == fought("Change nothing") + 1


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.quick_cases(3)
def test_whatever_is_proposed_the_invariants_hold(seed):
    besieged = army("al-adil", 5, at="tyre"), army("reynald", 2, at="tyre", inside=True), siege("tyre")
    game, random = carrying_out(*besieged), Random(seed)
    busy = ["at:tyre", "at:acre", "at:damascus", "at:banyas", "at:beirut", "menu:0", "menu:4"]
    while game.decision.kind == "carry-out":
        ids = game.decision.ids
        play(
            game,
            random.choice([each for each in busy if each in ids] or ["done"]) if "done" in ids else random.choice(ids),
        )
    shown = game.view(None).position
    assert len(game.state.stack[-1].changes) > 5
    after = play(game, "agree").view(None).position
    assert (after.stacks, after.strongholds, after.vp) == (shown.stacks, shown.strongholds, shown.vp)


ALL_BY_HAND = 'base = "A"\nturns = 1\n' + "".join(f'card.{id}.text = "Card {id}."\n' for id in range(1, 61))


@pytest.fixture
def by_hand(tmp_path):
    (path := tmp_path / "hand.toml").write_text(ALL_BY_HAND, encoding="utf-8")
    return path


@pytest.mark.parametrize("bot", ["random", "squire", "captain", pytest.param("marshal-easy", marks=pytest.mark.slow)])
def test_bots_use_such_cards_only_for_their_ops(by_hand, bot):
    game = khgame.new_game(by_hand, seed=3)
    for _ in play_out(game, {seat: make_bot(bot, 1, seat) for seat in game.seats}):
        pass
    uses = [each.use for each in logged(game, CardPlayed) if each.card.isdigit()]
    assert len(uses) > 5
    assert "event" not in uses


def test_a_proposal_is_saved_and_a_bot_agrees_to_it(by_hand, tmp_path):
    game = at_first_card(by_hand, 3)
    cards = game.content.cards
    usable = (id for id in game.decision.ids if cards[id[5:]].by_hand and cards[id[5:]].timing == "action")
    pick(
        play(game, next(id for id in usable if cards[id[5:]].side != "muslim"), "event"),
        "Roll",
        "Tarsus",
        "Change the walls",
        "Raze",
        "Ask",
    )
    khgame.save(game, tmp_path / "game.json")
    game = khgame.load(tmp_path / "game.json")
    assert khgame.bot("captain", 1).choose(game) == "agree"
    assert "tarsus" not in play(game, "agree").state.owner


def test_a_card_with_both_a_text_and_effects_of_the_files_own_is_refused(tmp_path):
    (path := tmp_path / "both.toml").write_text(
        'base = "A"\ncard.3 = { text = "Draw.", effects = [{ effect = "draw" }] }'
    )
    with pytest.raises(khgame.KhgameError, match=r"both.toml:2: card.3: it has both `text` and `effects`"):
        khgame.new_game(path)


def test_a_heading_keeps_its_number_as_others_come_and_go():
    def headings(game):
        return {option.label: option.id for option in game.decision.options if option.verb == "menu"}

    before = headings(pick(game := carrying_out(), "Banyas"))
    after = headings(pick(game, "Move a unit", "From Damascus", "Back"))
    assert len(after) > len(before)
    assert before.items() <= after.items()


def test_a_loss_is_agreed_with_its_place_and_in_a_battle_falls_on_the_enemy_there():
    armies = army("saladin", 6, at="damascus"), army("guy", 3, at="banyas"), army("reynald", 2, at="acre")
    game = position(*armies, written("battle"), hand=["op1"])
    pick(play(activate(game, "saladin"), "march:banyas", "stand", "card:op1"), "Then draw")
    assert [label for label in labels(game) if "loses" in label] == ["The enemy force at Banyas loses 1 step"]


def test_errata_that_give_only_a_text_are_reported(tmp_path, capsys):
    (path := tmp_path / "errata.toml").write_text(
        'errata = "kingdom"\ncard.7.text = "Foo."\ncard.Z1 = { name = "New", ops = 2, siege = "rain", text = "Bar." }'
    )
    assert main(["show", "D", "--errata", str(path), "--json"]) == 0
    first, second = json.loads(capsys.readouterr().out)["errata"]
    assert (first, "Bar." in second) == ('card.7.text = "Foo." (new)', True)
