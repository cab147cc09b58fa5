"""The club's memory: the archive, ratings, rematches, bidding, keys, chat and its own scenarios."""

import re

import pytest

from khgame import catalog
from khgame.engine.result import Result
from khgame.ssh.state.records import Record, SeatHolder
from khgame.ssh.state.results import FIRST_RATING, Results
from khgame.ssh.state.store import Store
from tests.ssh.in_process import both_ways
from tests.ssh.rig import ENTER, ESCAPE, LOBBY, RATED, at_first_card, hand, pass_a_card, resign, until

WIDE = (120, 40)


def seated(*keys, **terms):
    return Record({f"seat {key}": SeatHolder("taken", key) for key in keys}, **terms)


def test_a_result_counts_once_and_each_game_has_its_own_ladder(tmp_path):
    results = Results(Store(tmp_path).database)
    ranked = Result(("seat c",), "", {"seat a": 3, "seat b": 2, "seat c": 1})
    assert [results.add(1, "outremer", "I", ranked, seated(*"abc", **RATED), 1) for _ in range(2)] == [True, False]
    results.add(2, "norman", "Hastings", Result((), "A draw."), seated(*"ab", **RATED), 2)
    results.add(3, "norman", "Hastings", Result(("seat a",), ""), seated(*"ab"), 3)
    ladder = results.ladder("outremer")
    assert [(each.player, each.won, each.lost) for each in ladder] == [("c", 1, 0), ("b", 0, 1), ("a", 0, 1)]
    assert {each.player: each.rating - FIRST_RATING for each in ladder} == {
        each.player: each.change for each in results.of_game(1).placings
    }
    first, second = results.ladder("norman")
    assert first.rating == second.rating and (first.won, first.drawn) == (0, 1)
    assert results.tally("a") == [("Hastings", "seat a", 1, 1, 0), ("I", "seat a", 0, 0, 1)]
    assert [each.number for each in results.latest("b", 1, 5)] == [2, 1]


@both_ways
def test_a_rated_game_has_no_hint_and_ends_on_the_ladder_in_the_archive_and_in_a_rematch(server):
    server.lay(at_first_card(), RATED, christian="north", muslim="south")
    north, south = server.start().sit("north", size=WIDE), server.sit("south", size=WIDE)
    south.sees("play which card?").choose("!", "no hints in a rated game")
    resign(south).sees("Ratings: north +")
    for client in (south, north):
        client.sees("Rematch").choose(re.search(r"(\d) Rematch", client.side)[1], "#2 ")
    north.sees("south is here")
    record = server.store.record(2)
    assert record.seats_of(server.key("south").fingerprint) == ("christian",) and not record.unrated
    assert server.store.numbers() == [1, 2]

    south.keys(LOBBY, "─ Lobby").keys("l", "Your results").sees("number 2 of 2").keys("\t", "Everybody starts")
    assert re.search(r"1  north +1\d\d\d +1 +0 +0 .*\n.*2  south +9\d\d +0 +0 +1", south.text)
    south.keys(ESCAPE, "─ Lobby").keys("f", "lost, just now").keys(ENTER, "Review the game").keys(
        "1", "Review: chances"
    )

    eve = server.enter("eve", size=WIDE).keys("f", "Nothing.").keys("\t", "Christian: north, Muslim: south")
    eve.keys(ENTER, "Replay it").keys("2", "REPLAY 0/").send(">\t")
    eve.wait(lambda: re.search(r"REPLAY (\d+)/\1\b", eve.text))
    assert "Rematch" not in eve.words and not any(name in eve.words for name in hand(server.game(), "christian"))


@both_ways
def test_a_game_that_is_taken_back_is_not_rated(server):
    server.lay(at_first_card(), RATED, christian="north", muslim="south")
    south = server.start().sit("south")
    pass_a_card(south)
    south.keys("u", "─ Go back").keys(ENTER, "no longer be rated").keys("y", "south has asked")
    server.sit("north").sees("no longer be rated").choose("y", "Waiting for Muslim")
    resign(south.sees("play which card?")).sees("Not rated: play was taken back.")
    assert Results(server.store.database).ladder("kingdom") == []


@both_ways
def test_a_game_against_a_bot_is_not_rated_and_can_be_played_on_from_its_replay(server):
    host = server.start().enter("host", size=WIDE).keys("1", "─ New game").keys("d", "Start the game")
    host.pick("Muslim  ").sees("An open seat").pick("random").sees("Start the game").pick("Start the game")
    resign(host.sees("> chat"))
    assert until(lambda: Results(server.store.database).of_game(1)).unrated == "a bot has a seat"
    host.keys(LOBBY, "─ Lobby").keys("f", "#1 ").keys(ENTER, "Replay it").keys("2", "REPLAY 0/")
    host.keys("+", "Play on from here").keys(ENTER, "#2 ")
    assert server.game(1).result and not server.game(2).result and server.store.record(2).unrated


@both_ways
def test_finished_games_leave_the_lobby_and_the_oldest_saves_leave_a_full_archive(server):
    game = at_first_card()
    game.resign("muslim")
    for _ in range(5):
        server.lay(game, RATED, christian="north", muslim="south")
    server.start("--limit", "finished=1", "--limit", "archived=3")
    assert (server.store.numbers(), server.store.numbers(archived=True)) == ([5], [2, 3, 4, 5])
    assert Results(server.store.database).ladder("kingdom")[0].won == 5
    server.enter("north").keys("f", "#1 ").pick("#1 ").sees("no finished game 1")


