"""The sandbox's edits to a campaign, and to a fight."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from khgame.engine.editing import Edit
from khgame.engine.errors import IllegalChoice
from khgame.engine.frozen import evolve
from khgame.games.guiscard import words
from khgame.games.guiscard.content.men import Man
from khgame.games.guiscard.content.terms import COMMANDER, DENIER, HIGHEST, MOST_LOADS, MOST_MEN, NOBODY
from khgame.games.guiscard.rules import places
from khgame.games.guiscard.rules.fight import harm
from khgame.games.guiscard.rules.fight.questions import Move, Shoot, described
from khgame.games.guiscard.rules.marching import March
from khgame.games.guiscard.rules.reorganising import Reorganise
from khgame.games.guiscard.rules.stores import Stores
from khgame.games.guiscard.state import NONE, Group, GuiscardState
from khgame.hexes.grid import Hex

_PURSES = 0, 2, 4, 6, 10, 16, 24, 40


def edits(state: GuiscardState, place: str) -> Sequence[Edit]:
    step, hex = state.stack[-1] if state.stack else None, words.field_hex(place)
    if isinstance(step, Shoot | Move) and hex:
        return list(_on_field(state, hex))
    if isinstance(step, Reorganise | Stores | March) and not hex:
        return [*_on_map(state, place), *_purses(state)]
    raise IllegalChoice("The map can be edited between marches, and the field while a side shoots or moves.")


def _menu(label: str, choices: Iterable[Edit], note: str = "") -> Iterator[Edit]:
    if listed := list(choices):
        yield Edit(label, choices=lambda: listed, note=note)


def _man(index: int, **changes: object) -> Callable[[GuiscardState], None]:
    return lambda state: state.fighting.change(index, **changes)


def _on_field(state: GuiscardState, hex: Hex) -> Iterator[Edit]:
    fight = state.fighting
    if (index := fight.at.get(hex, NONE)) == NONE:
        living = (at for at in sorted(fight.at.values()) if state.ground.terrain[hex].cost)
        sides = fight.seats[0].title(), fight.seats[1].title() or "Town"
        yield from _menu(
            "Put a man here",
            (
                Edit(f"Put {sides[fight.side_of(at)]} {described(state, at)} in {hex}", _man(at, hex=hex))
                for at in living
            ),
        )
        return
    name, fighter = harm.name(state, index), fight.fighters[index]
    if not fighter.man.wounded:
        yield Edit(f"{name}: {'heal' if fighter.wounded else 'wound'}", _man(index, wounded=not fighter.wounded))
    if fighter.rises:
        yield Edit(f"{name}: stand up", _man(index, rises=0))
    else:
        yield Edit(f"{name}: stun", lambda state: harm.unhorse(state.fighting, index))
    yield Edit(f"{name}: kill", lambda state: harm.kill(state.fighting, index))


def _group(number: int, **changes: object) -> Callable[[GuiscardState], None]:
    def change(state: GuiscardState) -> None:
        state.change(number, **changes)
        places.lift_sieges(state)

    return change


def _place(id: str, **changes: object) -> Callable[[GuiscardState], None]:
    def change(state: GuiscardState) -> None:
        state.change_place(id, **changes)
        places.lift_sieges(state)

    return change


def _of_group(state: GuiscardState, group: Group) -> Iterator[Edit]:
    content, name, number, men = state.content, group.name, group.number, group.men
    yield from _menu(
        f"{name}: loads",
        (Edit(f"{name} has {n} loads", _group(number, loads=n)) for n in range(MOST_LOADS + 1)),
        str(group.loads),
    )
    troops = (id for id in content.charts.troops if id != COMMANDER and 0 < len(men) < MOST_MEN)
    yield from _menu(
        f"{name}: add a man",
        (Edit(f"{name} gains: {content.man_name(Man(id))}", _group(number, men=(*men, Man(id)))) for id in troops),
    )
    without = {words.man(content, man): men[:at] + men[at + 1 :] for at, man in enumerate(men)}
    yield from _menu(
        f"{name}: remove a man",
        (Edit(f"{name} loses: {who}", _group(number, men=left)) for who, left in without.items()),
    )
    levels = (n for n in range(1, HIGHEST + 1) if group.prestige)
    changes = (
        Edit(f"{name} has prestige {n}", _group(number, men=(evolve(men[0], prestige=n), *men[1:]))) for n in levels
    )
    yield from _menu(f"{name}: prestige", changes, str(group.prestige))


def _on_map(state: GuiscardState, hex: Hex) -> Iterator[Edit]:
    country, here = state.content.country, [each for each in state.groups if each.hex == hex]
    for group in here:
        yield from _of_group(state, group)
    movable = (each for each in state.groups if each.hex != hex and all(other.seat == each.seat for other in here))
    moves = (
        Edit(f"Put {each.name} at {state.content.hex_name(hex)}", _group(each.number, hex=hex)) for each in movable
    )
    yield from _menu("Put a group here", moves if country.ground[hex] != "sea" else ())
    if id := country.place_at.get(hex):
        name, holding = country.places[id].name, state.places[id]
        yield from _menu(
            f"{name}: level",
            (Edit(f"{name} has level {n}", _place(id, level=n)) for n in range(1, HIGHEST + 1)),
            str(holding.level),
        )
        seats = (seat for seat in (*state.content.seats, NOBODY) if seat != holding.owner and seat not in state.out)
        owners = (
            Edit(f"{name} is {seat.title() or 'independent'}", _place(id, owner=seat, besieger=NOBODY, works=0))
            for seat in seats
        )
        yield from _menu(f"{name}: owner", owners if len({each.seat for each in here}) < 2 else ())


def _set_purse(seat: str, tenths: int, state: GuiscardState) -> None:
    state.pay(seat, tenths - state.purses[seat])


def _purses(state: GuiscardState) -> Iterator[Edit]:
    for seat in state.content.seats:
        sums = (
            Edit(f"The {seat.title()} side has {words.money(n * DENIER)}", partial(_set_purse, seat, n * DENIER))
            for n in _PURSES
        )
        yield from _menu(f"{seat.title()}: deniers", sums, f"{state.purses[seat] / DENIER:g}")
