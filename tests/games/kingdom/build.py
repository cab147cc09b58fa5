"""Build a position, play on it, and look at what came of it.

    game = marching(army("saladin", units=8, at="banyas"), dice=[3])
    play(game, "march:tiberias", "summon")
    assert owner(game, "tiberias") == "ayyubids"

A position has its scenario's strongholds and no piece but those given. With no scenario named it is
D's, without the special rules. So that tuning the data breaks no test of a rule, the house numbers are
pinned here, and hands hold blank cards. A die that a test does not give shows 1.
"""

from functools import cache

from attrs import evolve

from khgame.catalog import open_scenario
from khgame.engine.dice import make_key
from khgame.engine.game import Game
from khgame.engine.log import newest, total
from khgame.games.kingdom.content.cards import Card, SiegeEvent
from khgame.games.kingdom.content.charts import Fortune
from khgame.games.kingdom.content.terms import ENEMY, SIDES
from khgame.games.kingdom.entries import Attrited, Fought, Rolled
from khgame.games.kingdom.events.conditions import Turn
from khgame.games.kingdom.pieces import NOBODY, Force, make_unit, tally, together
from khgame.games.kingdom.rules import stacks, victory
from khgame.games.kingdom.rules.alignment import realign
from khgame.games.kingdom.rules.holding import set_owner
from khgame.games.kingdom.rules.year import BeginYear, EndYear, Round
from khgame.games.kingdom.state import Siege

HOUSE = {
    "hand_size": 7,
    "rounds": 7,
    "link_cost": {"road": 1, "pass": 2, "crossing": 3},
    "leader_movement": 6,
    "units_foraging_free": 4,
    "sail_ops": 3,
    "units_by_sea": 5,
    "castle_shelter": 4,
    "units_in_city": 2,
    "stand_in": (3, 1, 4),
    "major_victory_result": 2,
    "major_victory_ratio": 2,
    "escape_range": 4,
    "units_to_besiege": 2,
    "assault_ratio": 2,
    "hard_embassy": 0,
    "advantage_bonus": 1,
    "fortunes": (
        Fortune(3, "camp fever", fever=True),
        Fortune(4, "a sortie", 1),
        Fortune(6, "nothing happens"),
        Fortune(9, "the walls crack", -1),
        Fortune(11, "a breach", -2),
        Fortune(12, "a gate is opened", surrender=True),
    ),
}


def _blank(ops, envoy=False):
    return Card("Blank", ops, (), "blank", envoy=envoy, needs=(Turn(60),))


#: Each side with a hand holds these: 3 OPs and the envoy mark, but no event and no siege event.
SPARES = {side: tuple(f"{side}-{number}" for number in range(4)) for side in SIDES}
#: "op1", "op2" and "op3" can be put in a hand too. They have no envoy mark.
BLANKS = {f"op{ops}": _blank(ops) for ops in (1, 2, 3)} | {id: _blank(3, True) for s in SIDES for id in SPARES[s]}
_ONES = (1,) * 60


@cache
def _opened(scenario, without, options):
    rules, content = open_scenario(scenario or "D", dict(options))
    special = tuple(rule for rule in content.scenario.special if scenario and rule.tag != without)
    assert not without or special != content.scenario.special, f"{scenario} has no rule {without!r}"
    return rules, evolve(
        content,
        scenario=evolve(content.scenario, special=special),
        cards={**content.cards, **BLANKS},
        siege_events={**content.siege_events, "blank": SiegeEvent("Nothing", "besieger", ())},
        house=evolve(content.house, **HOUSE),
    )


def _printed(scenario, without, options):
    rules, content = _opened(scenario, without, tuple((options or {}).items()))
    state = rules.start(content, make_key(1))
    state.deck = tuple(card for card in state.deck if card not in BLANKS)
    state.removed = tuple(BLANKS)
    return rules, state


def opening(scenario, without=None, options=None):
    """A scenario from its first decision. `without` takes out the special rule with that tag."""
    return Game(*_printed(scenario, without, options))


