"""A write keeps links, pipes, modes, other people's files and the last position that loads."""

import os
import stat
import subprocess
import sys

import pytest
from attrs import evolve

import khgame
from khgame import catalog
from khgame.cli import main
from khgame.engine.errors import SaveError
from khgame.engine.files import export_text, write_text
from khgame.engine.log import Remark
from khgame.engine.saving import savefile, saves
from khgame.match.autosave import Autosave
from khgame.match.save_folder import SaveFolder
from tests.playing import play_on
from tests.saves.screens import decide
from tests.tui.terminal import playing


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def play_and_save(game, path):
    before = game.state
    play_on(game, 1)
    savefile.write(path, game, in_play=True)
    return before


def test_a_linked_save_and_its_linked_copy_are_written_through(game, path, tmp_path):
    real, spare, copy = tmp_path / "synced.json", tmp_path / "spare", savefile.last_good(path)
    path.symlink_to(real)
    copy.symlink_to(spare)
    play_and_save(game, path)
    before = play_and_save(game, path)
    assert path.is_symlink() and copy.is_symlink()
    assert (khgame.load(real).state, khgame.load(spare).state) == (game.state, before)


def test_a_pipe_is_written_to_and_needs_no_force(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe.toml")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        assert main(["copy", "A", str(pipe)]) == 0
        assert b"Deus lo Vult" in reader.read()
    assert pipe.is_fifo()


def test_standard_output_that_leads_to_a_file_is_added_to(tmp_path):
    (log := tmp_path / "log").write_text("earlier\n")
    with log.open("a") as file:
        subprocess.run([sys.executable, "-m", "khgame", "copy", "A", "/dev/stdout"], stdout=file, check=True)
    text = log.read_text(encoding="utf-8")
    assert text.startswith("earlier\n") and 0 < text.index("Deus lo Vult") < text.index("Wrote /dev/stdout")


@pytest.mark.parametrize(("umask", "shared"), [(0o022, 0o644), (0o002, 0o664), (0o077, 0o600)])
def test_exports_follow_the_umask_and_saves_are_private(umask, shared, path, folder):
    game, usual = khgame.new_game("A", seed=1), os.umask(umask)
    try:
        play_and_save(game, path)
        play_and_save(game, path)
        assert main(["copy", "A", str(folder / "a.toml")]) == main(["report", str(path)]) == 0
    finally:
        os.umask(usual)
    assert {mode(folder / name) for name in ("a.toml", "game.md", "game-maps/1.svg")} == {shared}
    assert {mode(path), mode(savefile.last_good(path)), mode(SaveFolder(folder).copy(path, "other"))} == {0o600}


@pytest.mark.parametrize("write", [write_text, export_text])
def test_a_file_keeps_its_mode(write, path):
    path.touch()
    path.chmod(0o640)
    write(path, "new")
    assert (path.read_text(), mode(path)) == ("new", 0o640)


def test_the_file_is_synced_before_the_rename_and_its_folder_after(path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda handle: synced.append((os.fstat(handle).st_ino, path.exists())))
    write_text(path, "new")
    assert synced == [(path.stat().st_ino, False), (path.parent.stat().st_ino, True)]


def test_somebodys_file_with_the_name_of_a_last_good_copy_is_left(game, path, folder):
    (notes := savefile.last_good(path)).write_text("my notes")
    play_and_save(game, path)
    play_and_save(game, path)
    SaveFolder(folder).delete(path)
    assert notes.read_text() == "my notes"


def test_a_last_good_copy_whose_save_is_gone_keeps_its_name(game, path, folder):
    khgame.save(game, path)
    khgame.save(game, folder / "lost.json.bak")
    for take in (SaveFolder(folder).rename, SaveFolder(folder).copy):
        with pytest.raises(SaveError, match="last good copy of a save called lost"):
            take(path, "lost")
    assert SaveFolder(folder).free("lost").name == "lost-2.json"


BROKEN = {
    "kingdom": lambda state: setattr(state, "deck", state.deck[1:]),
    "norman": lambda state: setattr(state, "units", {id: evolve(u, hex="9999") for id, u in state.units.items()}),
    "malta": lambda state: setattr(state, "week", 99),
    "guiscard": lambda state: setattr(state, "groups", tuple(evolve(each, loads=99) for each in state.groups)),
    "outremer": lambda state: state.change_city("homs", level=9),
}
SPOILERS = {
    "an invariant": lambda game: game.edit(BROKEN[game.rules.id]),
    "a type": lambda game: game.edit(lambda state: setattr(state, "script", ("six",))),
    "the log": lambda game: game.edit(lambda state: state.record(Remark("\x1b"))),
    "a player": lambda game: setattr(game, "players", {game.seats[0]: "\x1b"}),
}


@pytest.mark.parametrize("what", SPOILERS)
def test_a_position_that_would_not_load_is_never_written_over_one_that_would(what, game, path, folder):
    play_and_save(game, path)
    before, good = play_and_save(game, path), game.state
    (other := folder / "other.json").write_bytes(path.read_bytes())
    SPOILERS[what](game)
    with pytest.raises(SaveError):
        saves.loads(saves.dumps(game), {game.rules.id: game.rules})
    autosave = Autosave(path)
    for _ in range(2):
        autosave.keep(game)
        autosave.wait()
    autosave.close()
    assert "would not open again, so game.json is left as it was" in autosave.problem
    with pytest.raises(SaveError, match="would not open again"):
        khgame.save(game, other)
    assert [khgame.load(each).state for each in (path, other, savefile.last_good(path))] == [good, good, before]


def test_saving_in_play_does_not_load_the_whole_save(game, path, monkeypatch):
    play_and_save(game, path)
    monkeypatch.setattr(saves, "loads", None)
    play_and_save(game, path)
    monkeypatch.undo()
    assert khgame.load(path).state == game.state


@pytest.mark.parametrize("linked", [True, False])
async def test_naming_a_save_in_play_keeps_its_link_and_its_mode(linked, game, path, tmp_path):
    real, named = tmp_path / "synced" / "far.json", path.with_name("mine.json")
    async with playing(game, path.parent) as screen:
        decide(screen)
        path.chmod(0o640)
        if linked:
            real.parent.mkdir()
            path.rename(real)
            path.symlink_to(real)
            savefile.read(path, catalog.RULESETS)
        await screen.press("ctrl+s", *"mine", "enter")
        decide(screen)
        assert "NOT SAVED" not in screen.text
    assert khgame.load(real if linked else named).state == game.state
    assert (named.is_symlink(), mode(named)) == (linked, 0o640)
    assert not list(path.parent.glob("game.*"))
