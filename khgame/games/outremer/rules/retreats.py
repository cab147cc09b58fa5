"""Losses in battle, and retreats from a battle or a raid."""

from collections.abc import Sequence

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption, argument
from khgame.engine.wording import plural
from khgame.games.outremer.content.terms import SARACENS
from khgame.games.outremer.entries import Noted
from khgame.games.outremer.pieces import ATTACKER, DEFENDER
from khgame.games.outremer.rules import gains, zengi
from khgame.games.outremer.rules.steps import Question
from khgame.games.outremer.state import OutremerState


def plus(pair: tuple[int, int], side: int, count: int) -> tuple[int, int]:
    return (pair[0], pair[1] + count) if side else (pair[0] + count, pair[1])


def add_to_battle(state: OutremerState, side: int, count: int) -> None:
    battle = state.fighting
    units = plus(battle.units, side, count)
    state.change_battle(units=units, most_with_zengi=max(battle.most_with_zengi, units[DEFENDER] * battle.zengi))


def _remove(state: OutremerState, side: int, count: int) -> tuple[int, bool]:
    """How many leave, and whether they are the last with Zengi."""
    battle = state.fighting
    count = min(count, battle.units[side])
    add_to_battle(state, side, -count)
    return count, side == DEFENDER and battle.zengi and count == battle.units[side]


def kill(state: OutremerState, side: int, count: int) -> None:
    if _remove(state, side, count)[1]:
        zengi.leave_battle(state, state.fighting.sides[ATTACKER])


def rout(state: OutremerState, side: int, count: int) -> None:
    battle, (count, with_zengi) = state.fighting, _remove(state, side, count)
    retreat(state, battle.sides[side], battle.city, count, battle.sides[side] or battle.sides[ATTACKER], with_zengi)


def ways_back(state: OutremerState, owner: str, city: str) -> list[str]:
    return [id for id in state.content.linked[city] if state.cities[id].holder == owner]


def retreat(state: OutremerState, owner: str, city: str, count: int, chooser: str, with_zengi: bool = False) -> None:
    if count and state.content.has(city, "desert"):
        state.record(Noted("desert", owner, city))
        count -= 1
    if count and not ways_back(state, owner, city):
        state.record(Noted("cut-off", owner, city, count))
        count = 0
    if with_zengi and not (count and zengi.refuges(state, city)):
        zengi.leave_battle(state, chooser)
        with_zengi = False
    if count:
        state.push(Retreat(chooser, owner, city, count, with_zengi))


@frozen
class Retreat(Question):
    tag = "retreat"
    topic = "Battle"
    owner: str
    city: str
    count: int
    with_zengi: bool = False

    def options(self, state: OutremerState) -> Sequence[str]:
        ways = zengi.refuges(state, self.city) if self.with_zengi else ways_back(state, self.owner, self.city)
        return [f"to:{id}" for id in ways]

    def answer(self, state: OutremerState, choice: str) -> None:
        city = argument(choice)
        room = state.content.numbers.max_saracens - state.cities[city].units
        state.add_units(city, min(self.count, room) if self.owner == SARACENS else self.count)
        state.record(Noted("retreat", self.owner, city, self.count))
        if self.with_zengi:
            state.change_battle(zengi=False)
            zengi.move(state, city)

    def prompt(self, state: OutremerState) -> str:
        who = plural(self.count, "unit" if self.owner else "Saracen unit") + " and Zengi" * self.with_zengi
        return f"Choose the retreat of {who} from {state.content.name(self.city)}."

    def place(self, state: OutremerState) -> str:
        return self.city

    def caption(self, state: OutremerState, option: str) -> Caption:
        city = argument(option)
        details = gains.about_garrison(state, city) + (zengi.about_refuge(state, city),) * self.with_zengi
        return Caption(state.content.name(city), details, city)
