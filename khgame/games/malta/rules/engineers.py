"""The Engineer Pulse: repairs, obstacles and the countermine, and then the trench and the mine."""

from collections.abc import Sequence
from typing import Literal

from khgame.engine.frozen import evolve, frozen
from khgame.engine.odds import Odds
from khgame.engine.steps import Caption, argument, arguments, verb
from khgame.engine.wording import listed, plural
from khgame.games.malta.content.charts import FACES
from khgame.games.malta.content.terms import CHRISTIAN, MUSLIM
from khgame.games.malta.entries import BLOW, HURT, Countermined, Noted, countermine_roll
from khgame.games.malta.rules import walls
from khgame.games.malta.rules.losses import LoseSteps
from khgame.games.malta.rules.steps import DONE, Automatic, Question
from khgame.games.malta.state import MaltaState, Mine
from khgame.hexes.grid import Hex

#: The points that a week's repair takes off, the obstacles of a week, and how far from a trench a mine can start.
REPAIR, OBSTACLES, MINE_REACH = 2, 2, 2
_WEAKENS, _LISTENING = 5, 2
FIRE_MINE = "fire-mine"


def may_repair(state: MaltaState) -> bool:
    """Strongpoints that are out of play count toward the two."""
    return len(state.content.scenario.strongpoints) - len(state.fallen) > 1


def _countermine_modifier(state: MaltaState, repaired: bool) -> int:
    return _LISTENING * (may_repair(state) and not repaired)


def _countermined(mine: Mine, total: int) -> Literal["missed", "weakened", "ended"]:
    return "missed" if total < _WEAKENS else "weakened" if total == _WEAKENS and not mine.weakened else "ended"


def _with_countermine(state: MaltaState, caption: Caption, repaired: bool) -> Caption:
    if state.mine is None:
        return caption
    modifier = _countermine_modifier(state, repaired)
    rolled = [_countermined(state.mine, die + modifier) for die in FACES]
    chances: dict[str, float] = {
        outcome: rolled.count(outcome) / len(FACES) for outcome in ("ended", "weakened") if outcome in rolled
    }
    told = f"The mine is then {listed((f'{name} {chance:.0%}' for name, chance in chances.items()), 'or')}."
    return evolve(caption, details=(told,), odds=(Odds(chances, (countermine_roll(modifier),)),))


@frozen
class Repair(Question):
    tag = "repair"
    topic = "Engineers"
    batched = True
    points: int = REPAIR

    def options(self, state: MaltaState) -> Sequence[str]:
        own = state.defences.christian if may_repair(state) else frozenset()
        breaches = own & state.breaches if self.points == REPAIR else ()
        return [DONE, *["repair:" + hex for hex in sorted(own.intersection(state.damage).union(breaches))]]

    def _takes(self, state: MaltaState, hex: Hex) -> int:
        return REPAIR if hex in state.breaches else 1

    def answer(self, state: MaltaState, choice: str) -> None:
        if choice != DONE:
            hex = argument(choice)
            points = self._takes(state, hex)
            walls.set_damage(state, hex, max(state.damage_at(hex) - points, 0))
            state.repaired = True
            if self.points > points:
                state.push(Repair(self.seat, self.points - points))

    def prompt(self, state: MaltaState) -> str:
        return "Repair one breach, or two points of damage." if self.points == REPAIR else "Repair one more point."

    def caption(self, state: MaltaState, option: str) -> Caption:
        if option == DONE:
            return _with_countermine(
                state, Caption("No more repairs" if state.repaired else "No repair"), state.repaired
            )
        hex = argument(option)
        left, strength = (
            max(state.damage_at(hex) - self._takes(state, hex), 0),
            state.content.strongpoint_at(hex).strength,
        )
        label = f"{'Close the breach at' if hex in state.breaches else 'Repair'} {state.content.hex_name(hex)}"
        return _with_countermine(state, Caption(f"{label}, to {left}/{strength}", place=hex), True)


def obstacle_sites(state: MaltaState) -> frozenset[Hex]:
    return state.defences.ditch.difference(state.christians, state.muslims, state.trenches, state.obstacles)


@frozen
class PlaceObstacles(Question):
    tag = "obstacles"
    topic = "Engineers"
    batched = True
    left: int = OBSTACLES

    def options(self, state: MaltaState) -> Sequence[str]:
        sites = obstacle_sites(state) if len(state.obstacles) < state.content.charts.obstacles else ()
        standing = state.obstacles if self.left == OBSTACLES else ()
        return [DONE, *["obstacle:" + hex for hex in sorted(sites)], *["lift:" + hex for hex in sorted(standing)]]

    def answer(self, state: MaltaState, choice: str) -> None:
        if choice == DONE:
            return
        hex, placing = argument(choice), verb(choice) == "obstacle"
        state.obstacles ^= {hex}
        state.record(Noted(CHRISTIAN, f"An obstacle is {'put' if placing else 'taken up'} at {hex}", hex))
        if self.left > placing:
            state.push(PlaceObstacles(self.seat, self.left - placing))

    def prompt(self, state: MaltaState) -> str:
        standing = f"{len(state.obstacles)} of {state.content.charts.obstacles} stand"
        return f"Put up to {plural(self.left, 'obstacle')} beside your walls. {standing}."

    def caption(self, state: MaltaState, option: str) -> Caption:
        if option == DONE:
            return Caption("No more obstacles")
        label = "Block" if verb(option) == "obstacle" else "Clear"
        return Caption(f"{label} {argument(option)}", place=argument(option))


