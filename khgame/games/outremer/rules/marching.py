"""The March order: naming a city, and moving units into it."""

from collections.abc import Mapping, Sequence

from attrs import Factory

from khgame.engine.frozen import evolve, frozen
from khgame.engine.steps import Caption, Refusal, argument, arguments
from khgame.engine.wording import listed, plural
from khgame.games.outremer.content.terms import Things
from khgame.games.outremer.entries import Noted
from khgame.games.outremer.rules import battle, battle_odds, gains, oaths, orders, strength, threat, zengi
from khgame.games.outremer.rules.steps import Detail
from khgame.games.outremer.state import OutremerState

GO = "go"
#: An attack with a smaller chance than this is never the marked choice.
_HOPELESS = 0.05


def sources(state: OutremerState, seat: str, city: str) -> list[str]:
    cities = state.cities
    return [id for id in state.content.linked[city] if cities[id].holder == seat and cities[id].units]


def climb(state: OutremerState, city: str) -> int:
    """The extra point for the first move of a March into the mountains."""
    return int(state.content.has(city, "mountains") and not (state.order and state.order.climbed))


def why_not(state: OutremerState, seat: str, city: str) -> str | None:
    """Why a state may not attack a city."""
    holder, attacked = state.cities[city].holder, state.order.attacked if state.order else ()
    if len(attacked) >= state.content.numbers.max_attacks:
        return f"A March makes at most {plural(len(attacked), 'attack')}."
    if city in attacked:
        return "This March has attacked it already."
    if holder and state.content.cooperative:
        return "The states stand together in this chapter."
    if holder and len(state.cities_of(holder)) == 1:
        return "A state's only city cannot be attacked."
    return "An oath has been kept between you this round." if holder and oaths.at_peace(state, seat, holder) else None


def within_reach(state: OutremerState, seat: str) -> list[str]:
    linked, cities = state.content.linked, state.cities
    near = {other for id, city in cities.items() if city.holder == seat and city.units for other in linked[id]}
    return [id for id in linked if id in near]


@frozen
class March(orders.Spend):
    tag = "march"

    def purchases(self, state: OutremerState, points: int) -> Sequence[str]:
        return [
            f"march:{id}"
            for id in within_reach(state, self.seat)
            if points > climb(state, id) and (state.cities[id].holder == self.seat or not why_not(state, self.seat, id))
        ]

    def purchase(self, state: OutremerState, choice: str) -> None:
        city = argument(choice)
        if climb(state, city):
            state.change_order(points=state.resolving.points - 1, climbed=True)
        state.push(Column(self.seat, city))

    def about(self, state: OutremerState, option: str) -> Caption:
        id, order = argument(option), state.resolving
        city, name, toll = state.cities[id], state.content.name(id), climb(state, id)
        mountains = ("The mountains cost 1 point.",) * toll
        if city.holder == self.seat:
            return Caption(f"Move into {name}…", gains.about_garrison(state, id) + mountains, id)
        at_hand = sum(state.cities[each].units for each in sources(state, self.seat, id))
        units = min(at_hand, order.points - toll)
        prospect, odds = battle_odds.before_attack(state, self.seat, id, units)
        details = [
            f"{city.holder.title() or 'Saracens'}: {plural(city.units, 'unit')}, level {city.level}.",
            *mountains,
        ]
        if odds and odds[0].chances["win"] < 1 and at_hand > units and order.boosts < state.content.numbers.max_boosts:
            details.append(
                f"With a boost, {units + 1}: {battle_odds.before_attack(state, self.seat, id, units + 1)[0]}."
            )
        if id == state.zengi:
            ways = map(state.content.name, zengi.refuges(state, id))
            details.append(f"Zengi is there. His ways of retreat: {listed(ways)}.")
        hopeless = any(each.chances["win"] < _HOPELESS for each in odds)
        short = _left_short(state, self.seat, id, _from_the_largest(state, self.seat, id, units))
        return Caption(
            f"Attack {name}… with {units}: {prospect}{_warned(state, short)}", tuple(details), id, unsafe=hopeless
        )

    def refusals(self, state: OutremerState) -> Sequence[Refusal]:
        reached = (id for id in within_reach(state, self.seat) if state.cities[id].holder != self.seat)
        return [
            Refusal(f"Attack {state.content.name(id)}", reason, id)
            for id in reached
            if state.resolving.points and (reason := why_not(state, self.seat, id))
        ]


