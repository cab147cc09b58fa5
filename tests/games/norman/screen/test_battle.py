"""Norman Conquests on the screen."""

import random
import re

import pytest

import khgame
from khgame import catalog
from khgame.engine.match_settings import StandingOrder
from khgame.tui.hexmap.lattice import Lattice
from khgame.tui.hexmap.prompt import HexPrompt
from khgame.tui.kit.geometry import Offset
from tests.games.norman.build import at, battle, begun, blows, moved, play, skirmish, unit
from tests.tui.terminal import LARGE, SMALL, playing, terminal

BATTLES = list(catalog.RULESETS["norman"].scenarios())
LINE = [unit(f"van PK {n}", f"12{n + 5:02}") for n in range(1, 9)]
FAR = unit("foe PK 1", "0202")


def hexes(screen):
    return [screen.position.units[each[3]].hex for each in LINE]


@pytest.mark.quick_cases(2)
@pytest.mark.parametrize("close", [False, True])
@pytest.mark.parametrize("id", ["civitate", "hastings", "lewes", "evesham"])
def test_hexes_tile_the_map_and_each_is_found_by_a_click_and_by_the_arrow_keys(id, close):
    field = khgame.new_game(id).content.field
    lattice = Lattice(field.grid, field.compass, close)
    assert len(lattice.owners) == len(field.grid.cells) * lattice.pitch[0] * lattice.pitch[1]
    for hex, area in lattice.areas.items():
        assert lattice.hex_at(Offset(area.x + 2, area.y)) == hex
    keys = {hex: [lattice.beside(hex, way) for way in ("up", "down", "left", "right")] for hex in field.grid.cells}
    assert len(field.grid.distances(["1515"], keys)) == len(field.grid.cells)
    for there, back in (("up", "down"), ("left", "right")):
        assert lattice.beside(lattice.beside("1515", there), back) == "1515"


@pytest.mark.parametrize(
    ("id", "north", "south", "west", "east"),
    [
        ("civitate", "0707", "0721", "0707", "1209"),
        ("stamford-bridge", "1605", "1115", "0312", "1910"),
        ("hastings", "1810", "2712", "2203", "2420"),
        ("tinchebrai", "0709", "1410", "0702", "0721"),
        ("evesham", "1517", "2716", "1625", "1609"),
    ],
)
def test_north_is_up(id, north, south, west, east):
    field = khgame.new_game(id).content.field
    areas = Lattice(field.grid, field.compass, False).areas
    assert areas[north].y < areas[south].y and areas[west].x < areas[east].x


async def test_a_counter_shows_its_battle_type_facing_and_state_at_both_zooms(saves):
    units = (
        unit("van PK 1", "1008", shield_wall=True),
        unit("van MM 2", "1010", -1, facing="south-east", status="disordered"),
    )
    async with playing(skirmish(*units, unit("foe A 1", "0810"), leaders={"foe": "0810"}), saves, SMALL) as screen:
        assert all(each in screen.map for each in ("vP▲", "m↘", "★A↓", "N↑"))
        await screen.press("/", *"0909", "enter", "m")
        assert all(each in screen.map for each in ("vPK1", "MM2", "↘D 0", "↓  0★"))


async def test_without_colour_or_symbols_the_sides_and_facings_can_still_be_told(saves):
    game = skirmish(unit("van PK 1", "1008", shield_wall=True, facing="north-east"), unit("foe A 1", "0810"))
    async with playing(game, saves, SMALL, colours="none", symbols="ascii") as screen:
        assert screen.text.isascii()
        assert "V#9" in screen.map and "fAv" in screen.map


async def test_a_line_of_eight_advances_in_three_keys_and_is_then_adjusted(saves):
    async with playing(skirmish(*LINE, FAR), saves) as screen:
        await screen.press("1", "1")
        assert hexes(screen) == [f"08{row:02}" for row in range(6, 14)]
        await screen.press("u", "w", "w", "d")
        assert hexes(screen) == [f"10{row:02}" for row in range(7, 15)]
        await screen.press("H", "enter", "up", "enter", "e")
        assert (hexes(screen)[-1], screen.decision.kind) == ("0914", "orders")
        assert "P↗" in screen.map or "↗" in screen.map
        await screen.press(".")
        assert screen.decision.kind == "continue"


