"""The real program on a pseudo-terminal: job control, repainting, its size, its colours and how it leaves."""

import os
import signal
import sys
from pathlib import Path

import pytest

import khgame
from khgame.tui.input.modes import ENTER, LEAVE
from khgame.tui.kit.config import colour_depth
from tests.ssh.rig import at_first_card, until
from tests.tui.process import Process, ptys
from tests.tui.terminal import PATIENCE

pytestmark = ptys
PLAY = ("play", "D", "--seed", "1")
#: The start of the bottom row, which only a whole frame or a new footer holds.
LAST_ROW = "\x1b[40;1H"
STRAY_VARIABLES = {
    "COLUMNS": 30,
    "LINES": 8,
    "ESCDELAY": 600_000,
    "FORCE_COLOR": 0,
    "TTY_COMPATIBLE": 0,
    "TEXTUAL": "debug",
    "TEXTUAL_PRESS": "1,1",
    "TEXTUAL_SCREENSHOT": 0,
    "TEXTUAL_THEME": "none",
    "TEXTUAL_COLOR_SYSTEM": "none",
    "TEXTUAL_DEBUG": 1,
    "TEXTUAL_LOG": "log",
    "TEXTUAL_ALLOW_SIGNALS": 1,
    "TEXTUAL_DISABLE_KITTY_KEY": 1,
    "TEXTUAL_DRIVER": "textual.drivers.web_driver:WebDriver",
    "TEXTUAL_FILTERS": "dim",
}


def stopped(run):
    return Path(f"/proc/{run.process.pid}/stat").read_text().rpartition(")")[2].split()[0] == "T"


def echoes(run):
    import termios

    return bool(termios.tcgetattr(run.master)[3] & termios.ECHO)


def painted_whole(run):
    run.read_until("Strip two")
    run.read_until(LAST_ROW)
    return not echoes(run)


@pytest.mark.parametrize(
    ("depth", "terms"),
    [
        ("256", "alacritty foot xterm-ghostty xterm-kitty wezterm vte vte-256color xterm screen tmux-256color putty"),
        ("256", "rxvt-unicode-256color contour st rio"),
        ("full", "xterm-direct foot-direct xterm-direct256"),
        ("16", "linux ansi cygwin rxvt xterm-16color xterm-color"),
        ("none", "vt100 vt220 vt102-w xterm-mono linux-m"),
    ],
)
def test_a_terminal_s_name_gives_its_colours(depth, terms):
    assert {term: colour_depth({"TERM": term}) for term in terms.split()} == dict.fromkeys(terms.split(), depth)


@pytest.mark.slow
def test_the_screen_is_painted_again_after_any_stop_on_ctrl_l_and_at_a_new_size():
    import termios

    with Process(*PLAY, controlling=True) as run:
        assert painted_whole(run)
        for stop in (signal.SIGTSTP, signal.SIGSTOP):
            run.process.send_signal(stop)
            until(lambda: stopped(run))
            if stop == signal.SIGTSTP:
                run.read_until(LEAVE)
                assert echoes(run)
            run.send(b"")
            run.process.send_signal(signal.SIGCONT)
            assert painted_whole(run) and ENTER.encode() in run.output
        run.send(b"\x0c")
        assert painted_whole(run)
        # With no shell behind it, Enter brings it back.
        run.send(b"\x1a", "Press Enter")
        until(lambda: stopped(run))
        run.send(b"\r")
        assert painted_whole(run)
        termios.tcsetwinsize(run.master, (50, 130))
        run.read_until("\x1b[50;1H")
        run.send(b"\x11", LEAVE)
        assert run.process.wait(PATIENCE) == 0 and echoes(run)


@pytest.mark.slow
@pytest.mark.needs("bash")
def test_ctrl_z_gives_the_shell_back_even_from_inside_a_script():
    with Process(command=("bash", "--norc"), controlling=True, PS1="ready> ") as run:
        run.send(f"sh -c '{sys.executable} -m khgame play D; true'\n".encode())
        assert painted_whole(run)
        run.send(b"\x1b[122;5u", "ready> ")
        assert run.output.index(LEAVE.encode()) < run.output.index(b"Stopped")
        run.send(b"bg; sleep 0.5; echo $((6 * 7))\n", "42")
        assert ENTER.encode() not in run.output
        run.send(b"fg\n")
        assert painted_whole(run)
        run.send(b"\x11", "ready> ")


@pytest.mark.slow
def test_a_player_s_own_use_of_ctrl_z_and_ctrl_l_comes_first(saves):
    (saves / "config.toml").write_text('[keys]\nlog = "ctrl+l"\nquit = "ctrl+z"\n')
    with Process(*PLAY) as run:
        assert painted_whole(run)
        run.send(b"\x0c", "Esc")
        assert ENTER.encode() not in run.output
        run.send(b"\x1a", LEAVE)
        assert run.process.wait(PATIENCE) == 0


@pytest.mark.slow
@pytest.mark.parametrize("attempt", [0, *(pytest.param(each, marks=pytest.mark.slow) for each in range(1, 5))])
def test_nothing_is_painted_after_quitting_while_bots_move(attempt):
    with Process(
        "play", "H", "--seed", str(attempt), "--seat=muslim=random", "--seat=christian=random", "--pace=instant"
    ) as run:
        run.read_until(LAST_ROW)
        while len(run.output) < 40_000:
            run.read(PATIENCE)
        run.send(b"\x11")
        run.read_until()
    assert run.output.count(LEAVE.encode()) == 1
    assert b"\x1b" not in run.output.partition(LEAVE.encode())[2]


@pytest.mark.slow
def test_the_libraries_variables_and_a_bad_byte_change_nothing(saves):
    folder = saves / "empty"
    folder.mkdir()
    khgame.save(at_first_card(), saves / "game.json")
    with Process(
        "resume", "--table=open", cwd=folder, **STRAY_VARIABLES | {"TERM": "alacritty", "COLORTERM": None}
    ) as run:
        run.read_until(LAST_ROW)
        assert ENTER.encode() in run.output and b"38;5;" in run.output
        run.send(b"\xe9\xff2", "for what?")
        run.send(b"\x1b", "which card?")
        run.send(b"\x03", "is saved")
        assert run.process.wait(PATIENCE) == 0
    assert not os.listdir(folder)


def test_the_first_frame_waits_for_the_keyboard_but_no_textual_app_and_garbage_is_collected_by_then():
    script = """
import gc, os
from khgame.tui.kit.canvas import Canvas
ready = lambda: "khgame.tui.input.keyboard" in sys.modules and "textual.app" not in sys.modules
Canvas.show = lambda *_: os._exit(2 * (not ready()) + 4 * (not gc.isenabled()))
"""
    with Process(*PLAY, script=script) as run:
        assert run.process.wait(PATIENCE) == 0
