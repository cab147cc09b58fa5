"""Setting up, and the six steps of a turn."""

from khgame.engine.frozen import frozen
from khgame.games.guiscard import words
from khgame.games.guiscard.content.bundle import Content
from khgame.games.guiscard.content.men import mustered
from khgame.games.guiscard.content.terms import BANDS, DENIER, NOBODY
from khgame.games.guiscard.entries import Noted, TurnBegan
from khgame.games.guiscard.rules import victory
from khgame.games.guiscard.rules.fight import sequence as fights
from khgame.games.guiscard.rules.landing import Deputy, Land, Ransom
from khgame.games.guiscard.rules.marching import Movement
from khgame.games.guiscard.rules.reorganising import Reorganise
from khgame.games.guiscard.rules.steps import Automatic
from khgame.games.guiscard.rules.stores import Stores
from khgame.games.guiscard.rules.supply import Supply
from khgame.games.guiscard.state import Arrival, GuiscardState, Holding


def set_up(content: Content, key: str) -> GuiscardState:
    state = GuiscardState(key=key)
    state.content = content
    if skirmish := content.scenario.skirmish:
        attacker, defender = sides = skirmish.attacker, skirmish.defender
        bands = BANDS.index(attacker.band), BANDS.index(defender.band)
        ranks = [[(man, 0) for man in mustered(content.charts, side)] for side in sides]
        fights.begin(state, skirmish.sheet, skirmish.works, (attacker.seat, defender.seat), bands, ranks)
        return state
    seats = content.campaign.seats
    owners = {id: seat for seat, about in seats.items() for id in about.holds}
    state.places = {id: Holding(owners.get(id, NOBODY), place.level) for id, place in content.country.places.items()}
    state.purses = {seat: about.deniers * DENIER for seat, about in seats.items()}
    for each in arrivals(content, 1):
        state.add_group(each.seat, content.scenario.places[each.place].hex, each.men)
    state.push(BeginTurn())
    return state


def arrivals(content: Content, turn: int) -> list[Arrival]:
    return [
        Arrival(seat, force.at, content.ranked(mustered(content.charts, force)))
        for seat, about in content.campaign.seats.items()
        for force in about.forces
        if force.turn == turn
    ]


def income(state: GuiscardState, seat: str) -> int:
    """A tenth of a denier for each level."""
    levels = sum(each.level for each in state.places.values() if each.owner == seat and not each.besieger)
    return max(levels - state.content.campaign.seats[seat].dues * DENIER, 0)


@frozen
class BeginTurn(Automatic):
    tag = "begin-turn"

    def run(self, state: GuiscardState) -> None:
        state.used = frozenset()
        state.record(TurnBegan(state.turn, tuple(victory.scores(state).values())))
        seats = [seat for seat in state.content.seats if seat not in state.out]
        ransoms = (step for seat in seats for step in (Ransom(seat), Deputy(seat)))
        state.push(Supply(), *map(Reorganise, seats), *ransoms, *map(Stores, seats), Movement(), EndTurn())


@frozen
class EndTurn(Automatic):
    tag = "end-turn"

    def run(self, state: GuiscardState) -> None:
        content = state.content
        for seat in content.seats:
            if seat not in state.out and (gained := income(state, seat)):
                state.pay(seat, gained)
                state.record(Noted(seat, "income", f"Income: {words.money(gained)}", weight=0))
        for id, holding in state.places.items() if state.turn % 2 == 0 else ():
            if holding.level < content.scenario.places[id].level and not holding.besieger:
                state.change_place(id, level=holding.level + 1)
        if state.turn == content.campaign.turns:
            victory.finish(state)
            return
        state.turn += 1
        coming, state.due = (*state.due, *arrivals(content, state.turn)), ()
        state.push(*(Land(each.seat, each) for each in coming if each.seat not in state.out), BeginTurn())
