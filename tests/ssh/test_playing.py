"""Games between connections."""

import random
import re
import time

import pytest

from khgame import catalog
from khgame.engine.record import history
from khgame.engine.saving.savefile import last_good
from tests.ssh.in_process import both_ways
from tests.ssh.rig import ENTER, ESCAPE, LOBBY, QUIT, TOO_SOON, at_first_card, hand, pass_a_card, quiet_key, until

WIDE = (120, 40)


def moves(game):
    return len(history.moves(game.last_move))


@both_ways
def test_no_connection_is_sent_a_card_that_is_not_its_own(duel):
    duel.start()
    south, north, watcher = duel.sit("south", size=WIDE), duel.sit("north", size=WIDE), duel.watch("eve", size=WIDE)
    pass_a_card(south)
    pass_a_card(north)
    # A card that is picked up and put back has not been played.
    south.sees("play which card?").choose("1", "for what?")
    north.sees("Muslim is choosing a card")
    south.choose("u", "play which card?")
    for client in (south, north, watcher):
        for key, title in (("l", "─ Log"), ("v", "─ Victory"), ("o", "─ Forces"), ("@", "In this game")):
            client.keys(key, "Esc back").sees(title).send(key)
            client.lacks("Esc back")
        client.keys(":replay" + ENTER, "REPLAY 0/").send("\t>")
        client.wait(lambda client=client: re.search(r"REPLAY (\d+)/\1\b", client.text))
    game = duel.game()
    played = "\n".join(line.text for line in game.view(None).lines())
    christian, muslim = hand(game, "christian"), hand(game, "muslim")
    for owner, cards, others in ((north, christian - muslim, south), (south, muslim - christian, north)):
        secrets = [name for name in cards if name not in played]
        assert len(secrets) >= 4
        for name in secrets:
            assert name in owner.words
            assert name not in others.words and name not in watcher.words and name not in duel.log


@pytest.mark.slow
@pytest.mark.needs("ssh")
def test_two_clients_play_a_game_to_its_end(server):
    server.lay(catalog.new_game("A", seed=3), christian="north", muslim=None)
    server.start()
    north, south = server.sit("north", size=(80, 50)).sees("open seat"), server.enter("south", size=(80, 50))
    south.sees("1 open").keys("2", "play Muslim").keys(ENTER, "north is here")
    # The server probes each terminal once in the lobby, and then after each question.
    clients, answered = {"christian": north, "muslim": south}, {"christian": 1, "muslim": 1}
    save = server.store.save_path(1)
    while seat := server.store.standing(1).waiting:
        client, before = clients[seat], save.read_bytes()
        client.wait(lambda client=client, seat=seat: client.questions > answered[seat] or not_asked(server, seat))
        if not_asked(server, seat):
            continue
        answered[seat] = client.questions
        client.answer(quiet_key(client), lambda c=client, b=before: save.read_bytes() != b or "Are you sure?" in c.text)
        if "Are you sure?" in client.text:
            client.send("y")
            client.wait(lambda before=before: save.read_bytes() != before)
    result = server.game().result
    assert "resigned" not in result.reason and moves(server.game()) > 60
    for client in (north, south):
        client.sees("GAME OVER").sees(f"{result.winners[0].upper()} VICTORY" if result.winners else "A DRAW")
        assert "report" not in client.side
    north.keys(LOBBY, "─ Lobby").sees("over").send(QUIT)
    assert north.ended() == 0 and b"\x1b[?1049l" in north.received


def not_asked(server, seat):
    return server.store.standing(1).waiting != seat


@both_ways
def test_the_waiting_player_studies_the_map_chats_and_is_rung_for(duel):
    duel.start("--limit", "chat-length=40", "--limit", "chat-rate=2")
    north = duel.sit("north").sees("Muslim is choosing a card").sees("a newcomer is away")
    south, watcher = duel.sit("south"), duel.watch("eve")
    north.sees("south is here  1 watching").keys("/cairo" + ENTER, "─ Cairo")
    south.choose("1", "for what?").choose("u", "play which card?")
    south.keys(">", "─ Chat").send("\x1b[200~[b]x[/] \x1b]0;title\x07\x1b[201~" + ENTER)
    north.sees("[b]x[/]").sees("]0;title")
    assert "─ Cairo" in north.text and b"\x1b]" not in north.received and north.bells == 0
    south.keys("y" * 50, "at most 40 characters").send(ENTER + "again" + ENTER + "more" + ENTER)
    south.sees("No more than 2 messages").send(ESCAPE)
    said = [each.text for each in duel.store.record(1).chat]
    assert said[1] == "y" * 40 and "more" not in "".join(said)
    watcher.keys(">", "Watchers can read, but not write.").sees("[b]x[/]")
    pass_a_card(south.lacks("─ Chat"))
    north.sees("CHRISTIAN to act").wait(lambda: north.bells == 1)
    assert south.bells == watcher.bells == 0
    south.close()
    north.sees("south is away")


@both_ways
def test_going_back_needs_consent_and_waits_for_a_player_who_is_away(duel):
    duel.start()
    south = duel.sit("south")
    pass_a_card(south)
    cards = len(duel.game().view("muslim").position.hand)

    def ask():
        south.keys("u", "─ Go back").keys(ENTER, "must agree").keys("y", "south has asked to go back")

    ask()
    north = duel.sit("north").sees("south asks to go back")
    north.choose("n", "play which card?")
    south.sees("north would rather play on")
    assert len(duel.game().view("muslim").position.hand) == cards
    ask()
    north.sees("south asks to go back")
    duel.close()
    duel.start()
    duel.sit("north").sees("south asks to go back").choose("y", "Waiting for Muslim")
    game = duel.game()
    assert len(game.view("muslim").position.hand) == cards + 1 and "taken back" in game.view().lines()[-1].text


