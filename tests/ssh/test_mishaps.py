"""A damaged file, a host's slip or a fault in one game costs no other game, and nobody's time or rating."""

import os
import sqlite3

import pytest

from khgame import catalog
from khgame.cli import main
from khgame.engine.campaign import Member
from khgame.engine.errors import KhgameError
from khgame.engine.game import Game
from khgame.engine.saving import saves
from khgame.ssh.state.clocks import DAY
from khgame.ssh.state.records import AdminCommand, Record, SeatHolder
from tests.games.outremer.test_chronicle import begin, first_chapter, following
from tests.ssh.in_process import InProcessServer
from tests.ssh.rig import RATED, at_first_card, until
from tests.ssh.test_clocks import DAILY, restart_after
from tests.ssh.test_store import rewrite

pytestmark = pytest.mark.parametrize("server", [InProcessServer], indirect=True)


def resigned():
    game = at_first_card()
    game.resign("muslim")
    return game


def host(server, *words):
    return main(["serve", "--state", str(server.store.folder), *words])


@pytest.mark.parametrize("found", ["at the start", "on opening"])
@pytest.mark.parametrize("damage", ["cut short", "another game's"])
def test_no_time_is_charged_while_a_save_is_damaged(found, damage, server):
    server.lay(at_first_card(), DAILY, christian="north", muslim="south")
    path = server.start().store.save_path(1)
    whole = path.read_text()
    restart_after(server, DAY)
    path.write_text(whole[:5000] if damage == "cut short" else saves.dumps(catalog.new_game("civitate")))
    if found == "on opening":
        with pytest.raises(KhgameError, match="damaged"):
            server.call(server.state.open, 1)
    else:
        restart_after(server, 0)
    assert server.state.games.damaged == {1}
    restart_after(server, 30 * DAY)
    path.write_text(whole)
    server.call(server.state.open, 1)
    games = server.state.games
    assert games.time_left(1, "muslim") == pytest.approx(2 * DAY, abs=600) and list(games.deadlines) == [1]


def test_a_game_that_was_first_found_with_anothers_save_can_be_mended(server):
    path = server.store.save_path(server.lay(at_first_card(), DAILY, christian="north", muslim="south"))
    whole = path.read_text()
    path.write_text(saves.dumps(catalog.new_game("civitate")))
    assert server.start().state.games.damaged == {1}
    path.write_text(whole)
    server.sit("south").sees("play which card?")


def test_a_new_game_leaves_the_archive_alone_when_the_records_have_been_lost(server):
    server.lay(resigned(), christian="north", muslim="south")
    server.store.archive(1)
    server.store.database.close()
    server.store.database.path.unlink()
    record = Record(dict.fromkeys(("christian", "muslim"), SeatHolder("taken", "key")))
    assert server.call(server.start().state.start, "key", catalog.new_game("A"), record) == 2
    assert server.game(1).result


def test_a_finished_game_that_is_put_back_into_play_cannot_be_studied(server):
    server.lay(resigned(), RATED, christian="north", muslim="south")
    server.start().close()
    server.store.save_path(1).write_text(saves.dumps(at_first_card()))
    with pytest.raises(KhgameError, match="no finished game 1"):
        server.call(server.start().state.finished_game, server.key("north").fingerprint, 1)


def test_giving_a_seat_to_its_own_player_leaves_the_game_rated(server):
    server.enrol("north", "south").lay(at_first_card(), RATED, christian="north", muslim="south")
    for name, unrated in (("south", ""), ("new", "the host gave a seat to another player")):
        assert host(server, "--give", "1", "muslim", server.key(name).fingerprint) == 0
        assert server.store.record(1).unrated == unrated


def test_a_campaigns_chapter_is_not_offered_again_once_it_has_been_played_and_put_away(server):
    first = first_chapter().clone()
    second = begin(following(first), **{seat: Member(seat) for seat in first.seats})
    second.resign(second.seats[0])
    for game in (first, second):
        server.lay(game, **dict.fromkeys(game.seats, "north"))
    state, north = server.start().state, server.key("north").fingerprint
    server.call(state.abandon, north, 2)
    restart_after(server, 0)
    assert not server.state.games.goes_on(1)
    server.call(server.state.abandon, north, 1)
    until(lambda: not server.store.numbers())


def test_a_fault_in_one_games_rules_stops_no_other_flag(server, monkeypatch):
    def resign(game, seat, on_time, whole=Game.resign):
        if game.seed == 5:
            raise KeyError(game.seed * 1111)
        whole(game, seat, on_time=on_time)

    for game in (at_first_card(), catalog.new_game("D", 6)):
        server.lay(game, DAILY, christian="north", muslim="south")
    monkeypatch.setattr(Game, "resign", resign)
    restart_after(server.start(), 30 * DAY)
    until(lambda: server.game(2).result)
    assert "KeyError" in server.log and "5555" not in server.log


def test_records_that_cannot_be_read_are_logged_once_and_not_at_every_tick(server):
    server.enrol("north").start()
    with sqlite3.connect(server.store.database.path) as connection:
        connection.execute("DROP TABLE pairings")
    connection.close()
    until(lambda: "read the tournaments" in server.log)
    for _ in range(3):
        ticker = server._ticker
        until(lambda ticker=ticker: server._ticker is not ticker)
    assert server.log.count("read the tournaments") == 1


def test_a_stray_folder_among_the_hosts_commands_is_passed_over(server):
    server.lay(at_first_card(), christian="north", muslim="south")
    (server.store.commands.leave(AdminCommand(1)).parent / "0.json").mkdir()
    server.call(server.start().state.run_commands)
    assert server.store.numbers() == []


def test_the_host_is_told_why_the_server_could_not_obey(server):
    server.lay(at_first_card(), christian="north", muslim="south")
    queue = server.start().store.commands
    hopeless, sound = (
        queue.leave(AdminCommand(7, "muslim", server.key("new").fingerprint)),
        queue.leave(AdminCommand(1)),
    )
    server.call(server.state.run_commands)
    with pytest.raises(KhgameError, match=r"The server could not do it\. That game is no longer here"):
        queue.wait_for(hopeless)
    queue.wait_for(sound)
    assert server.store.numbers() == [] and not list(queue.folder.iterdir())


def test_a_scenario_whose_name_is_not_text_is_refused_for_a_tournament(server, capsys):
    name = os.fsdecode(b"caf\xe9.toml")
    server.enrol("ann", "bob").store.scenarios.mkdir()
    try:
        (server.store.scenarios / name).write_text('base = "D"\n')
    except OSError:
        pytest.skip("this disk has no such names")
    assert host(server, "--tournament", "Cup", name, "ann", "bob") == 1 and "surrogates" in capsys.readouterr().err


def test_a_start_checks_only_so_many_saves_in_full_but_the_head_of_each(server, monkeypatch):
    monkeypatch.setattr("khgame.ssh.state.game_list._MOST_CHECKED", 1)
    game = at_first_card()
    for _ in range(3):
        server.lay(game, DAILY, christian="north", muslim="south")
    for number in (1, 2):
        rewrite(server.store.save_path(number), lambda text: text[:5000] + text[6000:])
    rewrite(server.store.save_path(3), lambda text: text.replace('"waiting":"muslim"', '"waiting":"nobody"'))
    assert server.start().state.games.damaged == {1, 3}
    with pytest.raises(KhgameError, match="damaged"):
        server.call(server.state.open, 2)
    assert restart_after(server, 0).state.games.damaged == {1, 2, 3}
