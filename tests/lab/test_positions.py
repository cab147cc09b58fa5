"""The sandbox's editor, and positions written out as scenarios, without the screen."""

import random

import pytest
from attrs import evolve

import khgame
from khgame.engine.record import sandbox
from khgame.games.kingdom.files.positions import position_of


def wander(game, dice, until):
    while game.decision and not until(game):
        game.choose(dice.choice(game.decision.ids))
    return game


def first_card_of(turn):
    return lambda game: game.state.turn == turn and game.decision.kind == "card"


def standing(game):
    """All of the table but the cards, which are dealt afresh, perhaps with a ransom to settle."""
    return evolve(
        game.view(None).position,
        round=0,
        phase="",
        scenario="",
        deck_size=0,
        discards=(),
        hand_sizes={},
        played=None,
        active=None,
    )


@pytest.mark.quick_cases(2)
@pytest.mark.parametrize("id", "ABCDEFGHJ")
def test_a_position_written_as_a_scenario_starts_from_that_position(host, id):
    game = wander(khgame.new_game(id, seed=5), random.Random(5), first_card_of(3))
    host.write(game.rules.as_scenario(game.state, 'A "later" start'))
    again = khgame.new_game("mine.toml", seed=1)
    assert standing(again) == standing(game)
    kept = "marks", "bans", "barred", "claims", "dormant", "shared", "roster", "scorer", "vp_base", "offstage"
    assert [getattr(again.state, name) for name in kept] == [getattr(game.state, name) for name in kept]
    assert not list(again.rules.faults(wander(again, random.Random(1), lambda game: False).state))


def test_a_written_position_carries_the_users_own_changes_and_stands_alone(host):
    host.write(
        """base = "G"
        house.hand_size = 5
        spaces.acre.port = false
        card.1.ops = 3
        remove.card = ["2"]
        card.X1 = { name = "Windfall", ops = 1, siege = "sappers", effects = [{ effect = "award", vp = 2 }] }
        links = [{ between = ["Gaza", "Kerak"] }, { between = ["Tyre", "Banyas"], kind = "none" }]
        """
    )
    game = wander(khgame.new_game("mine.toml", 1, {"mongke": "bid"}), random.Random(1), first_card_of(2))
    host.write(game.rules.as_scenario(game.state, "Later"))
    old, new = game.content, khgame.new_game("mine.toml").content
    assert (new.house, new.cards, new.options, new.roads) == (old.house, old.cards, old.options, old.roads)
    assert new.board.spaces == old.board.spaces


def test_only_a_years_first_card_can_start_a_scenario():
    game = wander(khgame.new_game("D", seed=1), random.Random(1), first_card_of(1))
    first = game.decision.seat
    wander(game, random.Random(1), lambda game: game.decision.kind == "card" and game.decision.seat != first)
    with pytest.raises(khgame.KhgameError, match="year's first card"):
        position_of(game.state)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("position.turn = 9", "only 6 turns"),
        ('position.owner.suez = "ayyubids"', "suez is not a stronghold"),
        ('position.fallen = ["Saladin"]', "leaders are conserved"),
        ('position.removed = ["1", "1"]', "cards are conserved"),
    ],
)
def test_a_position_that_was_spoilt_by_hand_is_refused(host, change, cause):
    game = wander(khgame.new_game("D", seed=1), random.Random(1), first_card_of(1))
    host.write(game.rules.as_scenario(game.state, "Start"), "start.toml")
    assert cause in host.run(["check", host.write(f'base = "start.toml"\n{change}')], 1).err


def some_edit(game, dice):
    state = game.state
    busy = [*state.sieges, *state.forces["christian"], *state.forces["muslim"], dice.choice(sorted(state.owner))]
    edits = game.rules.hand_edits(state) if dice.random() < 0.2 else game.rules.edits(state, dice.choice(sorted(busy)))
    while edits and (edit := dice.choice(edits)).change is None:
        edits = edit.choices()
    return edit if edits else None


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("id", "ACFG")
def test_random_edits_leave_a_game_that_plays_on_soundly(id):
    game, dice, made = khgame.new_game(id, seed=2), random.Random(id), 0
    while game.decision:
        if game.decision.kind == "card" and dice.random() < 0.6 and (edit := some_edit(game, dice)):
            try:
                game, made = sandbox.edited(game, edit.label, edit.change), made + 1
            except khgame.IllegalChoice:
                continue
        else:
            game.choose(dice.choice(game.decision.ids))
        assert not list(game.rules.faults(game.state))
    assert made > 10
    assert sandbox.is_edited(game)


def test_going_back_keeps_the_dice_so_the_same_choices_give_the_same_game():
    game = wander(khgame.new_game("field-of-blood", seed=1), random.Random(1), lambda game: False)
    moments = sandbox.moments(game)
    for start in (0, len(moments) // 2):
        again = sandbox.back_to(game, moments[start])
        for moment in moments[start:]:
            again.choose(moment.choice)
        assert again.state == game.state
        assert again.view(None).lines(0) == game.view(None).lines(0)


def test_an_edited_save_says_so(host):
    game = khgame.new_game("A", seed=1)
    khgame.save(game, "plain.json")
    khgame.save(sandbox.with_dice(game, [6]), "edited.json")
    for command in ("show", "check"):
        assert "edited in the sandbox" in host.run(f"{command} edited.json").out
        assert "sandbox" not in host.run(f"{command} plain.json").out
