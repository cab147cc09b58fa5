"""Outremer over SSH: plans that are made at once, and a campaign that goes on."""

import khgame
from tests.games.outremer.build import BASE, MERCHANTS, A, E, J, T, until
from tests.games.outremer.test_chronicle import first_chapter
from tests.ssh.in_process import both_ways
from tests.ssh.rig import ENTER, LOBBY


@both_ways
def test_four_people_plan_at_once_in_any_order_and_see_only_their_own_bull(server):
    game = until(khgame.new_game(BASE, seed=1), lambda game: game.decision.kind == "plan")
    bulls = {seat: game.content.scenario.bulls[id].name for seat, id in game.state.bulls.items()}
    server.lay(game, **{seat: seat for seat in game.seats})
    server.start()
    people = {seat: server.sit(seat).sees(f"{seat.title()} › PLAN").sees("Jerusalem w") for seat in game.seats}
    people[J].choose("3", "now: 3")
    for seat in (E, A, T):
        people[seat].choose("1", "now: 2").choose("y", "Waiting for")
    people[J].sees("now: 3").choose("y", "Activation")
    assert server.game().state.realms[J].tally == {} and "Jerusalem plans Preach." in [
        each.text for each in server.game().view().lines()
    ]
    for seat, person in people.items():
        person.keys("h", bulls[seat])
        assert not any(name in person.words for other, name in bulls.items() if other != seat)


@both_ways
def test_a_campaign_begins_in_the_lobby_under_the_players_own_names(server):
    north = (
        server.start()
        .enter("north")
        .keys("1", "New game")
        .keys("\t" * 4, "The campaign")
        .keys("1", "Campaign: The Chronicle Begins")
    )
    north.keys(ENTER, "Jerusalem › SET-UP")
    assert server.game().content.chronicle.players == ("north", "Player 2", "Player 3", "Player 4")


@both_ways
def test_the_next_chapter_invites_the_same_players_and_is_begun_only_once(server):
    server.lay(first_chapter().clone(), jerusalem="north", tripoli="south", antioch="bot:captain")
    server.start().enter("south").sees("the campaign goes on")
    north, south = server.sit("north"), server.sit("south")
    south.choose("1", "Start the game")
    north.choose("1", "Start the game").sees("invited: south").choose(ENTER, "Set-up")
    south.choose(ENTER, "Another player has begun").keys("\x1b", "Start the game").keys("\x1b", "Game over").choose(
        "1", "Set-up"
    )
    assert server.store.numbers() == [1, 2]
    content, record = server.game(2).content, server.store.record(2)
    assert (content.scenario.id, len(content.chronicle.chapters)) == (MERCHANTS, 1)
    assert [(each.kind, each.who) for each in record.places.values()] == [
        ("taken", server.key("north").fingerprint),
        ("taken", server.key("south").fingerprint),
        ("bot", "captain"),
    ]
    north.keys(LOBBY, "─ Lobby").sees("#2 The Merchants").lacks("the campaign goes on")
