import os

import pytest

import khgame
from khgame import catalog
from khgame.cli import main
from tests.tui.positions import play, position
from tests.tui.terminal import SMALL, playing, terminal


def words(screen):
    return " ".join(" ".join(line.partition("│")[0] for line in screen.text.split("\n")).split())


def names(saves):
    return sorted(path.name for path in saves.rglob("*") if path.is_file())


async def test_the_menu_says_that_it_is_unofficial_and_whose_game_it_is():
    async with terminal(size=SMALL) as screen:
        for fact in ("unofficial", "Scott de Brestian", "Multi-Man Publishing", "reconstruction"):
            assert fact in words(screen)


async def test_each_scenario_shows_its_years_length_sides_and_background():
    async with terminal(size=SMALL) as screen:
        await screen.choose("New game")
        for synopsis in catalog.scenarios():
            await screen.press(*["tab"] * (synopsis.id in ("civitate", "great-siege", "calabria")))
            await screen.press(*["tab", "down"] * (synopsis.id == "chronicle-begins"))
            assert f"{synopsis.period}, {synopsis.length}" in words(screen)
            assert synopsis.background in words(screen)
            await screen.press("enter")
            assert all(who in words(screen) for who in synopsis.sides.values())
            await screen.press("escape", "down")


async def test_a_new_game_takes_its_seats_table_and_options(saves):
    async with terminal() as screen:
        await screen.press("1", "d")
        for setting, value in (("Muslim", "random"), ("Table", "strict"), ("Scenario card", "on")):
            await screen.choose(setting)
            await screen.choose(value)
        await screen.choose("Start")
        assert screen.session.players == {"christian": "human", "muslim": "random"}
        assert screen.scene.hotseat.mode == "strict"
        assert screen.session.content.options["scenario-cards"] == "on"


async def test_the_earliest_bid_sets_the_option_and_takes_the_seat():
    async with terminal() as screen:
        await screen.press("1", "G")
        assert "Bid for" not in screen.text
        for choice in ("Christian", "random", "Death of Mongke", "bid", "Bid for the Christian side", "1.4"):
            await screen.choose(choice)
        assert "Player 1 bid 2.2, player 2 bid 1.4. Player 2 takes the Christian side, at 1.4." in words(screen)
        await screen.choose("Start")
        assert screen.session.players == {"christian": "human", "muslim": "random"}
        assert screen.session.content.options["mongke-dies"] == "1.4"


async def test_continue_opens_the_unfinished_game_that_was_played_last(saves):
    over = position()
    over.resign("muslim")
    for age, (name, game) in enumerate({"over": over, "last": play(position(), "card:m1"), "old": position()}.items()):
        khgame.save(game, saves / f"{name}.json")
        os.utime(saves / f"{name}.json", (1e9 - age, 1e9 - age))
    async with terminal() as screen:
        await screen.choose("Continue")
        assert screen.scene.path.name == "last.json"
        assert screen.decision.kind == "use"


async def test_resume_keeps_the_table_mode_of_the_save_unless_it_is_given_another(saves, monkeypatch):
    openings = []
    monkeypatch.setattr("khgame.tui.launch.launch", lambda *given: openings.append(given) or 0)

    async def mode_after(command):
        assert main(command.split()) == 0
        opening, preferences = openings.pop()
        async with terminal(opening, table=preferences.table) as screen:
            return screen.scene.hotseat.mode

    (saves / "config.toml").write_text('table = "open"')
    assert await mode_after("play A --table strict") == "strict"
    assert await mode_after("resume") == "strict"
    assert await mode_after("resume --table shared") == "shared"
    assert await mode_after("resume") == "shared"
    khgame.save(position(), saves / "no-mode.json")
    assert await mode_after("resume no-mode") == "open"


async def test_saves_are_renamed_copied_and_deleted(saves):
    khgame.save(position(), saves / "game.json")
    async with terminal(size=SMALL) as screen:
        await screen.choose("Saved games")
        for choice in ("game", "Rename"):
            await screen.choose(choice)
        await screen.press(*"Hattin", "space", "é", "enter")
        for choice in ("Hattin é", "Copy"):
            await screen.choose(choice)
        await screen.press(*"spare", "enter")
        assert names(saves) == ["Hattin é.json", "spare.json"]
        for choice in ("Hattin é", "Delete"):
            await screen.choose(choice)
        await screen.press("y")
        assert names(saves) == ["spare.json"]
        assert "Hattin" not in screen.text
        for choice in ("spare", "Play on"):
            await screen.choose(choice)
        assert screen.decision.kind == "card"


@pytest.mark.parametrize(("name", "problem"), [("../out", "cannot"), ("other", "already"), ("", "empty")])
async def test_a_name_is_never_a_path_nor_another_save_s(name, problem, saves):
    khgame.save(position(), saves / "shelf" / "other.json")
    async with playing(position("christian"), saves / "shelf") as screen:
        await screen.press("ctrl+s", *name, "enter")
        assert problem in screen.side
        await screen.press("ctrl+u", *"mine", "enter", "1")
    assert names(saves) == ["mine.json", "mine.json.bak", "other.json"]
    assert khgame.load(saves / "shelf" / "mine.json").decision.kind == "use"
    assert khgame.load(saves / "shelf" / "other.json").decision.seat == "muslim"


async def test_a_damaged_save_says_what_is_wrong_and_is_left_alone(saves):
    khgame.save(position(), saves / "game.json")
    damaged = (saves / "game.json").read_bytes()[:3000]
    (saves / "game.json").write_bytes(damaged)
    async with terminal() as screen:
        await screen.choose("Continue")
        assert "cut short or damaged" in words(screen)
        await screen.press("escape")
        assert "New game" in screen.text
    assert (saves / "game.json").read_bytes() == damaged


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ([], "needs a terminal"),
        (["play", "A"], "needs a terminal"),
        (["play", "Z"], "unknown scenario"),
        (["resume"], "no unfinished game"),
        (["replay", "nothing"], "no such file"),
    ],
)
def test_a_command_that_cannot_start_says_why_and_leaves_no_save(arguments, problem, saves, capsys):
    assert main(arguments) == 1
    assert problem in capsys.readouterr().err
    assert names(saves) == []
