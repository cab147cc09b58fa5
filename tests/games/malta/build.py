"""Positions built for a test, on the map of the Grand Harbour."""

from collections import Counter

from attrs import evolve

from khgame import catalog
from khgame.engine.game import Game
from khgame.games.malta.content.bundle import Content
from khgame.games.malta.entries import Fought
from khgame.games.malta.files.checks import problems
from khgame.games.malta.rules import sequence

ELMO, ANGELO = ("0624", "0625", "0725"), ("1218", "1219", "1318", "1319")
#: So that Birgu and Senglea do not fall, or come into a test by accident.
FAR = {"1415": "militia"}


def siege(*steps, christians=FAR, muslims=None, camp=None, dice=(), terms=None, **facts):
    """The Great Siege with only these units, about to play `steps` and then the Track Pulse of a week or an hour.

    A stack is its types, with spaces between. Units are numbered by type: those on the map first, in the order given.
    `terms` changes the scenario, and `facts` the state.
    """
    rules, content = catalog.open_scenario("great-siege")
    muslims, camp = muslims or {}, {"sailors": 1} if camp is None else camp
    hexes = {hex: tuple(kinds.split()) for hex, kinds in christians.items()}
    forces = {"hexes": hexes, "camp": dict(Counter(muslims.values()) + Counter(camp)), "reinforcements": ()}
    content = Content(evolve(content.scenario, **forces | (terms or {})))
    assert problems(content) == []
    state, numbers = rules.start(content, "test"), Counter()
    for hex, kind in muslims.items():
        numbers[kind] += 1
        state.put(f"{kind}.{numbers[kind]}", None, hex)
    for name, value in facts.items():
        setattr(state, name, frozenset(value) if isinstance(getattr(state, name), frozenset) else value)
    state.script, state.stack = dice, []
    if state.hour is not None:
        state.stormed = state.stormed or 1
    state.push(*steps, sequence.Track("muslim") if state.hour is None else sequence.NextHour("muslim"))
    return Game(rules, state)


def storm(*steps, hour=8, **more):
    return siege(*steps, hour=hour, **more)


def play(game, *options, dice=None):
    if dice is not None:
        game.script_dice(*dice)
    for option in options:
        game.choose(option)
        assert list(game.rules.faults(game.state)) == []
    return game


def offered(game, verb):
    return [id.partition(":")[2] for id in game.decision.ids if id.startswith(f"{verb}:")]


def reach(game, id):
    """Where a unit could be sent."""
    if id not in offered(game, "unit"):
        return []
    game = play(game.clone(), f"unit:{id}")
    return offered(game, "to") if game.decision.sheet == id else []


def logged(game, kind):
    return [entry for entry in game.view(None).entries() if isinstance(entry, kind)]


def attacks(game):
    return [(entry.strength, dict(entry.shifts), entry.results) for entry in logged(game, Fought)]


def until(game, holds):
    """Captains play on until `holds` is true of the decision and the state."""
    plans = {}
    while (decision := game.decision) and not holds(decision, game.state):
        choice, plans[decision.seat] = game.rules.policy.answer(game.state, decision.ids, plans.get(decision.seat))
        game.choose(choice)
    return game
