"""Guiscard on the screen."""

import random

import pytest

import khgame
from khgame.engine.match_settings import StandingOrder
from khgame.engine.record.replay import Replay
from khgame.games.guiscard.entries import Attacked, FightEnded
from khgame.games.guiscard.queries import prospects
from khgame.games.guiscard.rules import sequence
from khgame.games.guiscard.rules.reorganising import Reorganise
from khgame.games.guiscard.rules.stores import Stores
from khgame.games.guiscard.state import Captive
from khgame.review.findings import Review
from khgame.tui.review.report_files import write_report
from tests.games.guiscard.build import BLUES, REDS, campaign, fight, logged, men, play, until
from tests.tui.terminal import LARGE, SMALL, playing

N, P, B = "norman", "papal", "byzantine"
ARMY = "CO7 HC*3 MI*5 AR*3"


def summoned():
    """The Normans may assault an independent village."""
    return play(campaign((N, "potenza", ARMY, 2)), "summon", dice=(7, 7, 3))


async def test_the_map_shows_places_groups_loads_hunger_and_works(saves):
    groups = (N, "trani", ARMY, 3), (N, "0710", "LI*11"), (N, "0811", "", 4)
    async with playing(
        campaign(*groups, places={"trani": {"besieger": N, "works": 2}}, purse=35), saves, LARGE
    ) as screen:
        assert [each for each in ("♜6 w2", "★12■3", "11!", "■4", "Canosa", "(10)") if each not in screen.map] == []
        assert "3.5 deniers" in screen.text and "Yet to march" in screen.text and "Band 2" in screen.text


async def test_a_lens_leaves_the_names_whole(saves):
    async with playing(campaign((N, "0710", ARMY), (B, "0609", "CO3 LI*4")), saves, SMALL) as screen:
        names = [each for each in ("Troia", "Venosa", "Canosa", "Ascoli") if each in screen.map]
        await screen.press("t")
        assert names and "!" in screen.map and all(each in screen.map for each in names)


async def test_without_colour_each_place_and_group_has_its_seats_letter(saves):
    async with playing(
        campaign((N, "0710", ARMY), (B, "0611", "LI*4")), saves, SMALL, colours="none", symbols="ascii"
    ) as screen:
        assert [each for each in ("n12", "b 4", "N5", "B6") if each not in screen.map] == [] and screen.text.isascii()


async def test_one_key_passes_the_steps_before_the_march(saves):
    game = campaign(
        (N, "melfi", ARMY), steps=[sequence.BeginTurn()], purse=100, captives=(Captive(N, P, men("CO4")[0]),)
    )
    game.players = {N: "human", P: "captain", B: "captain"}
    async with playing(game, saves) as screen:
        assert all(
            each in screen.side for each in ("Split Lord 7", "Ransom Lord 4", "Melfi gives 3 loads to Lord 7", "Hire 5")
        )
        await screen.press("y")
        await screen.until(lambda: (screen.decision.seat, screen.decision.kind) == (N, "march"))
        assert screen.position.seats[N].purse == 100


async def test_a_later_step_can_be_chosen_from_the_first_screen(saves):
    game = campaign((N, "melfi", ARMY), steps=[sequence.BeginTurn()], purse=100)
    game.players = {N: "human", P: "captain", B: "captain"}
    async with playing(game, saves) as screen:
        await screen.choose("Melfi gives 3 loads to Lord 7")
        await screen.until(lambda: screen.position.groups[0].loads == 3)
        assert (screen.decision.seat, screen.decision.kind) == (N, "stores")


async def test_the_screen_opens_again_when_a_ransom_brings_money(saves):
    game = campaign(
        (N, "melfi", ARMY), (P, "capua", "CO3"), steps=[sequence.BeginTurn()], captives=(Captive(P, N, men("CO7")[0]),)
    )
    game.edit(lambda state: state.pay(P, 70))
    async with playing(game, saves) as screen:
        await screen.press("y")
        await screen.choose("Ransom Lord 7")
        await screen.until(lambda: screen.decision.kind == "stores")
        assert screen.decision.seat == N and "Hire 3" in screen.side


async def test_each_seat_ransoms_the_commander_that_it_picked(saves):
    held = (Captive(seat, B, *men(man)) for seat, man in ((N, "CO4"), (P, "CO2"), (P, "CO9")))
    game = campaign(
        (N, "0608", ARMY, 1), (P, "0304", ARMY, 1), steps=[sequence.BeginTurn()], captives=(*held,), purse=95
    )
    async with playing(game, saves) as screen:
        await screen.choose("Ransom Lord 4")
        await screen.choose("Ransom Lord 2")
        assert [each.man.name for each in screen.session.game.state.captives] == ["Lord 9"]


async def test_convoys_have_a_list_of_their_own(saves):
    async with playing(campaign((N, "0608", "CO5 LI"), steps=[Stores(N)]), saves) as screen:
        assert "new convoy" not in screen.side
        await screen.choose("Make a convoy")
        await screen.press("1")
        assert screen.position.groups[-1].loads == 3


async def test_a_troop_keeps_its_key_while_men_are_picked(saves):
    async with playing(play(campaign((N, "melfi", ARMY), steps=[Reorganise(N)]), "from:1"), saves) as screen:
        await screen.press("3", "3", "2", "3", "y")
        assert screen.session.game.state.group(2).men == men("HC MI*3")


@pytest.mark.parametrize("dice", [(7, 7, 3), (7, 10, 1), (10, 1, 6)])
async def test_an_assault_has_one_key_whatever_else_is_offered_and_is_not_under_enter(dice, saves):
    async with playing(play(campaign((N, "potenza", ARMY, 2)), "summon", dice=dice), saves) as screen:
        assert "3 Assault" in screen.side and "►3" not in screen.side


