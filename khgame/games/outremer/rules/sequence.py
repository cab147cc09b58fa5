"""A round: its event, and the Income that ends it."""

from khgame.engine.frozen import evolve, frozen
from khgame.games.outremer.content.effects import Effect
from khgame.games.outremer.entries import CardNoted, Noted, RoundBegan
from khgame.games.outremer.rules import (
    decks,
    effects,
    endings,
    gains,
    in_force,
    measures,
    oaths,
    planning,
    raids,
    scoring,
    trade,
    turns,
)
from khgame.games.outremer.rules.steps import Automatic
from khgame.games.outremer.state import OutremerState

#: For the achievement.
_GREAT_TAX = 10


@frozen
class BeginRound(Automatic):
    tag = "begin-round"

    def run(self, state: OutremerState) -> None:
        content, realms = state.content, state.realms
        state.round, state.phase, state.initiative = state.round + 1, "event", oaths.by_shields(state)
        state.record(RoundBegan(state.round, state.initiative, tuple(realms[seat].influence for seat in content.seats)))
        state.last = min(reversed(state.initiative), key=lambda seat: realms[seat].influence)
        state.event = decks.draw(state, "events")
        state.record(CardNoted("event", "", "events", state.event))
        state.push(
            *(EventEffect(effect) for effect in content.scenario.events[state.event].at.get(None, ())),
            raids.Reinforce(),
            endings.CheckEndings(),
            ShowToken(),
            planning.BeginPlanning(),
            turns.GoRound(first=True),
            Income(),
            *map(IncomeEffects, state.initiative),
            EndRound(),
        )


@frozen
class EventEffect(Automatic):
    """It is done for every state, but what it does to the board is done once."""

    tag = "event-effect"
    effect: Effect

    def run(self, state: OutremerState) -> None:
        effect, name = self.effect, state.content.card_name("events", state.event)
        if effect.touches_state:
            own = evolve(effect, saracens=0, rate={}, oaths=False, zengi=None)
            state.push(*(effects.Resolve(own, seat, name) for seat in state.initiative))
        effects.change_board(state, effect)


@frozen
class ShowToken(Automatic):
    tag = "show-token"

    def run(self, state: OutremerState) -> None:
        raids.show_token(state)


def tax(state: OutremerState, seat: str, lasting: bool = False) -> int:
    levels, bonus = measures.measure(state, seat, "levels"), in_force.bonus(state, seat, "tax", lasting)
    return max(state.content.numbers.base_tax + levels + bonus, 0)


def revenue(state: OutremerState, seat: str, lasting: bool = False) -> dict[str, int]:
    """The first three steps of Income."""
    numbers = state.content.numbers
    found = {"coins": tax(state, seat, lasting)}
    for id in state.cities_of(seat):
        city = state.cities[id]
        for good in (state.content.sites[id].good,) * numbers.yield_by_level[city.level - 1] + city.workshops:
            found[good] = found.get(good, 0) + 1
    found["influence"] = numbers.holy_land_influence * measures.measure(state, seat, "holy_lands")
    return found


@frozen
class Income(Automatic):
    tag = "income"

    def run(self, state: OutremerState) -> None:
        state.phase = "income"
        state.record(Noted("income"))
        trade.reset_rates(state)
        state.automa, state.favoured = (), None
        for seat, things in [(seat, revenue(state, seat)) for seat in state.initiative]:
            gains.gain(state, seat, things, "Income")
            if state.zengi:
                gains.gain(state, seat, {"influence": -state.content.numbers.zengi_toll}, "Zengi at large")
            if things["coins"] >= _GREAT_TAX:
                gains.achieve(state, seat, "wealth")


@frozen
class IncomeEffects(Automatic):
    tag = "income-effects"
    seat: str

    def run(self, state: OutremerState) -> None:
        effects.fire(state, self.seat, "income")


@frozen
class EndRound(Automatic):
    tag = "end-round"

    def run(self, state: OutremerState) -> None:
        oaths.end_bonds(state)
        decks.discard(state, "events", state.event)
        state.event = state.last = ""
        for seat, realm in state.realms.items():
            state.change(seat, spent=(), played=(), this_round={}, tokens=dict.fromkeys(realm.tokens, "enhanced"))
        if state.last_round:
            state.endings = state.endings or ("time",)
            state.push(scoring.FinalScoring())
        else:
            decks.renew_market(state)
            state.push(BeginRound())
