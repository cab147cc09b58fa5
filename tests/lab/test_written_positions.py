"""The sandbox stacks a deck, and writes out a position of the games that have no words of their own for one."""

from itertools import islice

import pytest

import khgame
from khgame.bots import make_bot
from khgame.engine.record import sandbox
from khgame.lab.batch import play_out
from tests.playing import play_until

GAMES = {
    "hastings": {},
    "lewes": {"rolled-opening": "on"},
    "dyrrhachium": {},
    "st-elmo": {},
    "calabria": {},
    "cerami": {},
    "my-vassals-vassal": {"states": "jerusalem,edessa", "terrain": "on"},
}


def part_played(scenario, options=None, decisions=40):
    game = khgame.new_game(scenario, seed=2, options=options)
    list(islice(play_out(game, {seat: make_bot("captain", 1, seat) for seat in game.seats}), decisions))
    return game


def written(host, game):
    return host.write(game.rules.as_scenario(game.state, "A position"), "position.toml")


@pytest.mark.parametrize("scenario", GAMES)
def test_the_file_starts_from_the_position_and_plays_to_an_end(host, scenario):
    game = part_played(scenario, GAMES[scenario], 1 if scenario == "cerami" else 70)
    again = khgame.new_game(written(host, game), seed=9)
    assert (again.seats, again.view(None).position) == (game.seats, game.view(None).position)
    assert game.state.key not in (host.folder / "position.toml").read_text(encoding="utf-8")
    assert host.json("sim position.toml --games 1 --jobs 1")["errors"] == 0
    khgame.save(again, "again.json")
    assert khgame.load("again.json").state == again.state


@pytest.mark.parametrize(
    "own",
    [
        'base = "civitate"\nid = "mine"\ncharts.kinds.archers.fire = [3]\nremove.charts.counters = ["negation"]',
        'base = "st-elmo"\nid = "mine"\ncharts.free_hours = 8\nremove.types = ["basilisk"]\nremove.camp = ["basilisk"]',
        'base = "calabria"\nid = "mine"\nplaces.cosenza.level = 8',
        'base = "chronicle-begins"\nid = "mine"\nnumbers.base_tax = 2\nevents.fair = { name = "Fair" }',
    ],
)
def test_a_position_of_a_users_own_scenario_keeps_all_its_changes(host, own):
    game = part_played(host.write(own), decisions=20)
    before, after = (
        game.rules.converter.unstructure(each.content) for each in (game, khgame.new_game(written(host, game)))
    )
    for each in before, after:
        each["scenario"].update(id="", title="", position="")
    assert after == before


def test_other_keys_can_be_changed_but_not_the_position(host):
    text = (host.folder / written(host, part_played("hastings"))).read_text(encoding="utf-8")
    changed = khgame.new_game(host.write("armies.saxon.flight_level = 7\n" + text))
    assert changed.view(None).position.armies["saxon"].flight_level == 7
    assert host.run(["check", host.write(text.replace("\n", "\r\n")), "--quick"]).out
    assert "edited by hand" in host.run(["check", host.write(text.replace('"clock":', '"clock":1', 1))], 1).err
    fewer = 'remove.armies.norman.battles = ["bretons"]\n'.replace("bretons", list(changed.content.battles)[-1])
    assert "does not fit the rest of the file" in host.run(["check", host.write(fewer + text)], 1).err


def edit(game, edits, *words):
    for each in words:
        found = next(edit for edit in edits if each in edit.label)
        edits = found.choices() if found.choices else ()
    return sandbox.edited(game, found.label, found.change)


def test_a_stacked_card_goes_to_its_side_at_the_next_deal_and_no_bot_sees_it_coming():
    game = khgame.new_game("D", seed=1)
    for side, card in (("Christian", "D1"), ("Christian", "7"), ("Muslim", "D2")):
        game = edit(game, game.rules.deck_edits(game.state), side, game.content.cards[card].name)
    assert not game.resample("muslim", 1).state.stacked
    hands = play_until(game, lambda game: game.decision.kind == "card").state.hands
    assert ({"D1", "7"} <= set(hands["christian"]), "D2" in hands["muslim"], len(hands["muslim"])) == (True, True, 7)
    assert not game.state.stacked
    assert not list(game.rules.faults(game.state))


@pytest.mark.parametrize("place", [0, -1])
def test_a_stacked_event_is_the_next_to_be_turned(place):
    game = khgame.new_game("chronicle-begins", seed=1)
    wanted = game.state.decks["events"].pile[place]
    game = edit(game, game.rules.deck_edits(game.state), "Events", game.content.scenario.events[wanted].name)
    assert not game.resample("edessa", 1).state.decks["events"].top
    while not game.state.event:
        game.choose(game.decision.ids[0])
    assert game.state.event == wanted


def test_show_gives_the_position_before_the_set_up(host):
    game = part_played("hastings")
    game.state.clock -= 3
    shown = host.run(["show", written(host, game)]).out
    assert shown.index(f"Clock {game.state.clock}.") < shown.index("Play starts from the position above")
