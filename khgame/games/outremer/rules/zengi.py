"""Where Zengi goes, in The Crescent Rises."""

from collections.abc import Sequence

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption, argument
from khgame.engine.wording import listed
from khgame.games.outremer.content.terms import SARACENS
from khgame.games.outremer.entries import Noted
from khgame.games.outremer.rules import gains
from khgame.games.outremer.rules.faith import faith, holy_lands
from khgame.games.outremer.rules.steps import Question
from khgame.games.outremer.state import OutremerState


def move(state: OutremerState, city: str) -> None:
    if city != state.zengi:
        state.zengi = city
        state.record(Noted("zengi", city=city))


def destination(state: OutremerState, colour: str) -> str:
    content = state.content
    sites, near, central = content.sites, content.distance[state.zengi], content.distance[content.homs]
    found = [id for id in state.cities_of(SARACENS) if sites[id].colour == colour]
    fallback = content.homs if state.cities[content.homs].holder == SARACENS else state.zengi
    return min(found, key=lambda id: (near[id], central[id], sites[id].y, sites[id].x), default=fallback)


def shut_gates(state: OutremerState) -> set[str]:
    if not (needed := state.content.gates_faith):
        return set()
    faiths = faith(state)
    return {city for city, seat in holy_lands(state).items() if faiths[city][seat] >= needed}


def refuges(state: OutremerState, city: str) -> list[str]:
    """Where he could retreat from a city."""
    shut = shut_gates(state)
    return [id for id in state.content.linked[city] if state.cities[id].holder == SARACENS and id not in shut]


def about_refuge(state: OutremerState, city: str) -> str:
    ways = [id for id in refuges(state, city) if not (state.battle and id == state.battle.city)]
    return f"From there he could retreat to {listed(map(state.content.name, ways), 'or') if ways else 'no city'}."


def leave_battle(state: OutremerState, seat: str) -> None:
    """No unit is left with him. `seat` picks his way."""
    state.change_battle(zengi=False)
    if ways := refuges(state, state.zengi):
        state.push(SendZengi(seat, tuple(ways)))
        return
    state.record(Noted("zengi-destroyed", city=state.zengi))
    state.zengi = ""
    state.endings += ("zengi",)
    for each in state.initiative:
        gains.gain(state, each, {"influence": state.content.numbers.zengi_influence}, "Zengi")


@frozen
class SendZengi(Question):
    tag = "send-zengi"
    topic = "Zengi"
    cities: tuple[str, ...]

    def options(self, state: OutremerState) -> Sequence[str]:
        return [f"to:{id}" for id in self.cities]

    def answer(self, state: OutremerState, choice: str) -> None:
        move(state, argument(choice))

    def prompt(self, state: OutremerState) -> str:
        return "Where does Zengi go?"

    def caption(self, state: OutremerState, option: str) -> Caption:
        city = argument(option)
        return Caption(state.content.name(city), (about_refuge(state, city),), city)