@pytest.mark.parametrize("id", ["civitate", "hastings", "evesham"])
async def test_a_battle_turns_the_way_that_its_key_says_on_any_map(id, saves):
    game = battle(id)
    game.choose(game.decision.ids[0])
    async with playing(game, saves) as screen:
        lattice, first = screen.scene.presenter.picture(False).lattice, game.state.fighting(game.state.active.battle)[0]
        before = lattice.corner_way(screen.position.units[first].facing)
        await screen.press("]")
        assert (lattice.corner_way(screen.position.units[first].facing) - before) % 8 in (1, 2)


async def test_a_move_shows_its_reach_and_the_odds_from_there_and_one_key_takes_up_a_position(saves):
    game = skirmish(
        unit("van MM 1", "1410"),
        unit("foe AX 1", "0810"),
        unit("foe AX 2", "0811"),
        ground=dict.fromkeys(("0809", "0812"), "~"),
    )
    async with playing(game, saves) as screen:
        await screen.press("1", "A", "enter")
        marks = screen.scene.marks()
        assert "1010" in marks.lit and "0910" in marks.alerts and "0110" not in marks.lit
        await screen.press("up", "up", "up", "up")
        assert "To 1010 4 MP" in screen.side and "Charge Foe AX 1: hurts 100%" in screen.side
        await screen.press("2", ".")
        assert re.search(r"MM 1 charges AX . \(f\)", screen.side)
        assert screen.scene.marks().route


async def test_a_missile_unit_shows_its_arc_and_a_click_on_a_target_shoots(saves):
    game = skirmish(unit("van A 1", "1010"), unit("foe PK 1", "0810"))
    game.script_dice(9)
    async with playing(game, saves) as screen:
        await screen.press("1")
        await screen.hover(screen.find("A 1 shoots"))
        assert len(screen.scene.marks().covered) == 7
        await screen.click(screen.cell_of("0810"))
        assert screen.position.units["foe-pk1"].status == "disordered"
        assert "Die 9, -2 range 2: 7" in screen.side


async def test_a_unit_is_moved_and_faced_with_the_mouse(saves):
    async with playing(skirmish(unit("van PK 1", "1010"), unit("foe PK 1", "0510")), saves) as screen:
        await screen.press("1")
        for hex in ("1010", "0911", "1012"):
            await screen.click(screen.cell_of(hex))
        moved = screen.position.units["van-pk1"]
        assert (moved.hex, screen.session.content.field.compass.corner_name(moved.facing)) == ("0911", "south-east")


async def test_a_whole_line_charges_on_one_key(saves):
    horse = [unit(f"van MM {n}", f"10{n + 8:02}") for n in range(1, 4)]
    game = play(
        skirmish(*horse, *(unit(f"foe AX {n}", f"08{n + 8:02}") for n in range(1, 4))),
        "battle:van",
        "done",
        dice=[0] * 3,
    )
    async with playing(game, saves) as screen:
        assert screen.side.count("1 unit charges Foe AX") == 3
        await screen.press("enter")
        assert (screen.decision.kind, screen.scene.client.can_undo, screen.map.count("×")) == ("declare", True, 3)
        await screen.press(".", "enter", "enter")
        assert len(blows(screen.session._game)) == 3


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("size", [SMALL, LARGE])
async def test_the_tracks_and_every_sheet_and_lens(size, saves):
    game = moved(battle("stamford-bridge", [0]), harald_pk7={"hex": "1814", "status": "retired", "shield_wall": False})
    async with playing(game, saves, size) as screen:
        assert "Clock 10" in screen.text and "1/13" in screen.text and "0/15" in screen.text
        pages = {
            "v": "1 unit retired: 1",
            "o": "Harold II",
            "r": "Stamford Bridge",
            "b": "Opportunity 0-5 ×2",
            "#": "6-7: disordered",
            "?": "Free Activation",
            "=": "Shield wall",
        }
        for key, words in pages.items():
            await screen.press(key)
            assert words in screen.side
            await screen.press(*["tab"] * 6, "escape")
        for key, words in (("t", "Enemy: ! fronts"), ("g", "Command:")):
            await screen.press(key)
            assert words in screen.text


