"""Choosing which attacks to declare, once the units have moved, and in which order to fight them."""

from collections.abc import Mapping, Sequence

from khgame.engine.steps import argument
from khgame.games.norman.bot.fights import Blow
from khgame.games.norman.bot.survey import Survey
from khgame.games.norman.rules import declaring, melee, results, shock, zones
from khgame.games.norman.state import NormanState, Strike
from khgame.hexes.grid import SIX


def next_fight(state: NormanState, options: Sequence[str]) -> str:
    """First a defender who has no retreat, before a neighbour's fall opens one; last, one whose way may yet be shut."""
    strikes = shock.standing(state)

    def turn(option: str) -> tuple[bool, int]:
        id = argument(option)
        if state.shaken(id):
            return True, -len(SIX)
        causes = tuple([state.units[strike.unit].hex for strike in melee.against(strikes, id)])
        ways = len(results.ways_back(state, id, causes))
        return bool(ways), -ways

    return min(options, key=turn)


class Declarer:
    """From the attacks that were planned, it changes one unit's part at a time, for as long as that gains."""

    def __init__(self, survey: Survey, pressing: bool) -> None:
        self._survey, self._state, self._pressing = survey, survey.state, pressing
        self._known: dict[tuple[str, tuple[Blow, ...]], float] = {}
        self._faced = {id: zones.faced_by(self._state, id) for id in self._state.fighting(self._state.active.battle)}

    def strikes(self, planned: Mapping[str, str]) -> list[tuple[str, Strike]]:
        """Each with its option. `planned` gives the target of each unit that has one."""
        state = self._state
        choices: dict[str, list[tuple[str, Strike] | None]] = {}
        for option, strike in declaring.possible(state).items():
            choices.setdefault(strike.unit, [] if state.round else [None]).append((option, strike))
        chosen = {
            id: next((each for each in own if each and each[1].targets[0] == planned.get(id)), own[0])
            for id, own in choices.items()
        }
        best, improved = self._value([each[1] for each in chosen.values() if each]), True
        while improved:
            improved = False
            for id, own in choices.items():
                for choice in own:
                    if choice is not chosen[id]:
                        trial = {**chosen, id: choice}
                        if (value := self._value([each[1] for each in trial.values() if each])) > best + 1e-6:
                            chosen, best, improved = trial, value, True
        return [each for each in chosen.values() if each]

    def _value(self, added: Sequence[Strike]) -> float:
        survey, state, weights = self._survey, self._state, self._survey.weights
        strikes = [*state.active.strikes, *added]
        attacked, ends, value = {strike.targets[0] for strike in strikes}, set(), 0.0
        fights: dict[str, tuple[Blow, ...]] = {}
        for strike in strikes:
            id, hex = strike.unit, melee.stand(state, strike)
            if hex in ends:
                continue
            ends.add(hex)
            others = [] if strike.path else [each for each in self._faced[id] if each not in attacked]
            attacked.update(others)
            for target in (strike.targets[0], *others):
                fights[target] = (*fights.get(target, ()), Blow(id, hex, bool(strike.path), bool(others)))
            value += weights.eagerness * (1 - survey.caution) * 2 * self._pressing
            value -= weights.wall * state.units[id].shield_wall
            value -= survey.values.of_reaction(id, hex) if strike.path else 0
        for fight in fights.items():
            if fight not in self._known:
                self._known[fight] = survey.values.of_attack(fight[1], fight[0])
            value += self._known[fight]
        return value