@pytest.mark.parametrize("order", [1, -1])
def test_the_guess_at_a_meeting_is_of_the_besieger_and_not_of_the_garrison(order):
    others = [(B, "trani", "CO3 LI*2"), (P, "trani", "CO5 HC*20")][::order]
    assert prospects.guess(campaign((N, "0611", ARMY), *others), 1, "0612") == "At a guess, an attack wins 5%."


async def test_enter_on_an_empty_hex_does_not_play_the_phase(saves):
    async with playing(fight({"0703": "MI"} | REDS, BLUES), saves) as screen:
        before = screen.session.game.state
        await screen.press("left", "enter")
        assert screen.session.game.state is before


async def test_a_march_is_one_destination_and_stops_for_an_action(saves):
    async with playing(campaign((N, "canosa", ARMY, 2), (N, "melfi", "CO3")), saves) as screen:
        assert "submits" in screen.side
        await screen.choose("To Trani")
        assert "Summon Trani" in screen.side
        await screen.press("u", "left", "enter")
        assert (screen.position.groups[0].hex, screen.decision.sheet) == ("0710", 2)
        await screen.press("u", "left", "space")
        assert (screen.position.groups[0].hex, screen.decision.sheet) == ("0710", 1)


async def test_an_assault_shows_twenty_trials_that_use_none_of_the_games_dice(saves):
    async with playing(summoned(), saves) as screen:
        before = screen.session.game.state
        await screen.until(lambda: "of 20 trials" in screen.side)
        assert "won 20 of 20" in screen.side and screen.session.game.state is before


async def test_the_screen_goes_to_the_field_and_back_and_the_fight_can_be_watched(saves):
    async with playing(summoned(), saves) as screen:
        await screen.press("p")
        assert "nothing to watch" in screen.footer
        await screen.choose("Assault")
        assert "The village" in screen.map and "Losses" in screen.text
        await screen.press("g")
        assert "Southern Italy" in screen.map and "is beaten in round" in screen.text
        await screen.press("b")
        assert "The village" in screen.map
        await screen.press("p")
        assert "REPLAY" in screen.text and "Set-up" in screen.text and "HC^" in screen.map
        await screen.press(".", ".", ".")
        assert "Round 2/10" in screen.text
        await screen.press(",", ",")
        assert "Round 1/10" in screen.text
        await screen.press(*"." * 20, "<")
        assert "Southern Italy" in screen.map


async def test_a_standing_order_leaves_every_fight_to_the_drill(saves):
    async with playing(summoned(), saves) as screen:
        screen.scene.set_orders(N, [StandingOrder(N, "set-up")])
        await screen.choose("Assault")
        assert logged(screen.session.game, FightEnded)


async def test_a_man_shows_his_troop_and_state_and_the_top_line_both_breaking_points(saves):
    game = fight({"0705": "HC", "0605": "LI!"} | REDS, {"0706": "GD"} | BLUES, bands=(0, 3), m5={"rises": 3})
    async with playing(game, saves) as screen:
        assert (
            all(each in screen.map for each in ("HC^", "LI!", "GDz"))
            and "0/2 " in screen.text
            and "0/2.5" in screen.text
        )
        await screen.press("m")
        assert "24/13" in screen.map and "12/1" in screen.map


@pytest.mark.parametrize("key", ["y", "]"])
async def test_taking_every_proposal_on_the_screen_is_the_drill(key, saves):
    async with playing(khgame.new_game("bisignano", seed=3), saves) as screen:
        while screen.decision:
            actions = {item.action for item in screen.scene.prompt.listing.items}
            await screen.press(key if "whole_turn" in actions else "y")
        drilled = play(khgame.new_game("bisignano", seed=3), "drill", "drill")
        assert screen.session.game.view(None).entries() == drilled.view(None).entries()


async def test_a_man_is_picked_and_moved_with_the_cursor_and_then_strikes(saves):
    async with playing(
        fight({"0703": "MI"} | REDS, {"0706": "LI"} | BLUES, turn=2, drilled=(False, True)), saves
    ) as screen:
        await screen.click(screen.cell_of("f0703"))
        assert "To 0705" in screen.side and "On Light foot 5: " in screen.side
        await screen.press("enter", ".")
        assert "Medium foot 1 on Light foot 5" in screen.side
        await screen.press("y")
        assert logged(screen.session.game, Attacked)[0].target == "Light foot 5"


@pytest.mark.parametrize("size", [SMALL, LARGE])
async def test_any_keys_and_panels_can_be_pressed_on_either_map(size, saves):
    dice = random.Random(size[0])
    async with playing(khgame.new_game("calabria", seed=1), saves, size, guided=True) as screen:
        for _ in range(200):
            wander = dice.choice([*"btmiovr#l?", "down", "up", "left", "right", "tab", "tab", "enter"])
            await screen.press(wander, *["escape"] * (wander in "iovr#l?"))
            if screen.decision and not screen.scene.panel:
                keys = [item.key for item in screen.scene.prompt.listing.items if item.run and len(item.key) == 1]
                await screen.press(dice.choice(keys or ["enter"]))
            await screen.press(*["escape"] * bool(screen.scene.panel))
            if not screen.decision:
                break
        assert screen.position.turn > 2


def test_a_report_has_the_map_of_each_turn_and_the_field_of_its_last_fight(tmp_path):
    game = until(khgame.new_game("calabria", seed=1), lambda _, state: state.turn == 7)
    text = write_report(Replay(game), tmp_path / "game.md", Review((), (), {}, ())).read_text(encoding="utf-8")
    assert logged(game, FightEnded) and 7 < text.count("![The map") <= 14