def position(
    *parts,
    scenario=None,
    without=None,
    options=None,
    printed=False,
    side=None,
    hand=(),
    enemy_hand=None,
    turn=1,
    round=1,
    dice=(),
):
    """A game in which `side`, by default that of the first pieces given, is about to pick a card.

    `printed` keeps the scenario's own pieces. The enemy holds no card, and so never acts, unless
    `enemy_hand` is given.
    """
    rules, state = _printed(scenario, without, options)
    if not printed:
        state.forces = {each: {} for each in state.forces}
        state.pools, state.roster = {}, dict.fromkeys(state.roster, 0)
        state.offstage = frozenset(state.content.leaders)
    state.turn = turn
    sides = [part(state) for part in parts]
    state.first = side = side or next((each for each in sides if each in SIDES), "christian")
    _deal(state, side, hand)
    if enemy_hand is not None:
        _deal(state, ENEMY[side], enemy_hand)
    state.stack.clear()
    state.push(Round(round), EndYear())
    state.script = (*dice, *_ONES)
    return play(Game(rules, state))


def marching(first, *parts, **settings):
    """A position in which the commander of the first army has been activated, with all that he can lead."""
    return activate(position(first, *parts, **settings), first.commander)


def _deal(state, side, cards):
    hand = together(cards, SPARES[side])
    state.hands = {**state.hands, side: hand}
    for pile in ("deck", "discards", "removed", "aside"):
        setattr(state, pile, tuple(card for card in getattr(state, pile) if card not in hand))


# The parts of a position. Each is a function of the state, so `game.edit` takes one too.


def _units(state, power, units, type=None, reduced=False):
    """`units` is a number of the power's ordinary units, or a list such as ["templars/3-4/3-4/r"]."""
    if isinstance(units, int):
        units = [make_unit(power, type or state.content.ordinary_unit.get(power, "3-4/2-4"), reduced)] * units
    stacks.enrol(state, tuple(units))
    return together(units)


def _force(state, who, units, type, reduced):
    """`who` is a power, a leader, or several leaders with spaces between."""
    content = state.content
    leaders = () if who in content.powers else tuple(sorted(who.split(), key=content.rank.__getitem__))
    power = content.leaders[leaders[0]].power if leaders else who
    for leader in leaders:
        stacks.lift(state, leader)
    return power, Force(leaders, _units(state, power, units, type, reduced))


def army(who, units=0, *, at, inside=False, type=None, reduced=False, side=None):
    def place(state):
        power, force = _force(state, who, units, type, reduced)
        stacks.put(state, side or state.alignment[power], at, force, inside)
        return side or state.alignment[power]

    place.commander = who.split()[0]
    return place


def pool(who, units=0, *, type=None, reduced=False):
    return lambda state: stacks.to_pool(state, _force(state, who, units, type, reduced)[1])


def eliminated(power, units, *, type=None):
    return lambda state: stacks.eliminate(state, _units(state, power, units, type))


def _set_apart(leader, pile):
    def place(state):
        stacks.lift(state, leader)
        setattr(state, pile, (*getattr(state, pile), leader))

    return place


def prisoner(leader):
    return _set_apart(leader, "prisoners")


def dead(leader):
    return _set_apart(leader, "fallen")


def held(space, by=None, *, low=False):
    """A stronghold with another owner, or a Low Garrison."""

    def place(state):
        set_owner(state, space, by or state.owner[space])
        state.low = state.low | {space} if low else state.low - {space}
        victory.rescore(state, space)

    return place


def siege(space, resistance=3, *, blockade=False, tower=False):
    def place(state):
        state.sieges = {**state.sieges, space: Siege(ENEMY[state.holder[space]], resistance, blockade, tower)}

    return place


def aligned(power, side):
    return lambda state: realign(state, power, side)


def score(side, points):
    def place(state):
        change = int(2 * points) - state.half_vp[side]
        state.half_vp = {**state.half_vp, side: state.half_vp[side] + change}
        state.vp_base = {**state.vp_base, side: state.vp_base[side] + change}

    return place


def to_play(side):
    """For `game.edit`, between actions: the round starts again, with this side first."""

    def hand_over(state):
        state.first = side
        _deal(state, side, [card for card in state.hands[side] if card not in SPARES[side]])
        state.stack[:] = [EndYear(), Round(state.round)]

    return hand_over


def with_card(id, card):
    """Another card under a blank one's id."""
    return lambda state: setattr(state, "content", evolve(state.content, cards={**state.content.cards, id: card}))


def having(**fields):
    """Any other fields of the state."""
    return lambda state: [setattr(state, name, value) for name, value in fields.items()]


# Playing.


