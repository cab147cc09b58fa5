"""Any terminal: few colours or none, ASCII, any size, and one that goes away."""

import os
import re
import signal

import pytest
from rich.color import ColorType

import khgame
from khgame.tui.kit.actions import ACTIONS
from khgame.tui.kit.config import Preferences
from tests.tui.positions import SECRET, at_tiberias, on_the_march, play, position
from tests.tui.process import Process, ptys
from tests.tui.terminal import LARGE, PATIENCE, SMALL, playing


def styles(screen):
    canvas = screen.app.canvas
    return {segment.style for y in range(canvas.size.height) for segment in canvas.render_line(y)}


def colours(screen):
    return {colour for style in styles(screen) for colour in (style.color, style.bgcolor) if colour}


@pytest.mark.parametrize(
    ("depth", "kinds"),
    [("256", {ColorType.EIGHT_BIT}), ("16", {ColorType.STANDARD}), ("none", set())],
)
async def test_only_the_colours_that_the_terminal_has_are_used(depth, kinds, saves):
    async with playing(on_the_march(), saves, colours=depth) as screen:
        await screen.press("T")
        assert {colour.type for colour in colours(screen)} == kinds


@pytest.mark.parametrize("background", ["dark", "light"])
@pytest.mark.parametrize("depth", ["full", "256"])
async def test_every_word_stands_out_from_its_background(depth, background, saves):
    def brightness(colour):
        red, green, blue = colour.get_truecolor()
        return 0.299 * red + 0.587 * green + 0.114 * blue

    async with playing(on_the_march(), saves, colours=depth, background=background) as screen:
        canvas = screen.app.canvas
        for key in "Ttgm":
            await screen.press(key)
            for segment in (each for y in range(40) for each in canvas.render_line(y)):
                if any(map(str.isalnum, segment.text)):
                    contrast = brightness(segment.style.color) - brightness(segment.style.bgcolor)
                    assert abs(contrast) > 55, segment
        panel = next(iter(canvas.render_line(38))).style.bgcolor
        assert (brightness(panel) > 200) == (background == "light")


@pytest.mark.parametrize(
    ("environ", "encoding", "theme"),
    [
        ({"COLORTERM": "truecolor"}, "utf-8", ("full", False, False, False)),
        ({"TERM": "xterm-256color", "COLORFGBG": "0;15"}, "UTF-8", ("256", True, False, False)),
        ({"TERM": "linux", "NO_COLOR": ""}, "iso8859-1", ("16", False, True, False)),
        ({"COLORTERM": "truecolor", "NO_COLOR": "1"}, "utf-8", ("none", False, False, True)),
    ],
)
def test_the_theme_follows_what_the_terminal_says_of_itself(environ, encoding, theme):
    found = Preferences().theme(environ, encoding)
    assert (found.colours, found.light, found.ascii, found.letters) == theme


async def test_without_colour_letters_tell_the_sides_apart(saves):
    async with playing(at_tiberias(), saves, colours="none") as screen:
        one_zoom = screen.map
        await screen.press("m")
        assert all(sign in one_zoom + screen.map for sign in ("c♛", "m♜", "n♜", "★20m"))


async def test_the_ascii_mode_draws_nothing_else_and_loses_no_sign(saves):
    async with playing(on_the_march(), saves, symbols="ascii") as screen:
        frames = screen.record()
        await screen.press("T", "t", "g", "m", "/", *"viransehir", "enter", *"ovrbl#h=?", "tab", "tab", "ctrl+o")
    assert all(frame.isascii() for frame in frames)
    assert not any("??" in frame for frame in frames)
    assert any("Viransehir" in frame for frame in frames)


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        (position, ["tab"]),
        (on_the_march, ["T", "tab"]),
        (lambda: play(position(), "card:m1", "activate:saladin"), ["left", "left"]),
        (position, ["/", "h", "o", "m"]),
    ],
)
async def test_resizing_in_any_prompt_loses_nothing(game, keys, saves):
    async with playing(game(), saves, size=LARGE) as screen:
        await screen.press(*keys)
        before = screen.side
        for size in ((20, 5), (1, 1), (59, 30), SMALL, (200, 60), LARGE):
            await screen.resize(*size)
        assert screen.side == before


async def test_a_game_can_be_played_at_twenty_by_five(saves):
    async with playing(position(), saves, size=(20, 5)) as screen:
        await screen.press("tab", "tab")
        assert "►3 Green" in screen.text
        await screen.press("enter")
        assert screen.decision.kind == "use"


async def test_escape_from_any_panel_leaves_the_decision_as_it_was(saves):
    async with playing(play(on_the_march(), "march:an-nabk"), saves, size=SMALL) as screen:
        decision, opened = screen.decision, 0
        for action in ACTIONS:
            if (
                action.listed
                and action.scope != "replay"
                and action.id not in ("quit", "menu", "undo", "hint", "review", "analysis", "guide")
            ):
                await screen.command(action.label.replace(" ", ""))
                opened += bool(screen.scene.panel)
                await screen.press("escape" if screen.scene.panel else "home")
                assert "Saladin at An-Nabk" in screen.side, action.id
                assert screen.decision == decision
        assert opened >= 15


@pytest.mark.quick_cases(1)
@ptys
@pytest.mark.parametrize("ending", ["the terminal closes", "SIGHUP", "SIGTERM", "Ctrl+C"])
def test_however_it_ends_the_process_exits_and_the_game_is_saved(ending, saves):
    khgame.save(position(), saves / "game.json")
    with Process("resume", "--table", "open") as run:
        run.read_until("Green Ibex")
        os.write(run.master, b"2")
        run.read_until("for what?")
        if ending == "the terminal closes":
            os.close(run.master)
        else:
            os.write(run.master, b"\x03") if ending == "Ctrl+C" else run.process.send_signal(getattr(signal, ending))
            run.read_until()
            assert ending == "SIGHUP" or b"choose Continue in the menu" in run.output
        assert run.process.wait(PATIENCE) in (0, 129)
    assert "Green Ibex" in khgame.load(saves / "game.json").decision.prompt


@pytest.mark.slow
@ptys
def test_no_color_sends_no_colour(saves):
    with Process("play", "A", NO_COLOR="1", COLORTERM="truecolor") as run:
        run.read_until("commands")
    codes = {int(code) for found in re.findall(rb"\x1b\[([\d;]+)m", run.output) for code in found.split(b";")}
    assert codes == {0, 1, 2, 7}


@pytest.mark.slow
@ptys
def test_a_crash_report_shows_no_hand(saves):
    khgame.save(position(), saves / "game.json")
    script = """
import os, khgame
from khgame.tui.play.map_view import MapView
def crash(self):
    view = khgame.load(os.environ["KHGAME_SAVES"] + "/game.json").view("muslim")
    hand = [view.content.cards[id].name for id in view.position.hand]
    raise RuntimeError("planted")
MapView.zoom = crash
"""
    with Process("resume", script=script) as run:
        run.read_until("press Space")
        os.write(run.master, b"m")
        run.read_until()
        assert run.process.wait(PATIENCE) == 1
    assert b"RuntimeError" in run.output
    assert SECRET["muslim"].encode() not in run.output
