"""Disks that fail, and other writers."""

import errno
import json
import os
import subprocess
import sys
import time

import pytest

import khgame
from khgame.engine.errors import SaveConflict
from khgame.engine.record.replay import Replay
from khgame.engine.saving import atomic, savefile
from khgame.match.autosave import Autosave
from khgame.tui.kit.canvas import Canvas
from tests.playing import play_on
from tests.saves.screens import decide, words
from tests.tui.process import ptys
from tests.tui.terminal import SMALL, playing

PLAY_ON = """
import sys, khgame
from khgame.engine.errors import SaveConflict
done = 0
while done < int(sys.argv[2]):
    game = khgame.load(sys.argv[1])
    game.choose(game.decision.ids[-1])
    try:
        khgame.save(game, sys.argv[1])
        done += 1
    except SaveConflict:
        pass
"""


def another_process(path, decisions=1):
    return subprocess.Popen([sys.executable, "-c", PLAY_ON, str(path), str(decisions)])


def test_a_script_cannot_save_over_what_another_has_saved(game, path):
    khgame.save(game, path)
    assert another_process(path).wait() == 0
    theirs = path.read_bytes()
    with pytest.raises(khgame.KhgameError, match="changed by another program"):
        khgame.save(game, path)
    assert path.read_bytes() == theirs
    khgame.load(path)
    khgame.save(game, path)
    assert khgame.load(path).state == game.state


@pytest.mark.slow
def test_a_script_may_put_another_game_in_a_save_s_place(game, scenario, path):
    khgame.save(game, path)
    assert another_process(path).wait() == 0
    khgame.save(khgame.new_game(scenario, seed=5), path)
    assert khgame.load(path).seed == 5


@pytest.mark.slow
def test_processes_that_race_for_one_save_lose_no_decision(game, path, folder):
    khgame.save(game, path)
    racers = [another_process(path, 8) for _ in range(3)]
    assert [racer.wait() for racer in racers] == [0, 0, 0]
    assert Replay(khgame.load(path)).last == Replay(game).last + 24
    assert list(folder.iterdir()) == [path]


def test_a_writer_waits_for_another_and_then_says_so(game, path, monkeypatch):
    monkeypatch.setattr(atomic, "PATIENCE", 0.01)

    def meanwhile():
        atomic.clear_abandoned(path.parent)
        with pytest.raises(khgame.KhgameError, match="Another process is writing it"):
            khgame.save(game, path)

    atomic.replace(path, b"first", meanwhile)
    assert path.read_bytes() == b"first"


async def test_the_screen_says_that_another_process_has_the_save_and_keeps_both_games(game, path, folder):
    async with playing(game, folder, SMALL) as screen:
        screen.session.autosave.wait()
        assert another_process(path, 3).wait() == 0
        theirs = path.read_bytes()
        decide(screen)
        assert "NOT SAVED" in screen.text and "Another program has changed" in words(screen)
        await screen.press("ctrl+s", "2", *"mine", "enter")
        assert "NOT SAVED" not in screen.text
    assert path.read_bytes() == theirs
    assert khgame.load(folder / "mine.json").state == game.state


async def test_when_one_key_makes_several_choices_no_frame_is_two_ahead_of_the_file(game, path, monkeypatch):
    """What standing orders answer counts with the choice that led to it, since they answer again on loading."""
    write, show, behind, reached = atomic.replace, Canvas.show, [], set()

    def painted(canvas, blocks):
        reached.add(Replay(game).last)
        saved = len(json.loads(path.read_text())["history"]) - 1
        behind.append(sum(position > saved for position in reached))
        show(canvas, blocks)

    async with playing(game, path.parent) as screen:
        screen.session.autosave.wait()
        monkeypatch.setattr(atomic, "replace", lambda *given: (time.sleep(0.1), write(*given)))
        monkeypatch.setattr(Canvas, "show", painted)
        for _ in range(5):
            screen.session.choose(screen.decision.seat, screen.decision.ids[0])
            reached.add(Replay(game).last)
        screen.app.terminal.redraw()
    assert behind and max(behind) <= 1


def test_a_new_game_whose_name_has_just_been_taken_finds_another(game, path):
    autosave = Autosave(path)
    path.write_text("another game")
    autosave.keep(game)
    autosave.close()
    assert (path.read_text(), autosave.problem) == ("another game", None)
    assert khgame.load(autosave.path).state == game.state


def test_a_game_in_play_never_replaces_a_file_that_it_has_not_read(game, path):
    path.write_text("somebody's")
    with pytest.raises(SaveConflict):
        savefile.write(path, game, in_play=True)
    assert path.read_text() == "somebody's"


@pytest.mark.parametrize("links", [True, False])
def test_play_clears_what_killed_writers_left_and_keeps_the_save_before(links, game, path, folder, monkeypatch):
    def unsupported(*_):
        raise OSError(errno.EPERM, "no links on this disk")

    if not links:
        monkeypatch.setattr(os, "link", unsupported)
    for name in ("game.json", "other.json"):
        (folder / f".{name}.khgame-tmp").write_text("{")
    autosave = Autosave(path)
    for _ in range(3):
        before = game.state
        play_on(game, 1)
        autosave.keep(game)
        autosave.wait()
    autosave.close()
    assert sorted(os.listdir(folder)) == ["game.json", "game.json.bak"]
    assert khgame.load(savefile.last_good(path)).state == before


@ptys
def test_a_write_that_the_system_cuts_short_leaves_the_earlier_save_whole(game, path, folder):
    khgame.save(game, path)
    before = path.read_bytes()
    cramped = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))\n" + PLAY_ON
    done = subprocess.run([sys.executable, "-B", "-c", cramped, str(path), "1"], capture_output=True, text=True)
    assert "cannot be written: File too large" in done.stderr
    assert (path.read_bytes(), list(folder.iterdir())) == (before, [path])


@pytest.mark.quick_cases(2)
@pytest.mark.parametrize("key", ["ctrl+s", "ctrl+q"])
@pytest.mark.parametrize("fault", [errno.ENOSPC, errno.EROFS, errno.EACCES])
async def test_a_folder_that_fails_is_shown_and_another_can_be_chosen(fault, key, game, path, tmp_path, monkeypatch):
    usual = os.open

    def failing(file, flags, *rest, **named):
        if os.path.dirname(file) == str(path.parent) and flags & os.O_CREAT:
            raise OSError(fault, os.strerror(fault))
        return usual(file, flags, *rest, **named)

    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "game.json").write_text("taken")
    async with playing(game, path.parent, SMALL) as screen:
        screen.session.autosave.wait()
        before = path.read_bytes()
        monkeypatch.setattr(os, "open", failing)
        decide(screen)
        assert "NOT SAVED" in screen.text and os.strerror(fault) in words(screen)
        await screen.press(key, "1", *"~/nowhere", "enter")
        assert "no such folder" in words(screen)
        await screen.press("ctrl+u", "~", "enter")
        decide(screen)
        assert "NOT SAVED" not in screen.text
    assert (path.read_bytes(), (tmp_path / "game.json").read_text()) == (before, "taken")
    assert khgame.load(tmp_path / "game-2.json").state == game.state