@both_ways
def test_two_players_bid_unseen_for_the_mongols(server):
    host, guest = server.start().enter("host", size=WIDE), server.enter("guest", size=WIDE)
    setting = catalog.synopsis("G").settings["mongke"]
    host.keys("1", "─ New game").keys("g", "Start the game").pick(setting.label).sees("─ " + setting.label).pick("bid")
    host.sees("Bid for sides").pick("Mongke dies").sees("─ Mongke dies").keys("4", "Start the game")
    host.pick("Start the game").sees("begins when another player has bid").sees("awaits a bid")
    host.pick("#1 ").sees("It cannot be done").keys(ESCAPE, "─ Lobby")
    guest.keys("2", "bid for sides")
    assert "1.4" not in guest.words
    guest.keys(ENTER, "►2.2").keys("\x1b[A" * 6, "►1.3").keys(ENTER, "Bid 1.3?").keys(
        "y", "host bid 1.4, guest bid 1.3. guest takes"
    )
    assert server.store.record(1).seats_of(server.key("guest").fingerprint) == ("christian",)
    bid = next(name for name, each in catalog.synopsis("G").settings.items() if each.bid_for)
    assert server.game().content.options[bid] == "1.3"
    host.lacks("awaits a bid").pick("#1 ").sees("guest is here")


@pytest.mark.needs("ssh")
def test_a_second_key_is_added_by_both_its_ends_and_can_be_removed(duel):
    laptop = duel.enrol("north", "south").key("laptop").fingerprint
    duel.start().enter("laptop", name="south").sees("You are south-2").close()
    south = duel.enter("south").keys("s", "Add a key")
    south.keys("1", "Paste its").keys(duel.key("north").fingerprint + ENTER, "another player's")
    south.keys("\x15" + f"256 {laptop} me (ED25519)" + ENTER, "To finish, log in")
    assert duel.connect("laptop", name="south", command=["status"]).sees("No game waits on you.").ended() == 0

    again = duel.connect("laptop", name="south").sees("Add this key?").keys("y", "You are south\n")
    again.sees("your turn")
    assert south.ended() == 1 and [each.name for each in duel.store.players().values()] == ["north", "south"]
    assert duel.ask("laptop", "status").stdout.startswith("#1 ")
    again.keys("s", "Add a key").pick(laptop).sees("Remove this key?").send("y")
    again.lacks(laptop)
    assert duel.ask("laptop", "status").stdout == "No game waits on you.\n"


@pytest.mark.needs("ssh")
def test_a_key_does_not_become_that_of_a_stranger_who_has_taken_its_name(server):
    wanted = server.key("ann").fingerprint
    server.start().enter("stranger", name="ann").keys("s", "Add a key").keys("1", "Paste its").keys(
        wanted + ENTER, "To finish"
    )
    server.connect("ann").sees("Add this key?").keys(ENTER, "You are ann-2")
    assert [(each.other_keys, each.awaited_key) for each in server.store.players().values()] == [((), "")] * 2


@both_ways
def test_an_invitation_can_be_declined(server):
    server.enrol("ann", "bob").lay(at_first_card(), christian="ann", muslim=None)
    invited = SeatHolder("invited", server.key("bob").fingerprint)
    server.store.keep_record(1, server.store.record(1).with_holder("muslim", invited))
    ann = server.start().sit("ann").sees("bob is invited")
    server.enter("bob").keys("4", "invited as Muslim").keys(ENTER, "Decline game 1?").keys("y", "Nothing.")
    ann.sees("open seat").keys(">", "bob has declined")
    assert server.store.record(1).places["muslim"] == SeatHolder("open")


@both_ways
def test_the_lobbys_chat_is_text_and_is_kept(server):
    ann, bob = server.start("--limit", "chat-kept=2").enter("ann"), server.enter("bob")
    ann.keys("c", "─ Chat").send(f"one{ENTER}two{ENTER}\x1b[200~[b]x\x1b]0;y\x07\x1b[201~{ENTER}")
    assert b"\x1b]" not in bob.sees("ann: [b]x").sees("new").received
    server.close()
    assert "one" not in server.start().enter("bob").keys("c", "─ Chat").sees("ann: two").text


@both_ways
def test_the_clubs_scenarios_and_errata_are_offered_and_a_bad_file_spoils_no_other(server):
    folder = server.store.scenarios
    folder.mkdir(parents=True)
    (folder / "ours.toml").write_text('base = "D"\ntitle = "Our [b]Crusade"\n')
    (folder / "broken.toml").write_text('base = "D"\nturns = "many"\n')
    (folder / "\x1b[2J.toml").write_text("nonsense")
    (folder / "printed.toml").write_text('errata = "kingdom"\ncard.D1.name = "As Printed"\n')
    host = server.start().enter("host", size=WIDE).keys("1", "─ New game").keys("\x1b[D", "Our [b]Crusade")
    assert "broken.toml is left out" in server.log and "\x1b" not in server.log and host.text.count(" file ") == 1
    host.keys(ENTER, "Start the game").keys(ENTER, "> chat").keys(LOBBY, "─ Lobby")
    host.keys("1", "─ New game").keys("\x1b[D", " file ").keys(ENTER, "Start the game")
    assert server.game().content.cards["D1"].name == "As Printed"

    (folder / "ours.toml").unlink()
    host.keys(ENTER, "or has gone")
    assert str(folder.name) + "/" not in host.words
    (folder / "broken.toml").write_text('base = "A"\ntitle = "Mended"\n')
    until(lambda: server.log.count("The club has 1 ") == 2)
    server.enter("guest").keys("1", "─ New game").keys("\x1b[D", "Mended")
