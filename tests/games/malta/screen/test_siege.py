"""Knights of Justice on the screen."""

import random

import pytest

import khgame
from khgame.games.malta.entries import Fought
from khgame.games.malta.rules import camp, garrisons, sequence
from khgame.games.malta.rules.fire import Bombard
from khgame.games.malta.rules.moves import Move
from khgame.games.malta.rules.shock import Shock
from khgame.games.malta.screen import log
from khgame.games.malta.state import Mine
from tests.games.malta.build import ELMO, logged, siege, storm, until
from tests.games.malta.screen.pressing import key_for
from tests.tui.terminal import LARGE, SMALL, playing

NINE = dict.fromkeys(ELMO, "knights mercenaries militia")
GUNS = {"0621": "battery", "0522": "battery", "0821": "basilisk"}
ARMY = {"janissaries": 6, "spahis": 10, "sailors": 10}


def birgu():
    return storm(
        Move("muslim"),
        christians={"1818": "knights militia cannon", "1719": "militia"},
        muslims={"1918": "janissaries", "2019": "spahis", "2119": "battery"},
        reduced=["spahis.1", "militia.1"],
        disordered=["militia.2"],
        breaches=["1819"],
        damage={"1817": 1, "1818": 2},
        trenches=["2018"],
        obstacles=["1820"],
        mine=Mine(("1720", "1619"), 1),
        fallen=["st-elmo", "senglea"],
    )


async def test_the_map_shows_walls_works_and_stacks_at_both_zooms(saves):
    async with playing(birgu(), saves, LARGE) as screen:
        await screen.press("/", *"1921", "enter")
        assert [
            each
            for each in ("∴.∴", "▅1▄", "▃2A", "+1!", "J12", "s 5", "♜20", "vvv", "×××", "◉")
            if each not in screen.map
        ] == []
        await screen.press("m")
        assert [
            each for each in ("3/3", "1/3", "2/3", "2·3A♜", "JANIS", "14-12", "spahi") if each not in screen.map
        ] == []


async def test_plain_terminals_have_a_sign_for_everything(saves):
    async with playing(birgu(), saves, SMALL, colours="none", symbols="ascii") as screen:
        for _ in range(2):
            assert screen.text.isascii() and "?" not in screen.map and "%.%" in screen.map
            await screen.press("m")


@pytest.mark.parametrize(
    ("size", "words"),
    [(SMALL, ("22:00N −2", "Elm 9", "Ang 0∴1/3")), (LARGE, ("22:00 NIGHT", "Next hour: −2", "St Elmo 9"))],
)
async def test_the_top_line_has_the_hour_its_price_and_the_strongpoints(size, words, saves):
    async with playing(storm(christians=NINE, camp=ARMY, hour=22, stormed=7, breaches=["1218"]), saves, size) as screen:
        assert [each for each in (*words, "J6 S10 R10", "pare 16") if each not in screen.text] == []


async def test_the_map_is_darker_by_night(saves):
    backs = []
    for hour in (8, 22):
        async with playing(storm(camp=ARMY, hour=hour), saves / str(hour)) as screen:
            rows = screen.scene.map.rows(screen.scene.view, screen.scene.marks(), None, screen.scene.layout.map.size)
            backs.append({span.ink.back for row in rows for span in row})
    assert "sea-0" in backs[0] - backs[1] and "night-sea-0" in backs[1] - backs[0]


async def test_one_key_plays_a_batch_and_one_undoes_it(saves):
    game = siege(camp.SiteGuns("muslim"), camp={"battery": 5, "sailors": 1}, christians=NINE)
    async with playing(game, saves) as screen:
        assert "Site the guns against St Elmo: 5 guns" in screen.side
        await screen.press("y")
        assert (screen.decision.kind, len(screen.session.game.state.muslims)) == ("track", 5)
        await screen.press("u")
        assert (screen.decision.kind, screen.session.game.state.muslims) == ("site-guns", {})


async def test_a_part_of_a_batch_is_changed_and_the_rest_is_proposed_again(saves):
    game = siege(camp.SiteGuns("muslim"), camp={"battery": 2, "basilisk": 1, "sailors": 1}, christians=NINE)
    async with playing(game, saves) as screen:
        await screen.choose("Basilisk")
        assert "It sees" in screen.side and "Bastion" in screen.side
        await screen.press("/", *"2202", "enter")
        assert "It sees nothing" in screen.side
        await screen.press("enter")
        assert "2 guns to move" in screen.side
        await screen.press("y")
        assert screen.session.game.state.hex_of("basilisk.1") == "2202" and len(screen.session.game.state.muslims) == 3


async def test_a_garrison_is_changed_by_one_or_cut_to_a_rearguard(saves):
    men = NINE | dict.fromkeys(("1819", "1715", "1318"), "spanish militia militia")
    async with playing(siege(garrisons.Redeploy("christian"), christians=men, muslims=GUNS), saves) as screen:
        assert "Withdraw, leaving" in screen.side
        await screen.press("1")
        assert "9 → 9 " in screen.side
        await screen.press("1")
        assert "9 → 1 " in screen.side
        await screen.press("]", "]", "]", "[", "y")
        assert screen.position.strongpoints["st-elmo"].units == 3


async def test_guns_that_are_turned_on_a_wall_stop_when_it_is_breached(saves):
    game = siege(Bombard("muslim"), christians={"0625": "militia"}, muslims=GUNS, damage={"0624": 2}, dice=(4, 4) * 3)
    async with playing(game, saves) as screen:
        await screen.choose("West Bastion 0624: 3")
        assert screen.session.game.state.breaches == {"0624"}
        assert (len(logged(screen.session.game, Fought)), screen.decision.kind) == (2, "bombard")


