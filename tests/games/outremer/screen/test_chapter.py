"""Outremer at one keyboard."""

from random import Random

import pytest

import khgame
from khgame import catalog
from khgame.games.outremer.rules import turns
from khgame.games.outremer.screen import guide
from tests.games.outremer.build import BASE, CRESCENT, MERCHANTS, VASSALS, A, J, T, attacking, ordering, position, until
from tests.games.outremer.test_chronicle import ending, first_chapter
from tests.tui.terminal import LARGE, SMALL, playing, some_key, terminal


def at(kind, chapter=BASE, **options):
    return until(khgame.new_game(chapter, seed=1, options=options), lambda game: game.decision.kind == kind)


async def test_the_whole_map_every_state_and_the_raid_are_on_a_small_screen(saves):
    game = position(
        seats=(J, T, A, "edessa"),
        cities={"acre": (J, 1, 1), "homs": (T, 1, 8)},
        antioch={"influence": 17, "bishops": [("aleppo", 2)]},
    )
    async with playing(game, saves, SMALL, colours="none", symbols="ascii") as screen:
        assert all(site.name in screen.map for site in game.content.sites.values())
        assert "J1  #1     !!" in screen.map and "T8  #1     ! " in screen.map and "S3  #2 +A" in screen.map
        assert "Raid iron+horses" in screen.text and " A  17  0" in screen.text and screen.text.count("/5") == 4


async def test_a_plan_is_made_on_one_form_and_nothing_is_played_until_it_is_sealed(saves):
    async with playing(at("plan"), saves, SMALL) as screen:
        before = screen.session.game.state
        await screen.press("1", "2", "3", "4", "4")
        assert "It costs 7, and you have 6" in screen.side and "Your bull" in screen.side
        await screen.press("y")
        assert screen.session.game.state is before and "It costs 7" in screen.footer
        await screen.press("2", "2", "y")
        assert screen.session.game.state.sealed == {J: ("inner", "home", "inner", "outer")}


async def test_an_empty_plan_must_be_confirmed(saves):
    async with playing(at("plan"), saves, SMALL) as screen:
        await screen.press("y")
        assert "Are you sure?" in screen.text and not screen.session.game.state.sealed


async def test_each_player_plans_behind_a_hand_over_and_no_frame_shows_anothers_bull_or_draft(saves):
    game = at("plan", states=(J, T))
    bulls = {seat: game.content.scenario.bulls[id].name for seat, id in game.state.bulls.items()}
    async with playing(game, saves, SMALL, table="shared") as screen:
        assert "Jerusalem: press Space" in screen.side and "bull" not in screen.text
        await screen.press("space", "h")
        assert bulls[J] in screen.side
        await screen.press("escape", "3", "y")
        frames = screen.record()
        await screen.press("h", "v", "escape", "o", "escape", "l", "escape", "space", "v", "escape", "l", "escape")
        assert "Tripoli › PLAN" in screen.text and not any(bulls[J] in frame or "now: 3" in frame for frame in frames)
        await screen.press("1", "y")
        assert "press Space" not in screen.text and screen.decision.kind in ("muster", "preach")


async def test_an_orders_keys_stay_as_they_are_through_a_payment(saves):
    game = ordering(
        "build", "enhanced", market={"buildings_low": ["smithy", "quarry"]}, jerusalem={"iron": 3, "coins": 9}
    )
    async with playing(game, saves, SMALL) as screen:
        before = {item.label: item.key for item in screen.scene.prompt.listing.items}
        await screen.press("1", "y", "0")
        after = {item.label: item.key for item in screen.scene.prompt.listing.items}
        assert (
            after["Take a good of any colour"] == before["Take a good of any colour"] and "4 points left" in screen.side
        )


async def test_an_orders_keys_stay_as_they_are_when_its_points_run_out_and_more_are_bought(saves):
    game = ordering("muster", cities={J: (J, 1, 10)}, jerusalem={"coins": 9})
    async with playing(game, saves, LARGE) as screen:
        before = {item.label: item.key for item in screen.scene.prompt.listing.items if item.key.isdecimal()}
        await screen.press("1", "1", "+", "+")
        after = {item.label: item.key for item in screen.scene.prompt.listing.items if item.key.isdecimal()}
        assert "All your 12 units are on the board" in " ".join(screen.side.split())
        assert after and "1" not in after.values() and after.items() < before.items()


async def test_a_free_action_keeps_its_key_when_another_is_used(saves):
    held = {"epithets": ("the-wealthy", "the-apostle"), "tokens": {"build": "basic"}}
    async with playing(position(turns.Turn(J), jerusalem=held), saves, LARGE) as screen:
        await screen.press("5")
        assert [item.key for item in screen.scene.prompt.listing.items] == ["2", "6"]