def test_a_card_put_back_changes_nothing_beside_the_waiting_player_s_map(duel):
    duel.start()
    south, north = duel.sit("south", size=WIDE), duel.sit("north", size=WIDE)
    pass_a_card(south)
    pass_a_card(north)
    south.sees("play which card?").choose("1", "for what?")
    north.sees("Muslim is choosing a card")
    time.sleep(0.3)
    before = north.side
    south.choose(ESCAPE, "play which card?")
    time.sleep(0.5)
    assert north.sees("Muslim is choosing a card").side == before


@both_ways
def test_a_stale_or_repeated_key_answers_nothing(duel):
    duel.start()
    south, north = duel.sit("south"), duel.sit("north")
    south.sees("play which card?").wait(lambda: south.questions == 2)
    start = moves(duel.game())
    south.keys("111", TOO_SOON).sees("for what?")
    assert moves(duel.game()) == start + 1
    south.choose("u", "play which card?")

    # North's line is slow: its key was typed before the question reached it, and arrives well afterwards.
    pass_a_card(south)
    pass_a_card(north)
    north.lag = []
    pass_a_card(south)
    north.wait(lambda: north.lag)
    before = moves(duel.game())
    time.sleep(0.6)
    north.keys("2", TOO_SOON)
    assert moves(duel.game()) == before
    north.catch_up()
    north.until_ready().choose("2", "for what?")


@both_ways
def test_a_player_with_no_card_to_answer_with_is_asked_all_the_same(server):
    game, dice = at_first_card(), random.Random(1)
    while not (game.decision.kind == "response-card" and len(game.decision.ids) == 1):
        game.choose(dice.choice(game.decision.ids))
    server.lay(game, christian="christian", muslim="muslim")
    asked = server.start().sit(game.decision.seat)
    asked.sees("Play a response?").sees(f"{game.decision.seat.upper()} to act")
    assert moves(server.game()) == moves(game)


@both_ways
def test_files_seats_and_the_sandbox_are_out_of_reach(duel):
    duel.start()
    south = duel.sit("south", size=(120, 50))
    files = {*duel.store.folder.rglob("*"), last_good(duel.store.save_path(1))}
    south.keys(":", "─ Commands").sees("Resign")
    assert not re.search("report|save a name|sandbox|seed|screenshot", south.text, re.IGNORECASE)
    south.send(ESCAPE)
    south.lacks("─ Commands").choose("\x13", "not on a server")
    south.keys("@", "In this game").send(ENTER + "@")
    south.lacks("In this game").keys(":resign" + ENTER, "This ends the game").keys("1", "GAME OVER")
    assert "report" not in south.side
    assert set(duel.store.folder.rglob("*")) == files and duel.game().result.winners == ("christian",)


@pytest.mark.slow
@pytest.mark.needs("ssh", "ps")
def test_bots_play_in_a_bounded_pool_and_a_watcher_sees_no_hand_even_in_the_replay(server):
    for name in ("one", "two"):
        server.lay(at_first_card(), christian=name, muslim="bot:captain")
    server.start("--limit", "bot-processes=1")
    watcher = server.watch("eve", size=WIDE)
    players = [server.sit("one", 1, size=WIDE), server.sit("two", 2)]
    for client in players:
        client.wait(lambda client=client: client.send(" ") or time.sleep(0.05) or "CHRISTIAN to act" in client.text)
    watcher.keys(":replay" + ENTER, "REPLAY 0/").send(">")
    watcher.wait(lambda: re.search(r"REPLAY (\d+)/\1\b", watcher.text))
    game = server.game()
    played = "\n".join(line.text for line in game.view(None).lines())
    secrets = [name for name in hand(game, "christian") if name not in played]
    assert any(name in players[0].words for name in secrets) and not any(name in watcher.words for name in secrets)
    assert len(server.workers()) == 1


@both_ways
def test_a_player_sets_up_hot_seat_a_bot_and_an_invitation(server):
    server.start()
    guest, stranger, host = server.enter("guest"), server.enter("stranger"), server.enter("host")

    def start(sitter, then):
        host.keys("1", "─ New game").keys("d", "Start the game").pick("Muslim  ").sees("An open seat").pick(sitter)
        if sitter == "invited":
            host.sees("Invite whom?").keys("gue" + ENTER, "invited: guest")
        host.pick("Start the game").sees(then)

    start("you", "> chat")
    host.choose("y", "MUSLIM to act").choose("y", "Hand-over").choose(" ", "play which card?").keys(LOBBY, "─ Lobby")
    start("captain", "captain bot")
    host.keys(LOBBY, "─ Lobby")
    start("invited", "guest is invited")
    guest.sees("1 for you").wait(lambda: guest.bells)
    stranger.keys("2", "Nothing.")
    guest.keys("2", "invited as Muslim").keys(ENTER, "host is here")
    until(lambda: server.store.record(3).places["muslim"].who == server.key("guest").fingerprint)


@both_ways
def test_each_connection_has_its_own_colours_and_size(duel):
    duel.start("--limit", "columns=100")
    rich = duel.sit("south", COLORTERM="truecolor")
    plain = duel.enter("north").keys("5", "Colours").pick("Colours").sees("unless").pick("16")
    plain.sees("Symbols").send(ESCAPE)
    plain.sees("─ Lobby").received = b""
    plain.pick("#1 ").sees("> chat")
    usual = duel.watch("eve")
    assert b"48;2;" in rich.received
    assert b"48;5;" in usual.received and b"48;2;" not in usual.received
    assert b"48;5;" not in plain.received and b"48;2;" not in plain.received
    usual.resize(150, 30)
    usual.wait(lambda: [len(row) for row in usual.text.split("\n")][29] == 99)
