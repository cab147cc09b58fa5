import pytest

import khgame
from khgame.cli import main
from khgame.engine.log import newest
from khgame.engine.record import sandbox
from khgame.games.kingdom.entries import Fought
from khgame.tui.sandbox.scene import SandboxScene
from tests.playing import at_first_card
from tests.tui.positions import at_tiberias, on_the_march, play, played_out, position
from tests.tui.terminal import LARGE, SMALL, playing, terminal

EXAMPLES = "field-of-blood", "jacobs-ford", "dyrrhachium"


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def in_sandbox(game, folder, size=LARGE):
    return terminal(lambda app: SandboxScene(app, game, folder / "game.json"), size)


def state(screen):
    return screen.session.game.state


def steps_up_to(screen, label):
    return [item.label for item in reversed(screen.scene.panel.listing.items)].index(label)


def typed(words):
    return [key.replace(" ", "space") for key in words]


@pytest.mark.parametrize("size", [SMALL, LARGE])
async def test_both_hands_and_the_seed_are_open(saves, size):
    async with in_sandbox(position(players={"christian": "captain"}), saves, size) as screen:
        assert "SANDBOX" in screen.text
        await screen.press("h")
        assert "Green Falcon" in screen.side
        await screen.press("tab")
        assert "Blue Heron" in screen.side
        await screen.press("*")
        assert "Seed 1." in screen.side


async def test_an_ordinary_game_has_no_sandbox(saves):
    async with playing(position(), saves) as screen:
        await screen.press("*")
        await screen.command("sandbox")
        assert "Type in dice" not in screen.text
        assert not screen.scene.can("sandbox")


async def test_typed_dice_are_rolled_and_mark_the_save(saves):
    async with in_sandbox(at_tiberias(), saves) as screen:
        await screen.press("*", "1", "7", "enter")
        assert "A die shows 1 to 6" in screen.side
        assert not screen.session.edited
        await screen.press("ctrl+u", *typed("1, 3 42"), "enter")
        assert "EDITED" in screen.text
        await screen.press("y")
        while not (fights := [each for each in newest(state(screen).log, 20) if isinstance(each, Fought)]):
            await screen.press("n")
        assert fights[0].dice == (4, 2)
    assert sandbox.is_edited(khgame.load(saves / "game.json"))


async def test_a_hand_is_chosen(saves):
    async with in_sandbox(position(), saves, SMALL) as screen:
        await screen.press("*", "2", *"ibex", "enter", *"heron", "enter")
        assert state(screen).hands == {"muslim": ("c1", "m1", "m3", "m4"), "christian": ("c2", "c3", "c4", "m2")}
        await screen.press("escape")
        assert "Blue Heron" in screen.side


async def test_the_editor_changes_the_position_and_refuses_the_impossible(saves):
    async with in_sandbox(position(), saves) as screen:
        await screen.press("*", "3", *"tyre", "enter")
        await screen.choose("Add a unit at Tyre")
        await screen.press(*"ayyubid", "enter")
        assert "Tyre is another side's" in screen.side
        assert not screen.session.edited
        await screen.press("escape", "escape")
        await screen.choose("Change the owner")
        await screen.press(*"ayyubids", "enter", "escape")
        await screen.choose("Add a unit at Tyre")
        await screen.press(*"ayyubid", "enter", "enter", "escape")
        await screen.choose("Bring a leader")
        await screen.press(*"saladin", "enter")
        (stack,) = screen.position.stacks["tyre"]
        assert (screen.position.strongholds["tyre"].owner, stack.leaders, stack.strength) == (
            "ayyubids",
            ("saladin",),
            6,
        )
        assert "EDITED" in screen.text


async def test_the_editor_waits_for_the_end_of_a_march(saves):
    async with in_sandbox(on_the_march(), saves) as screen:
        await screen.press("*", "3")
        assert "can be edited between cards" in screen.side


async def test_undo_goes_past_rolls_and_cards_to_the_very_start(saves):
    start = position()
    game = play(start.clone(), "card:m1", "activate:saladin", "go", "pass", "march:mardin", "stop")
    async with in_sandbox(game, saves) as screen:
        assert screen.decision.seat == "christian"
        await screen.press(*"u" * 12)
        assert "the start of the game" in screen.footer
        assert screen.session.game.view("muslim").position == start.view("muslim").position
        assert [mark.name for mark in screen.session.bookmarks.saves()] == ["branch 1"]


