"""The fourth step of a turn: levels given as loads, loads given back as levels, convoys, and hiring."""

from collections.abc import Iterator, Sequence

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption, argument, arguments, verb
from khgame.engine.wording import plural
from khgame.games.guiscard import words
from khgame.games.guiscard.content.men import LARGEST_COMPANY, SMALLEST_COMPANY, Man, company
from khgame.games.guiscard.content.terms import DENIER, HIGHEST, MOST_CONVOYS, MOST_LOADS
from khgame.games.guiscard.entries import Noted
from khgame.games.guiscard.rules import landing, places
from khgame.games.guiscard.rules.steps import DONE, Question
from khgame.games.guiscard.state import GuiscardState

LOADS_TO_A_LEVEL, WAGE = 3, 2 * DENIER
#: A place gives or receives at most so many levels, and rises at most so far above its level on the map.
_LEVELS, _ABOVE_MAP = (1, 2), 2


def hired(state: GuiscardState, seat: str, men: int) -> tuple[Man, ...]:
    return state.content.ranked(company(state.content.charts, state.content.campaign.seats[seat].people, men))


def _transfers(state: GuiscardState, seat: str) -> Iterator[str]:
    convoys = sum(each.seat == seat and not each.men for each in state.groups)
    for id, holding in state.places.items():
        place = state.content.scenario.places[id]
        if holding.owner != seat or f"stores:{id}" in state.used or places.foreign_group_at(state, seat, place.hex):
            continue
        here = state.groups_at(place.hex, seat)
        for levels in _LEVELS:
            if levels < holding.level:
                yield from (
                    f"give:{id}:{levels}:{each.number}"
                    for each in here
                    if each.loads + LOADS_TO_A_LEVEL * levels <= MOST_LOADS
                )
                yield from [f"give:{id}:{levels}:new"] * (convoys < MOST_CONVOYS)
        room = min(HIGHEST, place.level + _ABOVE_MAP) - holding.level
        for levels in range(1, min(room, sum(each.loads for each in here) // LOADS_TO_A_LEVEL) + 1):
            yield f"receive:{id}:{levels}"


@frozen
class Stores(Question):
    """Hiring ends it."""

    tag = "stores"
    topic = "Convoys and hiring"
    batched = True

    def options(self, state: GuiscardState) -> Sequence[str]:
        most = min(state.purses[self.seat] // WAGE, LARGEST_COMPANY)
        sizes = (
            range(SMALLEST_COMPANY, most + 1)
            if most >= SMALLEST_COMPANY and landing.landing_place(state, self.seat)
            else ()
        )
        return [DONE, *_transfers(state, self.seat), *[f"hire:{men}" for men in sizes]]

    def answer(self, state: GuiscardState, choice: str) -> None:
        if verb(choice) == "hire":
            men = int(argument(choice))
            state.pay(self.seat, -men * WAGE)
            state.record(Noted(self.seat, "hire", f"A company of {men} is hired for {words.money(men * WAGE)}"))
            landing.land(state, self.seat, hired(state, self.seat, men))
        elif choice != DONE:
            id, levels, *taker = arguments(choice)
            state.used |= {f"stores:{id}"}
            if taker:
                self._give(state, id, int(levels), *taker)
            else:
                self._receive(state, id, int(levels))
            state.push(self)

    def _give(self, state: GuiscardState, id: str, levels: int, taker: str) -> None:
        place, loads = state.content.scenario.places[id], levels * LOADS_TO_A_LEVEL
        state.change_place(id, level=state.places[id].level - levels)
        group = state.add_group(self.seat, place.hex) if taker == "new" else state.group(int(taker))
        places.load(state, group.number, loads)
        state.record(
            Noted(
                self.seat,
                "loads" if group.men else "convoy",
                f"{place.name} gives {loads} loads to {group.name}",
                place.hex,
            )
        )

    def _receive(self, state: GuiscardState, id: str, levels: int) -> None:
        place, wanted = state.content.scenario.places[id], levels * LOADS_TO_A_LEVEL
        for group in sorted(state.groups_at(place.hex, self.seat), key=lambda each: bool(each.men)):
            state.change(group.number, loads=max(group.loads - wanted, 0))
            wanted = max(wanted - group.loads, 0)
        state.change_place(id, level=state.places[id].level + levels)
        state.record(
            Noted(self.seat, "transfer", f"{place.name} is stocked, to level {state.places[id].level}", place.hex)
        )

    def prompt(self, state: GuiscardState) -> str:
        return f"Draw loads, stock a place, and last of all hire. You have {words.money(state.purses[self.seat])}."

    def caption(self, state: GuiscardState, option: str) -> Caption:
        content = state.content
        if option == DONE:
            return Caption("Nothing more")
        if verb(option) == "hire":
            men, where = int(argument(option)), content.scenario.places[landing.landing_place(state, self.seat) or ""]
            details = words.make_up(content, hired(state, self.seat, men)), "Money that is spent scores nothing."
            return Caption(f"Hire {men} at {where.name} for {words.money(men * WAGE)}", details)
        id, count, *taker = arguments(option)
        place, levels, level = content.scenario.places[id], int(count), state.places[id].level
        loads = plural(levels * LOADS_TO_A_LEVEL, "load")
        if not taker:
            above = (f"A level above {place.level} adds to its militia and income, but does not score.",) * (
                level + levels > place.level
            )
            return Caption(
                f"{place.name} takes {loads}", (f"Its level rises from {level} to {level + levels}.", *above), place.hex
            )
        to = "a new convoy" if taker == ["new"] else state.group(int(taker[0])).name
        falls = f"Its level falls from {level} to {level - levels}. It regains 1 at the end of each even turn."
        return Caption(f"{place.name} gives {loads} to {to}", (falls,), place.hex)
