"""Seizure counters. A chance to play one opens whenever the hand might hold it, so that asking gives nothing away."""

from collections.abc import Sequence

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption, arguments
from khgame.games.norman.entries import Drew, Played
from khgame.games.norman.rules import rally, results, zones
from khgame.games.norman.rules.steps import PASS, Automatic, Question
from khgame.games.norman.state import NormanState


def deal(state: NormanState, seat: str, count: int) -> None:
    """From those that the seat has not played."""
    order = list(state.content.charts.counters)
    cup = [id for id in order if id not in state.played[seat]]
    drawn = [cup.pop(state.pick(len(cup))) for _ in range(count)]
    state.hands = {**state.hands, seat: tuple(sorted(drawn, key=order.index))}


def may_hold(state: NormanState, seat: str, effect: str) -> bool:
    """By what everybody knows."""
    counters = state.content.charts.counters.items()
    return bool(state.hands[seat]) and any(
        each.effect == effect and id not in state.played[seat] for id, each in counters
    )


def held(state: NormanState, seat: str, effect: str) -> list[str]:
    """One of each counter that has this effect."""
    counters = state.content.charts.counters
    return list({counters[id]: id for id in state.hands[seat] if counters[id].effect == effect}.values())


def play(state: NormanState, seat: str, counter: str, on: str = "", hex: str = "") -> None:
    """Of counters that are alike, the first is always the one shown, so that which it was tells nothing of the rest."""
    cup, played = state.content.charts.counters, state.played[seat]
    shown = next(id for id in cup if cup[id] == cup[counter] and id not in played)
    kept = {counter if id == shown else id for id in state.hands[seat] if id != counter}
    state.hands = {**state.hands, seat: tuple(id for id in cup if id in kept)}
    state.played = {**state.played, seat: (*played, shown)}
    state.reveal(Played(seat, shown, on, hex))


@frozen
class DrawCounters(Automatic):
    tag = "draw-counters"

    def run(self, state: NormanState) -> None:
        for seat, army in state.content.scenario.armies.items():
            deal(state, seat, army.seizure_counters)
            if state.hands[seat]:
                state.whisper(seat, Drew(seat, state.hands[seat]))


@frozen
class Window(Question):
    private = True
    topic = "Seizure counters"

    def suggest(self, state: NormanState, options: Sequence[str]) -> str:
        return PASS


@frozen
class SwayTroops(Window):
    """Before a Battle moves: Battle Cry rallies a unit, and Unsteady Troops disorders an enemy in contact."""

    tag = "sway"

    def _subjects(self, state: NormanState, effect: str) -> list[str]:
        if effect == "battle-cry":
            return state.with_status(self.seat, "disordered", "retired")
        enemy = state.content.enemy[self.seat]
        return [id for id in state.with_status(enemy, "normal") if zones.near_enemy(state, enemy, state.units[id].hex)]

    def options(self, state: NormanState) -> Sequence[str]:
        effects = [each for each in ("battle-cry", "unsteady") if may_hold(state, self.seat, each)]
        subjects = {effect: self._subjects(state, effect) for effect in effects}
        if not any(subjects.values()):
            return []
        plays = [(counter, id) for each in effects for counter in held(state, self.seat, each) for id in subjects[each]]
        return [PASS, *(f"play:{counter}:{id}" for counter, id in plays)]

    def answer(self, state: NormanState, choice: str) -> None:
        if choice == PASS:
            return
        counter, id = arguments(choice)
        play(state, self.seat, counter, state.name(id), state.units[id].hex)
        if state.content.seat_of[id] == self.seat:
            rally.rally(state, [id])
        else:
            results.disorder(state, id)
        state.push(self)

    def prompt(self, state: NormanState) -> str:
        return f"{state.content.battles[state.active.battle].name} is about to move. Battle Cry or Unsteady Troops?"

    def details(self, state: NormanState) -> tuple[str, ...]:
        return tuple(filter(None, (rule.compels(state) for rule in state.content.special)))

    def caption(self, state: NormanState, option: str) -> Caption:
        if option == PASS:
            return Caption("Play nothing")
        counter, id = arguments(option)
        effect = "rally" if state.content.seat_of[id] == self.seat else "disorder"
        label = f"{state.content.charts.counters[counter].name}: {effect} {state.name(id)}"
        return Caption(label, place=state.units[id].hex, card=counter)
