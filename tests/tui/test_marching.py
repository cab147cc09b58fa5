from tests.tui.positions import on_the_march, play, position
from tests.tui.terminal import SMALL, playing


def picked(screen):
    march = screen.position.march
    (stack,) = [each for each in screen.position.stacks[march.space] if each.marching]
    return stack.leaders, {units.face: units.count for units in stack.units}


async def test_an_unopposed_march_needs_no_more_than_its_destination(saves):
    async with playing(position(saladin="damascus", dice=(1,)), saves, size=SMALL) as screen:
        await screen.press("1", "enter", "enter")
        await screen.press(*"Ham", "enter", ".")
        assert screen.position.stacks["hama"][0].leaders == ("saladin",)
        assert screen.decision.seat == "christian"


async def test_a_destination_shows_its_route_cost_foraging_and_dangers(saves):
    async with playing(on_the_march(), saves) as screen:
        assert "◆  Tiberias" in screen.map
        await screen.press(*"Tib")
        assert "Banyas › Tiberias 2 MP" in screen.side
        assert "Foraging 6: 33% to lose steps" in screen.side
        assert "! Guy can intercept at Tiberias: 17%" in screen.side
        assert "a call for surrender has 33%" in screen.side
        assert "┃" in screen.map
        assert "Tiberias !" in screen.map
        assert screen.position.march.space == "damascus"


async def test_tab_offers_another_route_and_enter_takes_it(saves):
    async with playing(on_the_march(), saves) as screen:
        await screen.press(*"Tib", "tab")
        assert "Ras al-Ma' › al-Ashtara › Tiberias 3 MP" in screen.side
        await screen.press("enter")
        assert (screen.position.march.came_from, screen.position.march.space) == ("al-ashtara", "tiberias")


async def test_arrows_move_the_cursor_and_never_the_army(saves):
    async with playing(on_the_march(), saves) as screen:
        await screen.press("up", "up")
        assert "An-Nabk › Homs 2 MP" in screen.side
        assert screen.position.march.space == "damascus"
        await screen.press("escape")
        assert "An-Nabk › Homs" not in screen.side
        assert screen.decision.kind == "march"


async def test_a_compass_key_plots_one_step_or_says_why_not(saves):
    async with playing(on_the_march(), saves) as screen:
        await screen.press("e")
        assert "No link leads that way" in screen.footer
        await screen.press("w", "w", "w", "x")
        assert "An-Nabk › Homs 2 MP" in screen.side
        assert screen.position.march.space == "damascus"
        await screen.press("enter")
        assert screen.position.march.space == "homs"


async def test_hovering_previews_and_clicks_pin_a_route(saves):
    async with playing(on_the_march(), saves) as screen:
        await screen.hover(screen.cell_of("homs"))
        assert "An-Nabk › Homs 2 MP" in screen.side
        await screen.click(screen.cell_of("baalbek"))
        await screen.click(screen.cell_of("homs"))
        assert "Baalbek › Homs 3 MP" in screen.side
        await screen.click(screen.cell_of("homs"))
        assert (screen.position.march.came_from, screen.position.march.space) == ("baalbek", "homs")


async def test_a_march_goes_on_by_itself_once_the_enemy_has_declined(saves):
    game = play(position("christian", saladin="damascus", guy="acre"), "card:c1", "activate:guy", "go", "pass")
    async with playing(game, saves) as screen:
        for place in ("tiberias", "banyas", "baalbek", "baalbek"):
            await screen.click(screen.cell_of(place))
        assert (screen.decision.kind, screen.position.march.space) == ("intercept", "banyas")
        await screen.press("n")
        assert screen.position.march.space == "baalbek"


async def test_the_map_follows_a_far_destination(saves):
    async with playing(on_the_march(), saves) as screen:
        assert "Manbij" not in screen.map
        await screen.press("/", *"manbij", "enter")
        assert "Manbij" in screen.map
        await screen.press("m")
        assert "DAMASCUS★20" in screen.map


async def test_attacking_a_neutral_asks_first(saves):
    async with playing(on_the_march(saladin="hama"), saves) as screen:
        await screen.press("a", "enter")
        assert "This attacks a neutral, Assassins" in screen.side
        await screen.press("enter")
        assert screen.position.powers["assassins"].alignment == "neutral"
        await screen.press("enter", "y")
        assert screen.position.powers["assassins"].alignment == "christian"


async def test_units_are_picked_in_any_order(saves):
    game = play(position("christian", guy="acre"), "card:c1", "activate:guy")
    async with playing(game, saves) as screen:
        await screen.press("0")
        assert "0 of 6 units" in screen.side
        await screen.press("c")
        assert "1 of 6 units" in screen.side
        assert "Movement 6: all cavalry" in screen.side
        await screen.press("a", "2")
        assert "5 of 6 units" in screen.side
        await screen.press("x", "enter")
        leaders, units = picked(screen)
        assert (leaders, sum(units.values())) == (("guy",), 3)


async def test_the_commander_cannot_be_left_out_and_it_says_so(saves):
    game = play(position("christian"), "card:c1", "activate:guy")
    async with playing(game, saves) as screen:
        await screen.press("1")
        assert "He may not be left out" in screen.footer


async def test_a_march_of_several_spaces_is_undone_with_one_key(saves):
    async with playing(on_the_march(), saves) as screen:
        await screen.press(*"Ham", "enter")
        assert screen.position.march.space == "hama"
        await screen.press("u")
        assert screen.position.march.space == "damascus"