async def test_a_rewind_leaves_a_branch_and_bookmarks_outlast_the_app(saves):
    game = played_out("A", until=lambda game: game.state.turn == 2 and game.state.round == 3)
    later = game.view(None).position
    async with in_sandbox(game, saves) as screen:
        await screen.press("*", "4", "tab")
        await screen.choose("1098")
        assert (screen.position.year, screen.position.round, screen.decision.kind) == (1098, 1, "card")
        assert "as branch 1" in screen.footer
        spring = screen.position
        await screen.press("*", "5", "1", *"../up", "enter")
        assert "A name cannot" in screen.side
        await screen.press("ctrl+u", *"spring", "enter", "*", "4")
        await screen.press(*["up"] * steps_up_to(screen, "Round 5"), "enter")
        assert (screen.position.year, screen.position.round) == (1097, 4)
        await screen.press("ctrl+s", *"renamed", "enter")
    async with terminal() as screen:
        await screen.press("c")
        for name, table in (("branch 1", later), ("spring", spring)):
            await screen.press("*", "5")
            await screen.choose(name)
            await screen.choose("Go there")
            assert screen.position == table


@pytest.mark.slow
async def test_a_bot_waits_after_a_rewind_into_its_turn(saves):
    game = play(position(), "card:m1", "activate:saladin", "go", "pass", "march:mardin", "stop")
    game.players = {"muslim": "captain"}
    async with in_sandbox(game, saves) as screen:
        await screen.press("*", "4", "tab", "enter")
        assert "The captain bot waits" in screen.side
        logged = state(screen).logged
        await screen.press("space")
        await screen.until(lambda: state(screen).logged > logged)


@pytest.mark.slow
async def test_the_bots_play_until_a_year_and_the_position_becomes_a_scenario(saves):
    (saves / "short.toml").write_text('base = "field-of-blood"\nhouse.rounds = 2')
    async with in_sandbox(at_first_card("short.toml"), saves, SMALL) as screen:
        await screen.press("*", "6")
        await screen.choose("The start of 1120")
        await screen.until(lambda: screen.session.run is None)
        assert (screen.position.year, screen.position.round, screen.decision.kind) == (1120, 1, "card")
        assert screen.scene.client.mine == ("christian", "muslim")
        stacks = screen.position.stacks
        await screen.press("*", "7", *"later", "enter")
        assert "later.toml" in screen.side.replace(" ", "")
        await screen.press("*", "7", *"later", "enter")
        assert "already exists" in screen.side
        await screen.press("escape", "ctrl+o", "1", "left")
        await screen.choose("later")
        await screen.choose("Try it in the sandbox")
        await screen.press(*"42", "enter")
        assert (screen.session.game.seed, screen.position.year, screen.position.stacks) == (42, 1120, stacks)


async def test_space_stops_the_bots(saves):
    async with in_sandbox(at_first_card("D"), saves) as screen:
        await screen.press("*", "6")
        await screen.choose("The end")
        assert "playing until the end" in screen.side
        await screen.press("space")
        assert screen.session.run is None
        assert screen.scene.asked


async def test_a_game_played_in_earnest_is_copied_for_the_sandbox(saves):
    khgame.save(at_first_card(), saves / "real.json")
    before = (saves / "real.json").read_bytes()
    async with terminal() as screen:
        await screen.press("3", "enter")
        await screen.choose("Open in the sandbox")
        await screen.press("*", "1", "6", "enter")
        assert "EDITED" in screen.text
    assert (saves / "real.json").read_bytes() == before


async def test_the_menu_lists_a_users_own_files_and_says_what_is_wrong_with_one(saves):
    (saves / "mine.toml").write_text('base = "D"\ntitle = "[red]Mine"\nlinks = [{ between = ["Gaza", "Kerak"] }]')
    (saves / "broken.toml").write_text('base = "D"\nturn = 3')
    (saves / "other.toml").write_text('name = "no scenario"')
    async with terminal(size=SMALL) as screen:
        await screen.press("1", "left")
        assert [item.label for item in screen.scene.panel.listing.items] == [*EXAMPLES, "broken", "mine"]
        await screen.choose("broken")
        assert "did you mean 'turns'" in " ".join(screen.text.split())
        await screen.press("escape")
        await screen.choose("mine")
        assert "[red]Mine" in screen.text
        await screen.choose("Start the game")
        assert "kerak" in screen.session.content.board.neighbours["gaza"]


async def test_the_commands_open_the_sandbox_and_come_back_to_it(saves, monkeypatch):
    openings = []
    monkeypatch.setattr("khgame.tui.launch.launch", lambda opening, _: openings.append(opening) or 0)
    for command in ("play A --sandbox --seed 12", "resume"):
        assert main(command.split()) == 0
        async with terminal(openings.pop()) as screen:
            assert "SANDBOX seed 12" in screen.text
