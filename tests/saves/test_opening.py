"""Saves that have been damaged, edited, or left without the files that they were made from."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from unicodedata import normalize

import pytest

import khgame
from khgame import catalog
from khgame.cli import main
from khgame.engine.files import DATA
from khgame.engine.saving import savefile, saves
from khgame.match.save_folder import SaveFolder
from tests.playing import play_on
from tests.saves.screens import decide, words
from tests.tui.process import Process, ptys
from tests.tui.terminal import SMALL, terminal

RESAVED = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "a code page": lambda text: text.encode("cp1252"),
    "tabs": lambda text: json.dumps(json.loads(text), indent="\t", ensure_ascii=False).encode(),
    "loose accents": lambda text: normalize("NFD", json.dumps(json.loads(text), ensure_ascii=False)).encode(),
    "sorted": lambda text: json.dumps(json.loads(text), sort_keys=True).encode(),
    "no .0": lambda text: json.dumps(json.loads(text, parse_float=lambda n: json.loads(n.removesuffix(".0")))).encode(),
}
DAMAGED = {
    "cut short": lambda raw: raw[: len(raw) // 2],
    "the file is empty": lambda raw: b"",
    "not a khgame save": lambda raw: b'{"name": "a package"}',
    "not a khgame save (line 1": lambda raw: b"\x89PNG\r\n\x1a\n\0\0\x81",
    "edited by hand": lambda raw: raw.replace(b'"key":"', b'"key":"0', 1),
    "limit of 32 MB": lambda raw: raw + b" " * saves.LARGEST_SAVE,
    "format 99": lambda raw: raw.replace(b'"format":%d' % saves.FORMAT, b'"format":99', 1),
}


@pytest.mark.parametrize("how", RESAVED)
def test_a_save_that_has_been_through_an_editor_is_listed_and_opens(how, game, path, folder):
    game.players = {game.seats[0]: "captain"}
    khgame.save(game, path)
    listed = SaveFolder(folder).latest()
    path.write_bytes(RESAVED[how](path.read_text(encoding="utf-8")))
    again = SaveFolder(folder).latest()
    assert (again.path, again.standing, again.players) == (path, listed.standing, game.players)
    assert khgame.load(path).state == game.state


async def test_continue_finds_a_save_from_windows(game, folder):
    text = json.dumps(json.loads(saves.dumps(game)), indent=2).replace("\n", "\r\n")
    (folder / "GAME.JSON").write_bytes(text.encode("utf-8-sig"))
    async with terminal(size=SMALL) as screen:
        await screen.choose("Continue")
        decide(screen)
        assert (screen.scene.path.name, screen.session.autosave.problem) == ("GAME.JSON", None)


@pytest.mark.parametrize(
    ("part", "edit"),
    [
        ("head", lambda data: data.update(undo=20)),
        ("state", lambda data: data["state"].update(drawn=1000)),
        ("content", lambda data: data["order"].pop()),
        ("history", lambda data: data["history"][3].update(choice="other")),
        ("checksums", lambda data: data.pop("checksums")),
    ],
)
def test_an_edit_that_breaks_no_invariant_is_named_by_its_part(part, edit, game, path):
    data = json.loads(saves.dumps(game))
    edit(data)
    path.write_text(json.dumps(data))
    with pytest.raises(khgame.KhgameError, match=f"edited by hand, in its {part}\\."):
        khgame.load(path)


def damage(game, path, cause):
    """Leaves `game` as the last good copy."""
    later = game.clone()
    play_on(later, 1)
    for each in (game, later):
        savefile.write(path, each, in_play=True)
    path.write_bytes(raw := DAMAGED[cause](path.read_bytes()))
    return raw


@pytest.mark.quick_cases(2)
@pytest.mark.parametrize("cause", DAMAGED)
async def test_the_menu_names_the_damage_and_offers_the_last_good_copy(cause, game, path, folder):
    khgame.save(game, folder / "sound.json")
    os.utime(folder / "sound.json", (1e9, 1e9))
    raw = damage(game, path, cause)
    async with terminal(size=SMALL) as screen:
        await screen.choose("Saved games")
        assert "sound" in words(screen) and (cause in words(screen) or cause == "edited by hand")
        await screen.press("escape")
        await screen.choose("Continue")
        assert cause in words(screen)
        await screen.choose("Open the last good copy")
        assert screen.session.game.state == game.state
        decide(screen)
    assert path.read_bytes() == raw
    assert SaveFolder(folder).latest().name == "game-recovered"


@pytest.mark.quick_cases(2)
@pytest.mark.parametrize("cause", DAMAGED)
def test_resume_names_the_damage_and_offers_the_last_good_copy(cause, game, path, capsys):
    raw = damage(game, path, cause)
    assert main(["resume"]) == 1
    said = capsys.readouterr().err
    assert cause in said and shlex.split(said.splitlines()[-1]) == ["khgame", "resume", "--last-good", str(path)]
    savefile.last_good(path).write_text("{")
    assert main(["resume"]) == main(["resume", "game"]) == main(["resume", "--last-good", "game"]) == 1
    said = capsys.readouterr().err
    assert said.count(cause) >= 2 and "--last-good" not in said and "no last good copy" in said
    assert path.read_bytes() == raw


@pytest.mark.slow
@ptys
def test_resume_opens_the_last_good_copy_as_a_new_save(game, path, folder):
    raw = damage(game, path, "cut short")
    with Process("resume", "--last-good") as run:
        run.read_until("commands")
        os.write(run.master, b"\x11")
        run.read_until("game-recovered.json")
    assert (path.read_bytes(), khgame.load(folder / "game-recovered.json").state) == (raw, game.state)


async def test_a_stranger_s_summary_cannot_drive_the_terminal(path):
    summary = {"title": "\x1b[2J[b]x", "waiting": "\x9b"}
    path.write_text(json.dumps({"format": 1, "state": 0, "summary": summary, "players": {"\x1b": "\x07"}}))
    async with terminal() as screen:
        frames = screen.record()
        for choice in ("Saved games", "game", "Play on"):
            await screen.choose(choice)
    assert any("[b]x" in frame for frame in frames)
    assert all(frame.replace("\n", "").isprintable() for frame in frames)


def test_a_save_takes_its_last_good_copy_with_it(game, path, folder):
    damage(game, path, "the file is empty")
    renamed = SaveFolder(folder).rename(path, "other")
    assert sorted(os.listdir(folder)) == ["other.json", "other.json.bak"]
    SaveFolder(folder).delete(renamed)
    assert os.listdir(folder) == []


GO_ON = """
import sys, khgame
from khgame.engine import files
from khgame.engine.record.replay import Replay
from khgame.review.findings import Review
from khgame.tui.review.report_files import write_report
from tests.playing import play_on
assert files.DATA.is_relative_to(sys.argv[2])
game = khgame.load(sys.argv[1])
replay = Replay(game)
print([replay.view(index).to_dict() for index in range(replay.last + 1)], play_on(game, 100_000), game.result)
write_report(replay, files.Path("report.md"), Review((), (), {}, ()))
"""


@pytest.mark.slow
def test_a_save_plays_and_replays_alike_when_every_data_file_has_changed_or_gone(scenario, path, tmp_path):
    """In a copy of khgame, and a new process each time, so that nothing is remembered."""
    package, copy, own = Path(khgame.__file__).parent, tmp_path / "copy", tmp_path / "mine.toml"
    shutil.copytree(package, copy / "khgame")
    shutil.copytree(DATA, copy / "data")
    shutil.copy(catalog.find_scenario(scenario)[1], own)
    game = khgame.new_game(own, seed=1)
    play_on(game, 60)
    khgame.save(game, path)

    def go_on():
        command = [sys.executable, "-c", GO_ON, str(path), str(copy)]
        return subprocess.check_output(command, cwd=copy, env=os.environ | {"PYTHONPATH": str(package.parent)})

    before = go_on()
    for file in (own, *(copy / "data").rglob("*.toml")):
        file.write_text(file.read_text(encoding="utf-8").replace("1", "2").replace('name = "', 'name = "New '))
    assert go_on() == before
    own.unlink()
    shutil.rmtree(copy / "data")
    assert go_on() == before