def play(game, *choices, dice=None):
    """Make these choices, checking the invariants after each.

    Where a card must be picked and the choice is a use, a spare card is played. Losses are assigned as
    suggested, and a chance to play a card that the hand does not hold is passed. "go", "stand" and "stop"
    may be given even where they were the only option, and so have answered themselves.
    """
    if dice is not None:
        game.script_dice(*dice, *_ONES)
    _do_chores(game)
    for choice in choices:
        if _answered_itself(game, choice):
            continue
        if asked(game) == "card" and not choice.startswith("card:"):
            game.choose(next(id for id in game.decision.ids if id[len("card:") :] in SPARES[game.decision.seat]))
        assert offers(game, choice), f"{choice!r} is not among {options(game)}, at {asked(game)!r}"
        game.choose(choice)
        _do_chores(game)
    return game


def _answered_itself(game, choice):
    if choice == "go":
        return not game.decision or game.decision.sheet is None
    return asked(game) != {"stand": "defend", "stop": "march"}.get(choice, asked(game))


def _do_chores(game):
    while True:
        faults = list(game.rules.faults(game.state))
        assert not faults, faults
        if asked(game) != "take-loss" and not (options(game) == {"pass"} and asked(game) != "use"):
            return
        game.choose(game.decision.suggestion)


def activate(game, leader):
    return play(game, "activate:" + leader, "go")


def follow_suggestions(game, until):
    """Take the suggested answer to each chore, as far as the first decision of one of these kinds."""
    while game.decision and asked(game) not in until.split():
        play(game, game.decision.suggestion or game.decision.ids[-1])
    return game


def _skip_to(game, step, dice):
    def skip(state):
        state.discards += tuple(card for side in SIDES for card in state.hands[side])
        state.hands, state.seen = dict.fromkeys(SIDES, ()), frozenset()
        state.stack[:] = [step]
        state.script = (*dice, *_ONES)

    game.edit(skip)
    return play(game)


def end_year(game, dice=()):
    """Skip the rounds that are left: next comes winter, or the verdict."""
    return _skip_to(game, EndYear(), dice)


def begin_year(game, dice=()):
    """Skip the rounds that are left, and winter too."""
    return _skip_to(game, BeginYear(), dice)


# Looking.


def asked(game):
    """The kind of decision that the game is waiting on."""
    return game.decision and game.decision.kind


def options(game, verb=None):
    """The options, or with a verb the objects that it is offered with."""
    ids = set(game.decision.ids) if game.decision else set()
    return {id.partition(":")[2] for id in ids if id.startswith(verb + ":")} if verb else ids


def offers(game, option):
    return option in options(game)


def uses(game, card=None, verb=None):
    """What a card in the hand, by default a spare one, could be played for."""
    trial = game.clone()
    trial.choose("card:" + (card or next(id for id in SPARES[game.decision.seat] if offers(game, "card:" + id))))
    return options(trial, verb)


def label(game, option):
    return next(each.label for each in game.decision.options if each.id == option)


def owner(game, space):
    return game.state.owner[space]


def vp(game, side):
    return game.view().position.vp[side]


def outside(game, side, space):
    """A side's pieces outside the walls, marching or not."""
    state, force = game.state, stacks.outside(game.state, side, space)
    if state.march and (state.march.side, state.march.space, state.march.inside) == (side, space, False):
        return force.plus(state.march.force, state.content.rank)
    return force


def inside(game, space):
    return game.state.inside.get(space, NOBODY)


def pooled(game, power):
    return game.state.pools.get(power, NOBODY)


def steps(force):
    return tally(force.units).steps


def where(game, leader):
    """His space, or "pool", "prison", "dead" or "offstage"."""
    state = game.state
    if state.march and leader in state.march.force.leaders:
        return state.march.space
    if found := stacks.find_leader(state, leader):
        return found[1]
    piles = {"prison": state.prisoners, "dead": state.fallen, "offstage": state.offstage}
    return next((name for name, pile in piles.items() if leader in pile), "pool")


def logged(game, kind):
    """The log's entries of one class, oldest first."""
    return [entry for entry in newest(game.state.log, game.state.logged) if isinstance(entry, kind)]


def rolls(game, what):
    return [entry for entry in logged(game, Rolled) if entry.what == what]


def modifier(game, what):
    """The net modifier of the last roll of this name."""
    return total(rolls(game, what)[-1].modifiers)


def attrition(game, cause):
    """The attrition value of each roll for this cause."""
    return [total(entry.parts) for entry in logged(game, Attrited) if entry.cause == cause]


def combat_modifiers(game):
    """The attacker's and the defender's net modifiers in the last battle or assault."""
    return tuple(total(stance.modifiers) for stance in logged(game, Fought)[-1].stances)
