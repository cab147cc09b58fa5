"""Positions built for a test."""

from attrs import evolve

from khgame import catalog
from khgame.engine.game import Game
from khgame.games.guiscard.content.bundle import Content
from khgame.games.guiscard.content.men import Man
from khgame.games.guiscard.content.scenario import Side, Skirmish
from khgame.games.guiscard.entries import Attacked, Noted
from khgame.games.guiscard.rules import marching, sequence
from khgame.games.guiscard.rules.fight import sequence as fights
from khgame.games.guiscard.rules.stores import Stores
from khgame.games.guiscard.state import Fighter, GuiscardState

TROOPS = {each.letters: id for id, each in catalog.open_scenario("popes-war")[1].charts.troops.items()}


def men(text):
    """Such as "CO6 HC*2 LI!": a commander of prestige 6, two knights, and a wounded light footman."""
    found = []
    for word in text.split():
        word, _, count = word.partition("*")
        prestige = int(word[2:].strip("!") or 0)
        found += [Man(TROOPS[word[:2]], "!" in word, f"Lord {prestige}" * bool(prestige), prestige)] * int(count or 1)
    return tuple(found)


def campaign(*groups, steps=None, dice=(), places=None, purse=0, turn=9, **facts):
    """The Pope's War after the pact, with only these groups, numbered from 1: (seat, place or hex, men, loads).

    It plays `steps`, or else the groups march. Then the Normans are asked about their stores, which ends the test.
    """
    rules, content = catalog.open_scenario("popes-war")
    state = sequence.set_up(content, "test")
    state.groups, state.numbered, state.stack, state.turn, state.script = (), 0, [], turn, dice
    state.purses = dict.fromkeys(content.seats, purse)
    for seat, where, some, *loads in groups:
        state.add_group(seat, hex_of(where), men(some), *loads)
    for id, changes in (places or {}).items():
        state.change_place(id.replace("_", "-"), **changes)
    for name, value in facts.items():
        setattr(state, name, value)
    state.push(*([marching.Movement()] if steps is None else steps), Stores("norman"))
    return Game(rules, state)


def hex_of(where):
    places = catalog.open_scenario("popes-war")[1].scenario.places
    return places[where].hex if where in places else where


def fight(
    attackers,
    defenders,
    sheet="flat",
    *,
    turn=0,
    works=0,
    dice=(),
    bands=(3, 3),
    duel=False,
    drilled=(False, False),
    **changes,
):
    """A skirmish of "red" against "blue", as a turn begins. Each side maps hexes to men, indexed in that order.

    `changes` are for men by index, as m0={"rises": 3}.
    """
    rules, content = catalog.open_scenario("olivento")
    sides = (Side(seat=seat, band="warlike", men={"peasant": 1}) for seat in ("red", "blue"))
    content = Content(
        evolve(content.scenario, skirmish=Skirmish(sheet=sheet, attacker=next(sides), defender=next(sides), duel=duel))
    )
    state = GuiscardState(key="test", script=dice)
    state.content = content
    fights.begin(
        state,
        sheet,
        works,
        content.seats,
        bands,
        [[(Man("peasant"), 0)] * len(side) for side in (attackers, defenders)],
    )
    walled, fight = content.scenario.sheets[sheet].walled, state.fight
    for index, (hex, text) in enumerate((*attackers.items(), *defenders.items())):
        (man,) = men(text)
        fight.fighters[index] = Fighter(man, 0, content.rides(man) and not walled, man.wounded)
        fight.change(index, hex=hex, **changes.get(f"m{index}", {}))
    fight.turn, fight.drilled, state.stack = turn - 1, drilled, [fights.BeginTurn()]
    return Game(rules, state)


#: So many more men, far from the rest, that a side does not break.
REDS, BLUES = ({f"{column:02}{row}": "PE" for column in (10, 11, 12)} for row in ("01", "16"))


def play(game, *options, dice=None):
    if dice is not None:
        game.script_dice(*dice)
    for option in options:
        game.choose(option)
        assert list(game.rules.faults(game.state)) == []
    return game


def offered(game, verb):
    return [id.partition(":")[2] for id in game.decision.ids if id.startswith(f"{verb}:")]


def option(game, id):
    return game.decision.options[game.decision.ids.index(id)]


def logged(game, kind):
    return [entry for entry in game.view(None).entries() if isinstance(entry, kind)]


def deeds(game):
    return [entry.what for entry in logged(game, Noted)]


def attacks(game):
    return [(dict(entry.modifiers), entry.result) for entry in logged(game, Attacked)]


def until(game, holds, by_hand=False):
    """Captains play on until `holds` is true of the decision and the state. `by_hand` takes a fight's proposals."""
    while (decision := game.decision) and not holds(decision, game.state):
        game.choose((by_hand and decision.suggestion) or game.rules.policy.answer(game.state, decision.ids, None)[0])
    return game
