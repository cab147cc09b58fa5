"""A later release is acted out: it has a higher format, and has renamed something."""

import json

import pytest

import khgame
from khgame.engine.errors import DataError
from khgame.engine.loading.document import read_document
from khgame.engine.loading.layers import upgraded
from khgame.engine.record.replay import Replay
from khgame.engine.saving import saves
from khgame.engine.saving.migration import change_positions
from khgame.engine.version import VERSION
from tests.playing import play_on
from tests.saves.forgery import resealed


def renaming(old, new):
    return lambda save: change_positions(save, lambda state: {new if k == old else k: v for k, v in state.items()})


def test_a_save_is_brought_up_one_format_at_a_time_with_its_history(game, path, monkeypatch):
    old = json.loads(saves.dumps(game))
    renaming("stack", "pile")(old)
    now = saves.FORMAT
    path.write_text(resealed(old))
    with pytest.raises(khgame.KhgameError, match="unknown key 'pile'"):
        khgame.load(path)

    monkeypatch.setattr(saves, "FORMAT", now + 2)
    monkeypatch.setattr(saves, "MIGRATIONS", {now: renaming("pile", "heap"), now + 1: renaming("heap", "stack")})
    loaded = khgame.load(path)
    assert json.loads(path.read_text())["format"] == now
    assert [Replay(loaded).state(index) for index in range(30)] == [Replay(game).state(index) for index in range(30)]
    assert play_on(loaded, 20) == play_on(game, 20)
    khgame.save(loaded, path)
    assert json.loads(path.read_text())["format"] == now + 2
    assert khgame.load(path).state == game.state


def test_every_earlier_format_has_its_migration():
    assert sorted(saves.MIGRATIONS) == list(range(1, saves.FORMAT))


def test_a_newer_save_names_both_formats_and_both_releases(path):
    path.write_text(json.dumps({"format": 7, "khgame": "9.1", "all else": "has changed"}))
    told = f"khgame 9.1 in format 7, but .* reads format {saves.FORMAT}: .* khgame {VERSION}"
    with pytest.raises(khgame.KhgameError, match=told):
        khgame.load(path)


def layer(tmp_path, text):
    (tmp_path / "mine.toml").write_text(text)
    return read_document(tmp_path / "mine.toml", [])


@pytest.mark.parametrize(
    "text", ["format = 1\nyears = 3", "\nyears = 3", 'Format = "1"\nyears = 3', "format = 2\nturns = 3"]
)
def test_a_scenario_file_is_brought_up_and_keeps_its_lines(text, tmp_path):
    def rename(file):
        years = file.pop("years")
        file.table["turns"] = years

    found = upgraded(layer(tmp_path, text), 2, {1: rename})
    assert (found["years"].value, found["turns"].value) == (None, 3)
    assert found["turns"].origin.endswith("mine.toml:2")
    assert found["format"].value in (None, 2)


@pytest.mark.parametrize(
    ("written", "cause"),
    [("3", "written in format 3, but this khgame reads format 2"), ("0", "no such format"), ("[1]", "whole number")],
)
def test_a_scenario_file_of_no_known_format_is_refused(written, cause, tmp_path):
    with pytest.raises(DataError, match=f"mine.toml:1: .*{cause}"):
        upgraded(layer(tmp_path, f"format = {written}"), 2, {})