@frozen
class Countermine(Automatic):
    """The mine that escapes it comes a pulse nearer to being ready."""

    tag = "countermine"

    def run(self, state: MaltaState) -> None:
        if mine := state.mine:
            die, modifier = state.die("countermine"), _countermine_modifier(state, state.repaired)
            outcome = _countermined(mine, die + modifier)
            state.record(Countermined(die, modifier, outcome))
            weakened = mine.weakened or outcome == "weakened"
            state.mine = None if outcome == "ended" else Mine(mine.hexes, max(mine.wait - 1, 0), weakened)
        state.repaired = False


def trench_sites(state: MaltaState) -> frozenset[Hex]:
    harbour = state.content.harbour
    beside = harbour.diggable.intersection(harbour.zone_of(state.trenches))
    return beside.difference(state.trenches, state.obstacles, state.christians, state.muslims)


@frozen
class Dig(Question):
    tag = "dig"
    topic = "Engineers"
    batched = True

    def options(self, state: MaltaState) -> Sequence[str]:
        return [DONE, *["dig:" + hex for hex in sorted(trench_sites(state))]]

    def answer(self, state: MaltaState, choice: str) -> None:
        if choice != DONE:
            state.trenches |= {argument(choice)}
            state.record(Noted(MUSLIM, f"A trench is dug at {argument(choice)}", argument(choice)))

    def prompt(self, state: MaltaState) -> str:
        return "Dig one trench, beside another. Storms set out from them."

    def caption(self, state: MaltaState, option: str) -> Caption:
        return Caption("No trench") if option == DONE else Caption(f"Dig at {argument(option)}", place=argument(option))


def mine_sites(state: MaltaState) -> list[tuple[Hex, Hex]]:
    content = state.content
    harbour = content.harbour
    minable = {hex for hex in state.defences.christian & harbour.walls if content.strongpoint_at(hex).can_be_mined}
    firsts = sorted(hex for hex in minable if not harbour.near(hex, MINE_REACH).isdisjoint(state.trenches))
    return [(first, second) for first in firsts for second in sorted(harbour.zone[first] & minable)]


def mined(mine: Mine) -> tuple[Hex, ...]:
    """What it would hit."""
    return mine.hexes[: 1 if mine.weakened else 2]


@frozen
class Mining(Question):
    tag = "mine"
    topic = "Engineers"

    def options(self, state: MaltaState) -> Sequence[str]:
        ready = [FIRE_MINE] if state.mine and not state.mine.wait else []
        return [DONE, *ready, *[f"mine:{first}:{second}" for first, second in mine_sites(state)]]

    def answer(self, state: MaltaState, choice: str) -> None:
        content = state.content
        if choice == FIRE_MINE:
            assert state.mine
            hexes, state.mine = mined(state.mine), None
            state.record(Noted(MUSLIM, "The mine is fired", hexes[0], BLOW))
            for hex in hexes:
                walls.breach(state, hex)
            state.push(*(LoseSteps(CHRISTIAN, hex, 1, "mine") for hex in hexes))
        elif choice != DONE:
            first, second = arguments(choice)
            state.mine = Mine((first, second), content.charts.mine_weeks)
            text = f"A mine is begun under {content.hex_name(first)} and {content.hex_name(second)}"
            state.record(Noted(MUSLIM, text, first, HURT))

    def prompt(self, state: MaltaState) -> str:
        if state.mine is None:
            return f"Begin a mine? It takes {plural(state.content.charts.mine_weeks, 'week')}, and makes two breaches."
        return f"The mine needs {plural(state.mine.wait, 'more week')}." if state.mine.wait else "The mine is ready."

    def caption(self, state: MaltaState, option: str) -> Caption:
        if option == DONE:
            return Caption("Leave the mine as it is" if state.mine else "No mine")
        if option == FIRE_MINE:
            assert state.mine
            names = listed(map(state.content.hex_name, mined(state.mine)))
            return Caption("Fire the mine", (f"It breaches {names}, and costs each a step.",), state.mine.hexes[0])
        first, second = arguments(option)
        lost = ("! It replaces the mine that you have.",) * bool(state.mine)
        return Caption(f"Mine {state.content.hex_name(first)} and {second}", lost, first, unsafe=bool(state.mine))
