"""What holds while a player is away, and what is there on their return."""

import pytest

from tests.ssh.in_process import both_ways
from tests.ssh.rig import ENTER, ESCAPE, LOBBY, at_first_card, pass_a_card
from tests.tui.positions import play, position

pytestmark = both_ways
WIDE = (120, 40)


def recap(client):
    return client.sees("play which card?").side.partition("What has happened")[2]


def test_a_new_logins_recap_has_just_what_that_player_missed(server):
    game = play(position(), "card:m1", "pass", "card:c1", "pass")
    server.lay(game, christian="north", muslim="south")
    south = server.start().sit("south", size=WIDE)
    assert "Blue Heron" in recap(south) and "Green Falcon" not in recap(south)
    pass_a_card(south)
    south.close()

    north = server.sit("north", size=WIDE)
    assert "Green Ibex" in recap(north) and "Green Falcon" not in recap(north) and "Blue Heron" not in recap(north)
    pass_a_card(north)
    server.close()

    south = server.start().sit("south", size=WIDE)
    assert "Blue Otter" in recap(south) and "Blue Heron" not in recap(south) and "Green Ibex" not in recap(south)
    south.keys(LOBBY, "─ Lobby").close()
    assert "Blue Otter" not in recap(server.sit("south", size=WIDE))


def test_standing_orders_hold_while_their_player_is_away_and_after_a_restart(server):
    server.lay(position("christian", saladin="damascus", guy="acre"), christian="north", muslim="south")
    north = server.start().sit("north", size=WIDE).choose("s", "Response cards")
    for count, order in enumerate(("Response cards", "Guy, intercepting", "Raymond III, attacked"), 1):
        north.pick(order).wait(lambda count=count: len(server.game().settings.orders) == count)
    north.send(ESCAPE)
    pass_a_card(north.lacks("Response cards"))
    server.close()

    south = server.start().sit("south", size=WIDE).sees("north is away").choose("1", "for what?")
    south.choose("S", "› S_").choose(ENTER, "March with these").choose(ENTER, "Where to?")
    south.choose("T", "› T_").keys("ib", "› Tib_").choose(ENTER, "Call for surrender")
    game = server.game()
    assert game.decision.seat == "muslim"
    assert [stack.inside for stack in game.view().position.stacks["tiberias"] if stack.side == "christian"] == [True]


def files(server):
    return {path.name: path.read_bytes() for path in (server.store.folder / "games").glob("1.json*")}


@pytest.mark.parametrize("damage", ["cut short", "in the middle", "while serving"])
def test_a_damaged_game_is_shown_as_such_and_is_put_away_with_its_files_kept(damage, duel):
    save = duel.store.save_path(1)
    text = save.read_text()
    if damage == "while serving":
        duel.start()
    save.write_text(text[:5000] + text[6000:] * (damage != "cut short"))
    before = files(duel)
    south = (duel if damage == "while serving" else duel.start()).enter("south")
    # Damage done after the start is found only when the game is opened.
    assert ("damaged" in south.sees("#1 ").text) == (damage != "while serving")
    south.pick("#1 ").sees("save cannot be read").keys(ESCAPE, "─ Lobby").sees("damaged")
    assert "your turn" not in south.text and "Game 1 is damaged" in duel.log
    for player in (south, duel.enter("north").sees("damaged")):
        player.keys("4", "─ Abandon").keys(ENTER, "Its files are kept").keys("y", "Nothing.")
        assert "games/" not in player.words
    assert files(duel) == before and not duel.store.record(1).keys


def test_a_new_game_leaves_alone_a_save_that_has_lost_its_seats(duel):
    duel.store.database.write("DELETE FROM games")
    before = files(duel)
    south = duel.start().enter("south").keys("1", "─ New game").keys("a", "Start the game").keys(ENTER, "> chat")
    assert "#2" in south.text and files(duel) == before
    assert (duel.game(1).content.scenario.id, duel.game(2).content.scenario.id) == ("D", "A")


def test_names_and_chat_keep_any_script(server):
    names = {"north": "Σοφία", "south": "李明"}
    messages = ["Привет, ça va? 你好", "مرحبا می\u200cخواهم", "नमस्ते ที่นี่ 👩\u200d👩\u200d👧"]
    server.lay(at_first_card(), christian="north", muslim="south")
    south = server.start().sit("south", name=names["south"], size=WIDE).keys(">", "─ Chat")
    for count, message in enumerate(messages, 1):
        south.send(message + ENTER)
        south.wait(lambda count=count: len(server.store.record(1).chat) == count)
    server.close()

    north = server.start().enter("north", name=names["north"], size=WIDE).sees("You are Σοφία")
    north.pick("#1 ").sees("李明 is away").keys(">", "─ Chat")
    north.wait(lambda: all(f"李明: {message}" in north.words for message in messages))
    assert [said.text for said in server.store.record(1).chat] == messages
