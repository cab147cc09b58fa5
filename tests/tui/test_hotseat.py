import random

import pytest
from attrs import evolve

import khgame
from khgame import Game, catalog
from tests.tui.positions import SECRET, at_banyas, at_tiberias, on_the_march, play, position
from tests.tui.terminal import LARGE, SMALL, playing, some_key


def shown(frames):
    """The seats whose cards are in any of these frames. A played card is no secret."""
    text = "\n".join(frames)
    return {seat for seat, name in (("christian", "Blue Otter"), ("muslim", "Green Ibex")) if name in text}


async def test_a_card_has_one_hand_over_with_a_recap(saves):
    async with playing(position(saladin="damascus", dice=(1,)), saves, table="shared") as screen:
        frames = screen.record()
        assert "Muslim: press Space" in screen.side
        await screen.press("enter", "1", "h", "tab", "l", "escape")
        assert shown(frames) == set()
        await screen.press("space")
        assert shown([screen.text]) == {"muslim"}
        await screen.press("1")
        await screen.choose("Activate Saladin")
        await screen.press("enter")
        frames = screen.record()
        await screen.press("n", "w", "enter", ".")
        assert shown(frames) == set()
        assert sum("press Space" in frame for frame in frames) == 1
        assert "Christian: press Space" in screen.side
        assert "Saladin: Damascus › An-Nabk" in screen.side
        assert "DAMASCUS" in screen.map
        await screen.press("space")
        assert shown([screen.text]) == {"christian"}


async def test_a_public_reaction_takes_one_key_and_no_curtain(saves):
    async with playing(at_tiberias(dice=(1, 1)), saves, table="shared") as screen:
        frames = screen.record()
        await screen.press("y")
        assert screen.position.battle == "tiberias"
        assert shown(frames) == set()
        assert not any("press Space" in frame for frame in frames)


async def test_a_strict_table_has_a_curtain_at_every_change(saves):
    async with playing(on_the_march(), saves, table="strict") as screen:
        await screen.press("space", *"Tib", "enter")
        assert "Christian: press Space" in screen.side
        assert "Intercept?" not in screen.text
        await screen.press("space")
        assert "Intercept?" in screen.side
        assert shown([screen.text]) == {"christian"}


async def test_an_open_table_has_no_curtain(saves):
    async with playing(position(), saves, table="open") as screen:
        assert shown([screen.text]) == {"muslim"}
        await screen.press("3")
        await screen.choose("Pass")
        assert shown([screen.text]) == {"christian"}


async def test_a_look_at_the_cards_ends_with_its_panel(saves):
    async with playing(at_tiberias(), saves, table="shared") as screen:
        await screen.press("h", "enter")
        assert shown([screen.text]) == set()
        for close in ("escape", "h"):
            await screen.press("space")
            assert shown([screen.text]) == {"christian"}
            await screen.press(close)
            assert shown([screen.text]) == set()
            await screen.press("h")


async def test_no_card_shows_after_loading_or_resizing(saves):
    khgame.save(play(position(), "card:m2"), saves / "old.json")
    async with playing(khgame.load(saves / "old.json"), saves, table="shared") as screen:
        frames = screen.record()
        for size in ((20, 5), SMALL, (200, 60)):
            await screen.resize(*size)
        assert not any(SECRET["muslim"] in frame for frame in frames)
        await screen.press("space")
        assert "Use Green Ibex" in screen.side


async def test_no_card_shows_after_going_back_or_after_a_replay(saves):
    async with playing(position(), saves, table="shared") as screen:
        await screen.press("space", "3")
        await screen.choose("Pass")
        await screen.press("space")
        await screen.press("u", "enter")
        await screen.press("y")
        frames = screen.record()
        assert "Muslim: press Space" in screen.side
        await screen.command("replay")
        await screen.press("tab", ".", ".", "h", "escape", "escape")
        assert "Muslim: press Space" in screen.side
        assert shown(frames) == set()


