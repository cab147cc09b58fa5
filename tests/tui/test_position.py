"""Ways of seeing the position."""

import pytest
from textual import events

from khgame.tui.kit.camera import Camera
from khgame.tui.kit.theme import Theme
from khgame.tui.play.presenter import presenter_for
from tests.tui.positions import at_tiberias, on_the_march, play, played_out, position
from tests.tui.terminal import SMALL, playing

TALL = (140, 80)


def besieging():
    return play(at_tiberias(dice=(1, 1)), "decline", "withdraw", "besiege")


async def test_the_threat_lens_shows_reach_interception_and_retreats(saves):
    async with playing(position("christian", saladin="damascus", guy="acre"), saves) as screen:
        await screen.press("t", "/", *"banyas", "enter")
        assert "Muslim threats" in screen.map
        assert "Banyas  !" in screen.map
        assert "Saladin can march here. Saladin can intercept here." in screen.side
        await screen.press("/", *"tiberias", "enter")
        assert "Retreat to" in screen.side
        await screen.press("t")
        assert "Banyas  !" not in screen.map


async def test_the_province_lens_shows_who_governs_open_country(saves):
    async with playing(position(), saves) as screen:
        await screen.press("g", "/", *"hebron", "enter")
        assert "Kingdom of Jerusalem: controlled by Kingdom of Jerusalem (Christian)" in screen.side
        assert "Hebron  c" in screen.map
        assert "Transjordan" in screen.map


async def test_a_siege_is_readable_on_the_map_at_both_zooms(saves):
    async with playing(besieging(), saves) as screen:
        await screen.press("/", *"tiberias", "enter")
        assert "siege 4 cut" in screen.map
        assert "♜Tri ★2×★20" in screen.map
        await screen.press("m")
        assert "★20↓RF4" in screen.map
        assert "Tiber★2" in screen.map


async def test_the_roster_lists_armies_pools_losses_and_prisoners(saves):
    game = position()

    def suffer(state):
        state.prisoners = ("conrad",)
        state.offstage -= {"conrad"}
        state.eliminated = {"tripoli": ("tripoli/2-4/1-4/r",)}

    game.edit(suffer)
    async with playing(game, saves, size=TALL) as screen:
        await screen.press("o")
        assert "Saladin at Mosul ★16" in screen.side
        await screen.click("Force pools")
        assert "Ayyubids 4 units, strength 8" in screen.side
        await screen.press("tab")
        assert "Conrad 2/3/3 prisoner" in screen.side
        assert "1 x Tripoli 1-4 (reduced) eliminated" in screen.side


async def test_victory_is_one_key_away_with_each_point_and_a_chart(saves):
    game = played_out("A", until=lambda game: game.view().position.turn == 3)
    table = game.view().position
    async with playing(game, saves, size=TALL) as screen:
        await screen.press("v")
        assert f"If the game ended now {table.outlook}" in screen.side
        assert game.content.scenario.victory[0].name in screen.side
        await screen.press("tab")
        sources = [source for side in table.vp if table.vp[side] is not None for source in table.vp_sources[side]]
        assert all(f"{name} {vp}" in screen.side for name, vp in sources)
        await screen.press("tab")
        assert all(f"{year} " in screen.side for year in range(table.year - 2, table.year + 1))


async def test_the_chart_has_a_bar_for_each_side(saves):
    async with playing(position(), saves) as screen:
        await screen.press("v", "tab", "tab")
        assert "1187 C █" in screen.side
        assert "█ 18 M █" in screen.side


async def test_the_special_rules_and_the_scenario_s_cards_are_one_key_away(saves):
    game = position()
    async with playing(game, saves, size=TALL) as screen:
        await screen.press("r")
        assert game.content.special[0].text(game.content) in screen.side
        await screen.press("tab")
        assert game.content.cards[game.content.scenario.cards[0]].name in screen.side


async def test_discards_and_what_is_in_effect_can_be_browsed(saves):
    async with playing(on_the_march(), saves) as screen:
        await screen.press("b", "tab")
        assert screen.position.in_effect[0] in screen.side
        await screen.press("tab")
        assert "Green Falcon 3 OP Event: Draw 1 card." in screen.side


@pytest.mark.parametrize(
    ("typed", "place"),
    [("viransehir", "viransehir"), ("VIRANŞ", "viransehir"), ("palmyra", "tadmor"), ("st jean d", "acre")],
)
async def test_a_place_is_found_by_any_name_with_or_without_accents(typed, place, saves):
    async with playing(position(), saves, size=SMALL) as screen:
        await screen.press("/", *(key.replace(" ", "space") for key in typed), "enter")
        assert screen.scene.cursor == place
        assert screen.cell_of(place)


async def test_a_misspelt_place_is_suggested(saves):
    async with playing(position(), saves) as screen:
        await screen.press("/", *"jeruslem")
        assert "►Jerusalem" in screen.side


async def test_a_log_line_takes_the_map_to_its_place(saves):
    async with playing(play(on_the_march(), "march:an-nabk"), saves, size=SMALL) as screen:
        await screen.press("/", *"cairo", "enter")
        await screen.click("Saladin: Damascus › An-Nabk")
        assert screen.scene.cursor == "an-nabk"
        await screen.press("l", "up")
        assert screen.scene.cursor == "damascus"


async def test_the_map_s_border_points_to_armies_off_the_screen(saves):
    async with playing(position("christian"), saves) as screen:
        await screen.press("/", *"jerusalem", "enter")
        await screen.click("Mosul ★16")
        assert "MOSUL" in screen.map


async def test_the_mouse_pans_and_inspects(saves):
    async with playing(on_the_march(), saves) as screen:
        x, y = screen.cell_of("damascus")
        await screen.mouse(events.MouseDown, (x, y), button=1)
        await screen.mouse(events.MouseMove, (x - 5, y + 2), button=1)
        await screen.mouse(events.MouseUp, (x - 5, y + 2), button=1)
        assert screen.cell_of("damascus") == (x - 5, y + 2)
        await screen.mouse(events.MouseScrollDown, (x, y))
        assert screen.cell_of("damascus") == (x - 5, y - 1)
        await screen.click(screen.cell_of("tiberias"), button=3)
        assert "Resistance 4 (3 base, +1 leader inside)" in screen.side


async def test_the_whole_board_fits_one_screen(saves):
    async with playing(position(), saves) as screen:
        await screen.press("f")
        assert all(screen.cell_of(place) for place in screen.session.content.board.spaces)
        assert "play which card?" in screen.side


async def test_a_large_terminal_has_the_whole_overview_beside_the_panels(saves):
    async with playing(position(), saves, size=(156, 47)) as screen:
        await screen.press("m")
        assert all(screen.cell_of(place) for place in screen.session.content.board.spaces)


@pytest.mark.parametrize("close", [True, False])
def test_the_arrow_keys_reach_every_place(close):
    content = position().content
    camera = Camera(presenter_for("kingdom", content, Theme()).picture)
    camera.close = close
    reached, waiting = set(), ["acre"]
    while waiting:
        if (place := waiting.pop()) not in reached:
            reached.add(place)
            waiting += [camera.picture.beside(place, way) for way in ("up", "down", "left", "right")]
    assert reached == set(content.board.spaces)
