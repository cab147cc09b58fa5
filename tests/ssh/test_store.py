"""A server's state folder: no game is overwritten, and a damaged one is listed and can be removed."""

import json
import logging

import pytest

from khgame import catalog
from khgame.cli import main
from khgame.ssh.state.limits import Limits
from khgame.ssh.state.records import Record, SeatHolder
from khgame.ssh.state.server_state import ServerState
from khgame.ssh.state.store import Store


def files(store):
    return {path.name: path.read_bytes() for path in (store.folder / "games").iterdir()}


@pytest.mark.parametrize("name", ["2.json", "2.json.bak", "2.seats.json", "2.seats.json.bak"])
def test_a_new_game_never_takes_the_number_of_what_is_left_of_another(name, duel, caplog):
    store = duel.store
    (store.folder / "games" / name).write_bytes(store.save_path(1).read_bytes())
    before = files(store)
    with caplog.at_level(logging.WARNING):
        state = ServerState(store, Limits())
    try:
        number = state.start(
            "key", catalog.new_game("D"), Record(dict.fromkeys(("christian", "muslim"), SeatHolder("taken", "key")))
        )
    finally:
        state.close()
    assert number == 3 and before.items() <= files(store).items()
    assert "Game 2" in caplog.text and "Game 1" not in caplog.text


def test_a_new_number_avoids_files_that_came_later_and_games_that_were_removed(tmp_path):
    store = Store(tmp_path)
    assert store.new_number() == 1
    (tmp_path / "games").mkdir()
    for name in ("4.json", "5.json.orig", "6 (copy).json", "20261225.tar", "notes"):
        (tmp_path / "games" / name).touch()
    assert store.numbers() == [4]
    assert [store.new_number(), store.new_number()] == [7, 8]
    store.save_path(9).touch()
    store.remove(9)
    assert store.new_number() == 10


def rewrite(path, change):
    text = path.read_text()
    assert change(text) != text
    path.write_text(change(text))


DAMAGE = {
    "a bad head": lambda save, records: rewrite(save, lambda text: "rubbish" + text),
    "cut short": lambda save, records: rewrite(save, lambda text: text[:5000]),
    "bad in the middle": lambda save, records: rewrite(save, lambda text: text[:5000] + text[6000:]),
    "one word changed": lambda save, records: rewrite(save, lambda text: text.replace('"acre"', '"akre"', 1)),
    "no save": lambda save, records: save.unlink(),
    "no seats": lambda save, records: records.write("DELETE FROM games WHERE number = 1"),
    "bad seats": lambda save, records: records.write("UPDATE games SET record = '[]' WHERE number = 1"),
    "the seats of another game": lambda save, records: records.write(
        "UPDATE games SET record = replace(record, 'muslim', 'norman') WHERE number = 1"
    ),
}


@pytest.mark.quick_cases(3)
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_game_is_listed_as_such_and_can_be_removed(damage, duel, capsys):
    def host(*flags):
        assert main(["serve", "--state", str(duel.store.folder), *flags]) == 0
        return capsys.readouterr().out

    store = duel.store
    duel.lay(duel.game(), christian="north", muslim="south")
    store.host_key.touch()
    DAMAGE[damage](store.save_path(1), store.database)
    assert store.read(1).damage and not store.read(2).damage
    first, second = (line for line in host("--list").splitlines() if line[0] != " ")
    assert first.startswith("1  Damaged: ") and "to act" not in first and second.endswith("muslim to act")
    assert ["problem" in game for game in json.loads(host("--list", "--json"))] == [True, False]
    host("--remove", "1")
    assert sorted(files(store)) == ["2.json"] and store.numbers() == [2]