async def test_a_card_window_looks_the_same_whatever_the_hand_holds(saves):
    looks = []
    for hand in (("c1", "c4"), ("c1", "c3")):
        game = at_tiberias(dice=(1, 1))
        game.edit(lambda state, hand=hand: setattr(state, "hands", {**state.hands, "christian": hand}))
        play(game, "intercept:guy", "go", "pass")
        async with playing(game, saves, table="shared") as screen:
            looks.append((screen.text, len(game.decision.ids)))
    (with_card, options), (without, fewer) = looks
    assert (options, fewer) == (2, 1)
    assert "Play a battle card" in with_card
    assert with_card == without


async def test_a_card_is_played_in_a_window_after_a_look(saves):
    async with playing(play(at_tiberias(dice=(1, 1)), "intercept:guy", "go"), saves, table="shared") as screen:
        await screen.press("h", "1")
        assert "m4" in screen.position.discards
        assert screen.decision.seat == "christian"
        assert shown([screen.text]) == set()


@pytest.mark.parametrize("gap", [0, 0.05, 0.3])
async def test_a_double_tap_cannot_answer_for_the_other_player(gap, saves):
    async with playing(play(at_tiberias(dice=(1, 1)), "intercept:guy", "go"), saves, table="shared") as screen:
        await screen.press("n")
        await screen.press("n", after=gap)
        assert (screen.decision.kind, screen.decision.seat) == ("battle-card", "christian")
        await screen.press("n")
        assert screen.decision.kind != "battle-card"


async def test_a_held_key_and_keys_typed_ahead_answer_nothing(saves):
    async with playing(at_banyas(), saves, table="shared") as screen:
        await screen.press("x", "enter")
        assert screen.decision.kind == "intercept"
        await screen.press("y", after=-0.01)
        await screen.press(*["enter"] * 40, after=0.03)
        await screen.press("enter", "enter")
        assert screen.decision.kind == "intercept"


async def test_a_double_click_cannot_answer_for_the_other_player(saves):
    async with playing(play(at_tiberias(dice=(1, 1)), "intercept:guy", "go"), saves, table="shared") as screen:
        await screen.click("No card")
        await screen.click("No card", after=0.1)
        assert (screen.decision.kind, screen.decision.seat) == ("battle-card", "christian")


async def test_standing_orders_answer_for_a_player(saves):
    async with playing(position("christian", saladin="damascus", guy="acre"), saves, table="shared") as screen:
        await screen.press("space", "s")
        for order in ("Response cards", "Guy, intercepting", "Raymond III, attacked"):
            await screen.choose(order)
        await screen.press("escape", "3")
        await screen.choose("Pass")
        await screen.press("space", "1", *"Sal", "enter", "enter", *"Tib", "enter")
        assert screen.decision.seat == "muslim"
        assert "summon" in screen.decision.ids
        assert [stack.inside for stack in screen.position.stacks["tiberias"] if stack.side == "christian"] == [True]


async def test_one_key_declines_interception_for_a_whole_march(saves):
    game = play(position("christian", saladin="damascus", guy="acre"), "card:c1", "activate:guy", "go", "pass")
    play(game, "march:tiberias", "march:banyas")
    async with playing(game, saves, table="shared") as screen:
        await screen.press("0", "w", "enter")
        assert screen.position.march.space == "baalbek"
        assert screen.decision.seat == "christian"


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("rounds", [2, pytest.param(7, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("table", "size"), [("shared", LARGE), ("strict", SMALL)])
async def test_no_frame_holds_a_card_that_its_owner_has_not_asked_to_see(table, size, rounds, saves):
    rules, content = catalog.open_scenario("D")
    # Names that nothing else on the screen could spell, and short enough never to be cut.
    cards = {id: evolve(card, name=f"§{id}§") for id, card in content.cards.items()}
    game, dice = Game.start(rules, evolve(content, cards=cards), seed=4), random.Random(4)
    async with playing(game, saves, size=size, table=table) as screen:
        confirmed, looks = None, 0
        while screen.position.turn == 1 and screen.position.round <= rounds:
            key = some_key(screen, dice)
            if key in ("space", "h"):
                confirmed = screen.decision.seat
            await screen.press(key)
            if screen.decision.seat != confirmed:
                confirmed = None
            known, text = game.view(confirmed).position.seen, screen.text
            for owner in game.seats:
                seen = [id for id in game.view(owner).position.hand if f"§{id}§" in text and id not in known]
                assert not seen or owner == confirmed
                looks += bool(seen)
        assert looks >= 2 * rounds