@pytest.mark.parametrize("chapter", [BASE, CRESCENT])
async def test_either_bull_can_be_kept(chapter, saves):
    game = at("keep", chapter)
    seat, second = game.decision.seat, game.decision.options[-1].arguments[0]
    async with playing(game, saves, LARGE) as screen:
        await screen.press("2", "y")
        assert screen.session.game.state.sealed[seat][0] == second


async def test_an_attack_warns_of_the_raid_as_it_will_be_once_the_city_is_taken(saves):
    async with playing(ordering("march"), saves, LARGE) as screen:
        await screen.choose("Attack Acre")
        assert "Then Acre is 1 short" in screen.side


async def test_a_battle_shows_both_strengths_the_tactics_and_each_chance(saves):
    async with playing(attacking("acre", 7), saves, SMALL) as screen:
        assert "Jerusalem 7 (7 units)" in screen.side and "Saracens 5 (3 units, +2 level)" in screen.side
        assert (
            "Ready: Advance, Archers, Close Ranks" in screen.side
            and screen.side.count("wins ") == 4
            and "×J7" in screen.map
        )


@pytest.mark.parametrize("chapter", [MERCHANTS, VASSALS, CRESCENT])
async def test_every_sheet_opens_on_every_page(chapter, saves):
    game = until(
        khgame.new_game(chapter, seed=1, options={"terrain": True}),
        lambda game: game.state.round == 2 and game.decision.kind == "turn",
    )
    expected = {
        "b": "Tactics",
        "g": "Sainthood",
        "o": "Governors",
        "v": "Total",
        "h": "Your bull",
        "r": "Winning",
        "#": "Saracens",
        "p": "Deus Vult!",
        "i": "Linked to",
    }
    async with playing(game, saves, LARGE) as screen:
        for key, words in expected.items():
            frames = screen.record()
            await screen.press(key, "tab", "tab", "tab", "escape")
            assert any(words in frame for frame in frames), key


def test_every_lesson_is_for_a_decision_that_there_is():
    assert {*guide._PLAIN, *guide._ORDERS} <= catalog.RULESETS["outremer"].steps.keys()


async def test_a_campaign_begins_from_the_menu_with_its_players_named(saves):
    async with terminal(size=SMALL) as screen:
        await screen.press("1", *["tab"] * 4)
        assert "every card are the project's own design" in " ".join(screen.text.split())
        await screen.press("1")
        await screen.choose("States")
        await screen.choose("Jerusalem, Edessa")
        await screen.choose("Edessa's player")
        await screen.press("1", *"player 1", "enter")
        assert "has a player called player 1 already" in screen.text
        await screen.press("ctrl+u", *"Zoë", "enter")
        await screen.choose("Start the game")
        assert screen.session.game.content.chronicle.players == ("Player 1", "Zoë")


async def test_between_chapters_players_change_states_leave_and_join(saves):
    game = first_chapter().clone()
    game.players = {J: "human", T: "captain", A: "human"}
    async with playing(game, saves, SMALL, pace="step") as screen:
        await screen.choose("Play the next chapter")
        await screen.choose("Jerusalem's player")
        await screen.choose("Change places with South")
        await screen.choose("Antioch's player")
        await screen.choose("A new player")
        await screen.press(*"West", "enter")
        assert "West (new)" in screen.text
        await screen.choose("Start the game")
        content = screen.session.game.content
        assert (content.scenario.id, content.players, content.chronicle.players[3]) == (
            MERCHANTS,
            {J: 1, T: 0, A: 3},
            "West",
        )
        assert screen.session.players == {J: "captain", T: "human", A: "human"}
        await screen.press("p")
        assert "North the " in screen.side and "Now plays Tripoli" in screen.side
    async with playing(khgame.load(saves / "game.json"), saves, SMALL) as screen:
        await screen.choose("Play the next chapter")
        assert "The campaign has gone on" in screen.text


async def test_a_lost_finale_offers_itself_again_and_the_epilogue(saves):
    async with playing(ending(CRESCENT), saves, SMALL) as screen:
        assert "A DEFEAT FOR ALL" in screen.side and "1 Play this chapter again" in screen.side
        await screen.press("2")
        assert "Epilogue" in screen.side and "influence in all" in screen.side


@pytest.mark.slow
@pytest.mark.parametrize(("chapter", "size"), [(BASE, SMALL), (MERCHANTS, LARGE), (VASSALS, SMALL), (CRESCENT, LARGE)])
async def test_a_chapter_is_played_to_its_end_with_only_the_keys_that_are_shown(chapter, size, saves):
    game, dice = khgame.new_game(chapter, seed=1, options={"states": (J, T), "terrain": True}), Random(1)
    async with playing(game, saves, size, table="shared", guided=True) as screen:
        for _ in range(3000):
            if screen.decision is None:
                break
            await screen.press(some_key(screen, dice))
        assert "GAME OVER" in screen.text