def _left_short(state: OutremerState, seat: str, city: str, drawn: Things) -> dict[str, int]:
    """By how much the next raid would find each city short, once the units drawn from theirs are in this one."""
    state, before, units = state.clone(), state.cities[city], sum(drawn.values())
    for source, count in drawn.items():
        state.add_units(source, -count)
    if before.holder == seat:
        state.add_units(city, units)
    else:
        state.change_city(city, holder=seat, units=units, level=max(before.level - 1, 1), governor="")
    coming = threat.coming(state)
    return {id: -coming[id].margin for id in (*sorted(drawn), city) if id in coming and coming[id].margin < 0}


def _warned(state: OutremerState, short: Mapping[str, int]) -> str:
    """For the end of a label, where it is seen without marking the option."""
    return f". ! Then {listed(f'{state.content.name(id)} is {count} short' for id, count in short.items())}" * bool(
        short
    )


def _from_the_largest(state: OutremerState, seat: str, city: str, units: int) -> Things:
    drawn: dict[str, int] = {}
    for id in sorted(sources(state, seat, city), key=lambda id: -state.cities[id].units):
        drawn[id] = min(state.cities[id].units, units - sum(drawn.values()))
    return {id: count for id, count in drawn.items() if count}


@frozen
class Column(Detail):
    """The units for one move, chosen a city at a time. They leave only when the last has been."""

    tag = "column"
    topic = "Orders"
    city: str
    drawn: Things = Factory(dict)

    def _sendings(self, state: OutremerState) -> list[str]:
        left = state.resolving.points - sum(self.drawn.values())
        return [
            f"send:{id}:{count}"
            for id in sources(state, self.seat, self.city)
            if id not in self.drawn
            for count in range(min(state.cities[id].units, left), 0, -1)
        ]

    def options(self, state: OutremerState) -> Sequence[str]:
        return [GO] * bool(self.drawn) + self._sendings(state)

    def _after(self, option: str) -> "Column":
        if option == GO:
            return self
        source, count = arguments(option)
        return evolve(self, drawn={**self.drawn, source: int(count)})

    def answer(self, state: OutremerState, choice: str) -> None:
        if choice != GO:
            state.push(self._after(choice))
            return
        units, names = sum(self.drawn.values()), [state.content.name(id) for id in sorted(self.drawn)]
        for source, count in self.drawn.items():
            state.add_units(source, -count)
        orders.spend(state, units)
        state.record(Noted("march", self.seat, self.city, units, listed(names)))
        if state.cities[self.city].holder == self.seat:
            state.add_units(self.city, units)
        else:
            state.change_order(attacked=(*state.resolving.attacked, self.city))
            battle.attack(state, self.seat, self.city, units)

    def prompt(self, state: OutremerState) -> str:
        chosen = f"{plural(sum(self.drawn.values()), 'unit')} so far. Any more" if self.drawn else "How many"
        return f"{chosen} to {state.content.name(self.city)}? Each costs 1 point."

    def place(self, state: OutremerState) -> str:
        return self.city

    def caption(self, state: OutremerState, option: str) -> Caption:
        after, name = self._after(option), state.content.name
        units = sum(after.drawn.values())
        short = _left_short(state, self.seat, self.city, after.drawn)
        details = ["! The next raid takes a city that is short."] * bool(short)
        source, sent = arguments(option) or ("", "")
        label = f"{sent} from {name(source)}" if source else f"Go with {units}"
        if state.cities[self.city].holder == self.seat:
            return Caption(label + _warned(state, short), tuple(details))
        prospect, odds = battle_odds.before_attack(state, self.seat, self.city, units)
        if odds:
            details.insert(
                0,
                "Strength {} to {}.".format(
                    *strength.totals(state, strength.opening(state, self.seat, self.city, units))
                ),
            )
        last = option == GO or not after._sendings(state)
        hopeless = last and any(each.chances["win"] < _HOPELESS for each in odds)
        return Caption(f"{label}: {prospect}{_warned(state, short)}", tuple(details), unsafe=hopeless, odds=odds)