async def test_at_one_keyboard_counters_are_seen_only_by_asking(saves):
    game = play(skirmish(*LINE, FAR, hands={"north": ("opportunity-5",), "south": ("negation",)}), "battle:van", "done")
    async with playing(game, saves, table="shared") as screen:
        frames = screen.record()
        await screen.press("1")
        assert "No counter" in screen.side and not any("Opportunity" in each or "Negation" in each for each in frames)
        await screen.press("h")
        assert "Opportunity 0-7" in screen.text and "Negation" not in screen.text
        await screen.press("1")
        assert (screen.decision.seat, "Negation" in screen.text) == ("south", False)


async def test_a_standing_order_answers_a_window(saves):
    game = play(skirmish(*LINE, FAR, hands={"south": ("opportunity-5",)}), "pass")
    async with playing(game, saves) as screen:
        screen.scene.set_orders("south", [StandingOrder("south", "seize")])
        await screen.press("1", ".", "1")
        assert screen.decision.kind != "seize" and screen.position.armies["south"].counters == 1


def some_keys(screen, dice):
    prompt = screen.scene.prompt
    if screen.scene.panel:
        return ["y"]
    keys = [
        item.key.replace("Enter", "enter").replace("Space", "space")
        for item in prompt.listing.items
        if item.run and item.key
    ]
    if isinstance(prompt, HexPrompt):
        return dice.choice(
            [[dice.choice(keys or ["escape"])], ["/", *dice.choice([*prompt.hexes, "0"]), "enter", "enter"]]
        )
    key = dice.choice([*keys[:3] * 4, *keys, *"qweadzxc[]umtg"[dice.randrange(14)]] if keys else ["tab"])
    return [key, "enter"] if key.isupper() else [key]


@pytest.mark.parametrize(
    ("id", "size"),
    [
        pytest.param(id, size, marks=[pytest.mark.slow] * (id != "civitate"))
        for id, size in zip(BATTLES, [SMALL, LARGE] * 4, strict=True)
    ],
)
async def test_any_key_that_is_shown_plays_on(id, size, saves):
    dice, kinds = random.Random(id), set()
    async with playing(begun(khgame.new_game(id, seed=1)), saves, size) as screen:
        for _ in range(80):
            if screen.decision is None:
                break
            kinds.add(screen.decision.kind)
            await screen.press(*some_keys(screen, dice))
            if screen.scene.panel and screen.scene.panel.title != "Are you sure?":
                await screen.press("escape")
        assert len(kinds) >= 5


async def test_the_menu_starts_a_battle_and_its_guided_game():
    async with terminal(size=SMALL) as screen:
        await screen.press("1", "8")
        assert "Fighting Welsh" in screen.text and "Simon de Montfort" in screen.text
        await screen.press("enter")
        assert (screen.decision.seat, screen.decision.kind) == ("royalist", "deploy")
    async with terminal(size=SMALL) as screen:
        await screen.choose("Learn to play")
        await screen.choose("Norman Conquests")
        await screen.until(lambda: screen.scene.asked)
        assert screen.session.content.scenario.id == "civitate"
        assert "You win by breaking" in screen.text


async def test_a_finished_battle_is_replayed_and_reported(saves):
    game = play(battle("civitate"), "battle:aversa", "advance", "done")
    game.resign("papal")
    async with playing(game, saves) as screen:
        await screen.choose("Export a report")
        await screen.until(lambda: "The report is in" in screen.side)
        assert (saves / "game-maps" / "1.svg").is_file() and "GMT Games" in (saves / "game.md").read_text(
            encoding="utf-8"
        )
        await screen.press("escape")
        await screen.choose("Replay the game")
        assert screen.scene.view.position.units["aversa-mm1"].hex == "1210"
        await screen.press(">")
        assert screen.scene.view.position.units["aversa-mm1"].hex == at(game, "aversa-mm1")[0] != "1210"
