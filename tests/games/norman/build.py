"""Positions built for a test.

`skirmish` is on an open field with north up, as at Hastings: 1010's front hexes, facing north, are 0910 and 0911. The
"south" army has the Battles "van" and "rear", and the "north" army "foe" and "aid". Leaders stand apart unless placed.
"""

from attrs import evolve

import khgame
from khgame.engine.game import Game
from khgame.games.norman.content.bundle import Content
from khgame.games.norman.content.scenario import Army, Battle, Leader, Line
from khgame.games.norman.entries import Fired, Fought, Rolled
from khgame.games.norman.files.checks import problems
from khgame.games.norman.rules import results
from khgame.hexes.map_file import Map, Stream

ARMIES = {"south": ("north", {"van": "1610", "rear": "1614"}), "north": ("south", {"foe": "0310", "aid": "0314"})}
STANDARDS = {"van": "1910", "rear": "1914", "foe": "0110", "aid": "0114"}


def unit(name, hex, defence=0, **changes):
    """`name` is such as "van PK 1", whose id is van-pk1. A facing is a point of the compass."""
    battle, code, number = name.split()
    return battle, f"{code} {number} {defence:+}", hex, f"{battle}-{code.lower()}{number}", changes


def skirmish(*units, ground=None, heights=None, streams=(), leaders=None, ratings=None, hands=None, level=99, **more):
    """The south is about to choose its first Activation."""
    hastings = khgame.new_game("hastings")
    map = Map((1, 20), (1, 20), "even", "north", "west", ())

    def picture(signs, otherwise):
        return tuple("".join(str((signs or {}).get(hex, otherwise)) for hex in line) for line in map.lines)

    def battle(id):
        lines = tuple(Line((text,), hex) for own, text, hex, *_ in units if own == id)
        leader = Leader(**{"name": f"Lord {id.title()}", "activation": 4, "range": 9, **(ratings or {}).get(id, {})})
        return Battle(id.title(), id[0], leader, lines, STANDARDS[id])

    present = {each[0] for each in units}
    hands = {"south": (), "north": (), **(hands or {})}
    armies = {
        seat: Army(seat, level, len(hands[seat]), facing, {id: battle(id) for id in posts if id in present}, "allowed")
        for seat, (facing, posts) in ARMIES.items()
    }
    map = evolve(
        map, ground=picture(ground, "."), heights=picture(heights, 0), streams=tuple(Stream(*s) for s in streams)
    )
    changes = {
        "armies": armies,
        "map": map,
        "first": "south",
        "timed": "south",
        "favoured": None,
        "special": (),
        **more,
    }
    content = Content(evolve(hastings.content.scenario, **changes), hastings.content.charts, {})
    assert problems(content) == []
    game = begun(Game.start(hastings.rules, content, 1))

    def arrange(state):
        state.hands = hands
        posts = ARMIES["south"][1] | ARMIES["north"][1] | (leaders or {})
        for id in content.battles:
            state.change_leader(id, hex=posts[id])
        for *_, id, changes in units:
            put(state, id, **changes)

    game.edit(arrange)
    return game


def put(state, id, **changes):
    if "facing" in changes:
        changes["facing"] = state.content.field.compass.corner(changes["facing"])
    state.change(id, **changes)


def begun(game):
    while game.decision.kind == "deploy":
        game.choose("done")
    return game


def battle(id, dice=(), **options):
    """A printed battle at its first decision after the set-up, with no seizure counters in the way."""
    game = khgame.new_game(id, seed=1, options={name.replace("_", "-"): value for name, value in options.items()})
    scenario = game.content.scenario
    armies = {seat: evolve(army, seizure_counters=0) for seat, army in scenario.armies.items()}
    game = Game.start(
        game.rules, Content(evolve(scenario, armies=armies), game.content.charts, game.content.options), 1
    )
    game.script_dice(*dice)
    return begun(game)


def moved(game, **places):
    """Put units, named with underscores, in hexes. A value may be a hex, or a dict of changes."""

    def change(state):
        for name, changes in places.items():
            put(state, name.replace("_", "-"), **(changes if isinstance(changes, dict) else {"hex": changes}))

    game.edit(change)
    return game


def eliminate(game, *ids):
    game.edit(lambda state: [results.remove(state, id, "eliminated") for id in ids])
    return game


def play(game, *options, dice=None):
    if dice is not None:
        game.script_dice(*dice)
    for option in options:
        game.choose(option)
        assert list(game.rules.faults(game.state)) == []
    return game


def fight(game, *attacks, dice, battle="van"):
    """Activate a Battle, move nothing, and make these attacks."""
    play(game, f"battle:{battle}", "done", *attacks, dice=dice)
    return (
        play(game, "done")
        if game.decision and game.decision.kind == "declare" and not game.state.active.round
        else game
    )


def at(game, id):
    unit = game.state.units[id]
    return unit.hex, unit.status


def offered(game, verb):
    return [id.partition(":")[2] for id in game.decision.ids if id.startswith(f"{verb}:")]


def option(game, id):
    return game.decision.options[game.decision.ids.index(id)]


def logged(game, kind):
    return [entry for entry in game.view(None).entries() if isinstance(entry, kind)]


def headings(game):
    return [line.text for line in game.view().lines() if line.heading == 2]


def blows(game):
    return [(dict(entry.modifiers), entry.outcomes) for entry in logged(game, Fought | Fired)]


def rolls(game):
    return [entry.text for entry in logged(game, Rolled)]


def flight(game, seat):
    return game.view(None).position.armies[seat].flight_points
