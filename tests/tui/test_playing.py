import random

import pytest

import khgame
from khgame import catalog
from khgame.tui.kit.actions import ACTIONS
from tests.tui.positions import at_tiberias, play, played_out, position
from tests.tui.terminal import LARGE, SMALL, playing, some_key, terminal


@pytest.mark.slow
async def test_two_people_play_the_first_crusade_from_the_menu_to_its_end_with_keys_alone(saves):
    dice = random.Random(1)
    async with terminal(size=SMALL) as screen:
        await screen.press("1", "A", "enter")
        while screen.decision:
            await screen.press(some_key(screen, dice))
        result = screen.scene.view.result
        assert "GAME OVER" in screen.text
        assert " ".join(result.reason.removeprefix("Muslim victory.").split()) in screen.side
        assert screen.position.turn == screen.session.content.scenario.turns
    (save,) = saves.glob("*.json")
    assert khgame.load(save).result == result


@pytest.mark.quick_cases(3)
@pytest.mark.parametrize("scenario", list(catalog.RULESETS["kingdom"].scenarios()))
async def test_each_set_up_choice_is_on_the_map_and_has_a_default_on_one_key(scenario, saves):
    async with playing(khgame.new_game(scenario, seed=1), saves) as screen:
        while screen.position.phase == "set-up":
            assert "Suggested:" in screen.side
            assert screen.scene.marks().lit
            kind, seat = screen.decision.kind, screen.decision.seat
            await screen.press("y")
            assert (screen.decision.kind, screen.decision.seat) != (kind, seat)
        assert screen.position.turn == 1


async def test_a_low_garrison_is_picked_by_clicking_its_castle(saves):
    async with playing(khgame.new_game("A", seed=1), saves) as screen:
        await screen.click(screen.cell_of("seleucia"))
        assert screen.position.strongholds["seleucia"].low
        assert "♖ Sel" in screen.map


async def test_a_castle_keeps_its_name_while_others_are_picked(saves):
    async with playing(khgame.new_game("A", seed=1), saves) as screen:
        await screen.press(*"Tor", "enter", *"Tr", "enter", *"Ty", "enter")
        low = {place for place, each in screen.position.strongholds.items() if each.low}
        assert low == {"tortosa", "tripoli", "tyre"}


async def test_enter_takes_the_place_under_the_cursor_and_never_one_that_it_has_passed(saves):
    async with playing(khgame.new_game("A", seed=1), saves) as screen:
        await screen.press("/", *"tyre", "enter", "right", "enter")
        assert not screen.position.strongholds["tyre"].low
        await screen.press("left", "enter")
        assert screen.position.strongholds["tyre"].low


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("kinds", [("replace",), ("muster", "muster-at"), ("quarter",), ("take-loss",)])
async def test_a_chore_is_done_with_one_key(kinds, saves):
    def has_two_steps(game):
        if game.decision.kind != kinds[0] or game.decision.suggestion == "done":
            return False
        after = play(game.clone(), game.decision.suggestion).decision
        return after is not None and after.kind in kinds and after.seat == game.decision.seat

    game = next(game for seed in range(50) if (game := played_out("D", seed, has_two_steps)).decision)
    seat = game.decision.seat
    async with playing(game, saves) as screen:
        await screen.press("y")
        assert screen.decision.seat != seat or screen.decision.kind not in kinds


async def test_a_turn_is_played_with_the_mouse_alone(saves):
    async with playing(position(saladin="damascus"), saves) as screen:
        await screen.click("[3] Green Falcon")
        await screen.click(screen.cell_of("damascus"))
        await screen.click("◄ 4►/4")
        await screen.click("March with these")
        await screen.click(screen.cell_of("bosra"))
        await screen.click(screen.cell_of("bosra"))
        await screen.click("Stop here")
        (army,) = screen.position.stacks["bosra"]
        assert army.leaders == ("saladin",)
        assert sum(units.count for units in army.units) == 6, "one was dropped, and one holds Damascus"


async def test_the_game_is_saved_after_every_decision(saves):
    async with playing(position(saladin="damascus"), saves) as screen:
        for keys in (["1"], ["S", "enter"], ["enter"], ["w", "enter"]):
            before = screen.session.game.last_move
            await screen.press(*keys)
            assert screen.session.game.last_move is not before
            screen.session.autosave.wait()
            saved = khgame.load(saves / "game.json")
            assert saved.view("muslim") == screen.session.game.view("muslim")


async def test_a_save_that_fails_is_shown_and_play_goes_on(saves):
    (saves / "blocked").write_text("a file, not a folder")
    async with playing(position(), saves / "blocked") as screen:
        await screen.until(lambda: "NOT SAVED" in screen.text)
        assert "cannot be written" in screen.side
        await screen.press("ctrl+q")
        assert "lose what has not been saved?" in screen.side
        await screen.press("enter")
        (saves / "blocked").unlink()
        await screen.press("1")
        await screen.until(lambda: "NOT SAVED" not in screen.text)
        assert khgame.load(saves / "blocked" / "game.json").decision.kind == "use"


