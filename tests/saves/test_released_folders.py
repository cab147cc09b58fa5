"""The first release's server folder and config file. If one fails here, mend the code: never change the files."""

import json
import re
import shutil
import tomllib
from pathlib import Path

import pytest

from khgame import games
from khgame.cli import main
from khgame.ssh.state.store import Store
from khgame.tui.kit.actions import Keymap
from khgame.tui.kit.config import read_preferences
from tests.ssh.rig import Server

EXAMPLES = Path(__file__).parents[2] / "saves" / "examples"
PASSWORD = "open sesame"


@pytest.fixture
def store(tmp_path):
    return Store(shutil.copytree(EXAMPLES / "server-1", tmp_path / "state"))


def test_the_server_folder_opens_whole(store, capsys):
    players = store.players()
    assert [(each.name, each.colours) for each in players.values()] == [("ann", "auto"), ("bob", "auto"), ("Zoë", "16")]
    assert main(["serve", "--state", str(store.folder), "--list", "--json"]) == 0
    games = json.loads(capsys.readouterr().out)
    assert [(game["game"], game["waiting"], game["result"]) for game in games] == [
        (1, "christian", None),
        (2, "papal", None),
        (3, "papal", None),
        (4, None, "The Norman player resigned."),
    ]
    assert [[(seat["kind"], seat["name"] or seat["who"]) for seat in game["seats"].values()] for game in games] == [
        [("taken", "ann"), ("taken", "bob")],
        [("taken", "ann"), ("open", "")],
        [("taken", "bob"), ("bot", "captain")],
        [("taken", "ann"), ("left", "Zoë")],
    ]
    record = store.record(1)
    assert [(said.name, said.text) for said in record.chat] == [
        ("ann", "Good luck, Bob."),
        ("bob", "Merci, et à toi !"),
    ]
    assert (players[record.request.key].name, record.request.decisions) == ("bob", 2)
    assert [store.game(number).result is None for number in store.numbers()] == [True, True, True, False]
    assert store.new_number() == 5


@pytest.mark.slow
@pytest.mark.needs("ssh")
def test_a_player_of_that_server_comes_back_with_no_password_and_answers_the_request(store, tmp_path):
    """Her private key was not kept, so the copy is given another in its place."""
    server = Server(tmp_path)
    (old,) = (key for key, player in store.players().items() if player.name == "ann")
    for path in (store.folder / "players.json", *store.folder.glob("games/*.seats.json")):
        path.write_text(path.read_text().replace(old, server.key("ann").fingerprint))
    (tmp_path / "word").write_text(PASSWORD)
    try:
        ann = server.start("--password-file", tmp_path / "word").sit("ann", size=(120, 40))
        ann.sees("bob asks to go back").choose("y", "Waiting for Muslim")
        ann.keys(">", "Good luck, Bob.")
    finally:
        server.close()
    assert store.game(1).decision.seat == "muslim" and store.record(1).request is None
    assert "Traceback" not in server.log and "damaged" not in server.log
    assert re.findall("Game .*", server.log) == ["Game 4 is over. The Norman player resigned."]


def test_every_setting_and_key_of_the_config_file_is_in_force(monkeypatch):
    path = EXAMPLES / "config-1.toml"
    monkeypatch.setenv("KHGAME_CONFIG", str(path))
    preferences, settings = read_preferences(), tomllib.loads(path.read_text(encoding="utf-8"))
    bindings = {id: [keys] if isinstance(keys, str) else keys for id, keys in settings.pop("keys").items()}
    assert {name: getattr(preferences, name) for name in settings} == settings
    assert (len(settings), len(bindings)) == (6, 78)
    found = set()
    for game in games.installed():
        keymap = Keymap(preferences.keys).for_game(game)
        scopes = {action.scope for action in keymap.actions.values()}
        for id in bindings.keys() & keymap.actions:
            assert [keymap.action(key, scopes) for key in bindings[id]] == [id] * len(bindings[id])
            found.add(id)
        assert keymap.action("!", scopes - {"replay"}) is keymap.action("u", scopes) is None
    assert found == bindings.keys()
