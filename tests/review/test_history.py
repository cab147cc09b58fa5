"""The history files: that they are complete, fit their screens, and name what the games really have."""

import re

import pytest

from khgame import catalog, games
from khgame.bots import make_bot
from khgame.engine.log import newest
from khgame.lab.batch import play_out
from khgame.review.history import history

#: For each game, a scenario in which great events are common.
EVENTFUL = {
    "kingdom": "D",
    "norman": "hastings",
    "malta": "st-elmo",
    "guiscard": "calabria",
    "outremer": "crescent-rises",
}

pytestmark = pytest.mark.parametrize("game_id", EVENTFUL)


def contents(game_id):
    """The game's scenarios and examples, by the id in each file."""
    game = games.installed()[game_id]
    opened = [catalog.open_scenario(path) for path in (*game.scenarios.values(), *game.examples.values())]
    return {rules.synopsis(content).id: content for rules, content in opened}


def possible_keys(game_id, content):
    match game_id:
        case "kingdom":
            yield from (f"{id} falls to the {side}" for id in content.strongholds for side in ("christian", "muslim"))
            yield from (f"{id} dies" for id in content.leaders)
            yield from (f"card {id}" for id in content.cards)
            yield from (f"crusade of {content.scenario.id}" for rule in content.special if rule.tag == "crusade")
        case "norman":
            yield from (f"{battle.leader.name} falls" for battle in content.battles.values())
        case "malta":
            yield from (f"{id} falls" for id in content.scenario.objectives)
        case "guiscard" if content.scenario.campaign:
            yield from (f"{place.name} falls" for place in content.country.places.values())
            for id, seat in content.campaign.seats.items():
                yield f"{id} is out"
                yield from (f"{force.commander} is {fate}" for force in seat.forces for fate in ("dead", "taken"))
        case "outremer":
            yield from (f"{id} is {fate}" for id in content.sites for fate in ("taken", "lost"))
            yield from ["zengi-destroyed"] * content.cooperative


def test_each_scenario_and_example_has_an_aftermath(game_id):
    stories = history(game_id).scenarios
    assert stories.keys() == contents(game_id).keys()
    for id, story in stories.items():
        assert 50 <= len(story.aftermath.split()) <= 90, id


def test_each_seat_has_advice_that_rests_on_a_count_of_the_report(game_id):
    rules = catalog.RULESETS[game_id]
    for id in rules.scenarios():
        game, advice = catalog.new_game(id, 0), history(game_id).scenarios[id].advice
        seats, topics = [each.seat for each in advice], {table.id for table in rules.topics(game.state.content)}
        assert set(seats) == set(game.seats), id
        assert max(map(seats.count, seats)) <= 3, id
        for each in advice:
            assert 0 < len(each.says) <= 130, each
            assert each.count[0] in topics, each


def test_great_events_fit_their_banner(game_id):
    for key, event in history(game_id).events.items():
        assert 0 < len(event.title) <= 30, key
        assert len(event.text) <= 170, key
        assert 1 <= len(re.findall(r"\.(?: |$)", event.text)) <= 2, key


def test_great_events_name_what_their_scenarios_have(game_id):
    possible = {id: set(possible_keys(game_id, content)) for id, content in contents(game_id).items()}
    for key, event in history(game_id).events.items():
        able = {id for id, keys in possible.items() if key in keys}
        assert able, key
        assert able >= set(event.scenarios), key


def test_a_great_event_happens_in_play(game_id):
    scenario = EVENTFUL[game_id]
    for seed in range(20):
        game = catalog.new_game(scenario, seed)
        for _ in play_out(game, {seat: make_bot("captain", seed, seat) for seat in game.seats}):
            pass
        state = game.state
        keys = (game.rules.analysis.event(state.content, entry) for entry in newest(state.log, state.logged))
        if any(history(game_id).event(scenario, key) for key in keys):
            return
    pytest.fail("no great event in 20 games")