async def test_the_odds_of_a_battle_come_before_and_its_dice_after(saves):
    async with playing(at_tiberias(dice=(1, 3, 4, 2)), saves) as screen:
        assert "Intercept with Guy from Acre: 17%" in screen.side
        assert "Battle at 16 v 17-20: you win 17%" in screen.side
        await screen.press("y")
        assert "Battle at 20 v 16: you win 83%" in screen.side
        await screen.press("n", "n")
        assert "column 17-25 11-16 leader +2 - interception - +1 die 4+2=6 2+1=3 inflicts 7 2" in screen.side
        await screen.press("l")
        assert "strength 20, column 17-25; die 4, +2 leader = 6; inflicts 7" in screen.side


def attacked_at_damascus():
    game = position("christian", saladin="damascus", guy="banyas")
    return play(game, "card:c1", "activate:guy", "go", "pass", "march:damascus")


def at_the_walls():
    return play(at_tiberias(dice=(1, 1)), "decline", "withdraw")


def pressing(*options):
    game = play(at_the_walls(), "besiege", "card:c3", "pass", "card:m2", "press:tiberias")
    game.script_dice(5, 5, 1)
    return play(game, *["pass"] * (game.decision.kind == "siege-card"), *options)


@pytest.mark.parametrize(
    ("game", "chance"),
    [
        (attacked_at_damascus, "Avoid, to "),
        (at_the_walls, "Call for surrender: "),
        (pressing, "a gate is opened"),
        (lambda: pressing("roll"), "Assault: "),
    ],
)
async def test_each_chance_is_shown_before_the_roll(game, chance, saves):
    game = game()
    async with playing(game, saves, size=(140, 70)) as screen:
        told = [line for option in game.decision.options for line in (option.label, *option.caption.details)]
        lines = [line for line in told if chance in line and "%" in line]
        assert lines
        assert all(line in screen.side for line in lines)


async def test_an_embassy_shows_its_chance(saves):
    game = play(position("christian"), "card:c2")
    async with playing(game, saves, size=(140, 70)) as screen:
        (label,) = [option.label for option in game.decision.options if option.id == "envoy:armenia"]
        assert "50%" in label
        assert label in screen.side


async def test_a_choice_that_is_not_allowed_says_why(saves):
    async with playing(position(), saves, size=SMALL) as screen:
        await screen.press("3")
        await screen.choose("Activate Al-Adil")
        assert "He needs 2 OPs" in screen.footer
        assert screen.decision.kind == "use"


async def test_what_does_not_fit_is_marked_and_one_key_away(saves):
    async with playing(at_tiberias(), saves, size=(80, 14)) as screen:
        assert "…" in screen.side
        assert "His roll" not in screen.side
        assert "; read all" in screen.footer
        await screen.press(";", "pagedown")
        assert "His roll: +2 leader" in screen.side


async def test_a_user_s_text_is_never_markup_or_an_escape_code(saves):
    source = catalog.RULESETS["kingdom"].scenarios()["A"].read_text(encoding="utf-8")
    title = next(line for line in source.splitlines() if line.startswith("title"))
    (saves / "own.toml").write_text(source.replace(title, 'title = "[b]x[/] 十字軍 {0}"'), encoding="utf-8")
    (saves / "\x1b[31m[red]name.json").write_text("not a save")
    async with playing(khgame.new_game(saves / "own.toml"), saves) as screen:
        assert "[b]x[/] 十字軍 {0}" in screen.text
        await screen.press("ctrl+o")
        await screen.choose("Saved games")
        assert "?[31m[red]name" in screen.text


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(("presses", "logged"), [(120, 8), pytest.param(700, 40, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("scenario", "size", "table"), [("C", SMALL, "shared"), ("H", LARGE, "open")])
async def test_no_key_or_click_at_any_moment_breaks_the_screen(scenario, size, table, presses, logged, saves):
    dice = random.Random(scenario)
    leaving = {"quit", "menu", "seats", "hint", "palette"}
    keys = [key for action in ACTIONS if action.id not in leaving for key in action.keys] + list("123ABK")
    game = khgame.new_game(scenario, seed=2)
    async with playing(game, saves, size=size, table=table) as screen:
        for _ in range(presses):
            if screen.decision is None:
                break
            roll = dice.random()
            if roll < 0.1:
                at = dice.randrange(size[0]), dice.randrange(size[1] - 1)
                await screen.hover(at)
                await screen.click(at, button=dice.choice((1, 1, 3)))
            elif roll < 0.45:
                await screen.press(dice.choice(keys))
            else:
                await screen.press("escape" if screen.scene.panel else some_key(screen, dice))
        assert screen.scene.view.logged > logged