async def test_a_volleys_chance_of_a_breach_is_that_of_its_dice(saves):
    game = siege(Bombard("muslim"), muslims={"0622": "battery", "0523": "battery"}, damage={"0624": 2})
    async with playing(game, saves) as screen:
        item = next(item for item in screen.scene.prompt.listing.items if item.label.startswith("West Bastion 0624: 2"))
        assert f"0624 {(21 / 36) ** 2:.0%}" in item.details[0]


async def test_a_volley_promises_no_more_steps_than_its_target_has(saves):
    game = siege(
        Bombard("muslim"),
        christians={"0624": "militia"},
        muslims={"0622": "battery", "0523": "battery"},
        reduced=["militia.1"],
    )
    async with playing(game, saves) as screen:
        assert f"On average {1 - (26 / 36) ** 2:.1f} steps lost" in screen.side


async def test_one_key_declares_and_rolls_every_shock_after_showing_its_odds(saves):
    muslims = {"1918": "janissaries", "1919": "janissaries", "1620": "spahis"}
    men = dict.fromkeys(("1817", "1818", "1619"), "militia militia")
    game = storm(Shock("muslim"), christians=men, muslims=muslims, breaches=["1818"], dice=(1,) * 4)
    async with playing(game, saves) as screen:
        assert "2 units on Post of Auvergne 1818: all lost 17%, step 56%" in screen.side
        await screen.press("y")
        assert (len(logged(screen.session.game, Fought)), screen.decision.kind) == (2, "next-hour")


@pytest.mark.parametrize("facts", [{}, {"hour": 8, "stormed": 6}])
async def test_the_keys_for_chores_neither_begin_a_storm_nor_buy_an_hour(facts, saves):
    async with playing(siege(christians=NINE, camp=ARMY, breaches=ELMO, **facts), saves) as screen:
        before = screen.session.game.state
        await screen.press("y", "enter", "g")
        assert screen.session.game.state is before


async def test_a_storm_that_is_resumed_goes_on_against_the_strongpoint_that_its_troops_are_at(saves):
    men = dict.fromkeys(("1715", "1819"), "knights militia militia")
    muslims = {"1914": "spahis", "2014": "spahis"}
    game = storm(Move("muslim"), christians=men, muslims=muslims, breaches=["1819"], fallen=["st-elmo"], stormed=3)
    async with playing(game, saves) as screen:
        assert "Advance on Senglea" in screen.side


async def test_a_digit_storms_by_night(saves):
    async with playing(siege(christians=NINE, camp=ARMY, breaches=ELMO), saves) as screen:
        await screen.choose("St Elmo by night")
        assert screen.position.hour == 21 and "Place troops against St Elmo" in screen.side


@pytest.mark.parametrize(
    ("facts", "why", "stormed"),
    [
        ({"hour": 8}, "The next hour has a price.", 6),
        ({"hour": 3}, "It is dawn.", 3),
        ({"hour": 165}, "use up next week", 3),
    ],
)
async def test_fight_on_stops_when_something_changes(facts, why, stormed, saves):
    game = storm(christians=dict.fromkeys(ELMO, "cannon"), camp={"sailors": 10}, **facts)
    async with playing(game, saves) as screen:
        await screen.press("g")
        assert (why in screen.footer, screen.position.stormed) == (True, stormed)


async def test_fight_on_stops_when_a_wall_is_taken(saves):
    game = storm(
        sequence.BeginHour(8),
        christians={"1518": "cannon militia"},
        muslims={"2119": "janissaries"},
        breaches=["1819"],
        camp={},
        terms={"objectives": ("birgu",)},
        dice=(1,) * 40,
    )
    async with playing(game, saves) as screen:
        await screen.press(".", "g")
        while screen.decision.seat == "christian":
            await screen.press(".")
        assert "The Muslim has entered" in screen.text


def test_the_log_has_a_line_for_a_batch_and_keeps_every_roll():
    game = until(khgame.new_game("st-elmo", seed=2), lambda *_: False)
    entries = game.view(None).entries()
    lines = log.lines(entries, game.content)
    assert len(lines) < len(entries) / 2
    assert sum("Strength" in each for line in lines for each in line.details) == len(logged(game, Fought))


@pytest.mark.parametrize("size", [SMALL, LARGE])
async def test_any_keys_and_panels_can_be_pressed_in_any_pulse(size, saves):
    dice, game = random.Random(size[0]), khgame.new_game("birgu-and-senglea", seed=1)
    async with playing(game, saves, size, guided=True) as screen:
        for _ in range(150):
            wander = dice.choice([*"123btmiovr#l?[]", "down", "down", "left", "enter", "pagedown"])
            await screen.press(wander, *["escape"] * (wander in "iovr#l?"))
            await screen.press("escape" if screen.scene.panel else key_for(screen))
        assert screen.position.week > 7


@pytest.mark.slow
async def test_a_whole_siege_takes_under_800_keys_a_side(saves):
    keys = dict.fromkeys(("christian", "muslim"), 0)
    async with playing(khgame.new_game("great-siege", seed=1), saves) as screen:
        while screen.decision:
            keys[screen.decision.seat] += 1
            await screen.press(key_for(screen))
        assert screen.position.week > 10 and max(keys.values()) < 800
