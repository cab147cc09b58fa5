"""The special rule by which a hard-pressed army calls a pause, once."""

from collections.abc import Sequence

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption, argument
from khgame.games.norman.content.bundle import Content
from khgame.games.norman.content.hooks import Special
from khgame.games.norman.content.terms import ArmyId, Count, Small
from khgame.games.norman.entries import Moved, Noted
from khgame.games.norman.rules import flight, formation, rally, results, zones
from khgame.games.norman.rules.activation import FreeActivation
from khgame.games.norman.rules.steps import DONE, Automatic, Question
from khgame.games.norman.state import NormanState
from khgame.hexes.compass import Point, degrees
from khgame.hexes.grid import SIX, Hex

_PRESSED, _CALLED = "hard-pressed", "paused"
ALL = "all"


@frozen
class Pause(Special):
    """The Normans at Hastings."""

    tag = "pause"
    army: ArmyId
    flight_points: Count
    toward: Point
    hexes: Small = 2
    clock: Small = 3

    def text(self, content: Content) -> str:
        return (
            f"Once, after reaching {self.flight_points} flight points, the {self.army.title()} side may call a pause in"
            f" place of a Free Activation. Its units may draw back {self.hexes} hexes {self.toward}, both sides rally,"
            f" the enemy may form shield walls, and the clock falls {self.clock}."
        )

    def _take_stock(self, state: NormanState) -> None:
        """Once the mark is reached, a rally does not take the right away."""
        if flight.points(state, self.army) >= self.flight_points:
            state.notes |= {_PRESSED}

    def before_free_activation(self, state: NormanState, seat: str) -> None:
        self._take_stock(state)

    def activated(self, state: NormanState, battle: str) -> None:
        self._take_stock(state)

    def offer(self, state: NormanState, seat: str) -> Caption | None:
        reached = _PRESSED in state.notes or flight.points(state, self.army) >= self.flight_points
        if seat != self.army or _CALLED in state.notes or not reached:
            return None
        clock = flight.clock_after(state, self.clock)
        warning = f"The clock falls to {clock}." if clock else "The clock will run out."
        loses = not clock and seat == state.content.scenario.timed
        return Caption("Call a pause", (self.text(state.content),), warning=warning, unsafe=loses)

    def take_offer(self, state: NormanState, seat: str) -> None:
        enemy = state.content.enemy[seat]
        state.notes |= {_CALLED}
        state.record(Noted(seat, f"The {seat.title()} side calls a pause", weight=2))
        state.push(
            DrawBack(seat, self.toward, self.hexes),
            RallyAll(),
            FormWalls(enemy),
            RunClock(self.clock),
            FreeActivation(enemy),
        )


def _ways_back(state: NormanState, id: str, toward: Point, most: int) -> list[Hex]:
    """Each step must gain ground that way. Enemies' fronts count for nothing. The furthest come first."""
    field, seat = state.content.field, state.content.seat_of[id]
    ways = [way for way in SIX if abs((field.compass.direction_bearing(way) - degrees(toward) + 180) % 360 - 180) < 90]
    rings = [[state.units[id].hex]]
    for _ in range(most):
        onward = {
            to: None
            for hex in rings[-1]
            for way in ways
            if (to := field.grid.neighbours[hex][way]) in field.steps[0][hex] and to and zones.is_free(state, seat, to)
        }
        rings.append(list(onward))
    origin = field.grid.point(rings[0][0])

    def sideways(hex: Hex) -> float:
        x, y = field.grid.point(hex)
        return round((x - origin[0]) ** 2 + (y - origin[1]) ** 2, 3)

    return list(dict.fromkeys(hex for ring in reversed(rings[1:]) for hex in sorted(ring, key=sideways)))


def _draw_back(state: NormanState, id: str, hex: Hex) -> None:
    state.record(Moved(state.content.seat_of[id], state.name(id), hex))
    results.place_with_leaders(state, id, hex)


@frozen
class DrawBack(Question):
    tag = "draw-back"
    topic = "Special rules"
    toward: Point
    hexes: int
    moved: tuple[str, ...] = ()

    def _able(self, state: NormanState, moved: Sequence[str]) -> list[str]:
        units = state.fighting(self.seat)
        return [id for id in units if id not in moved and _ways_back(state, id, self.toward, self.hexes)]

    def options(self, state: NormanState) -> Sequence[str]:
        able = self._able(state, self.moved)
        return [*[ALL] * bool(rally.clear_of_enemy(state, able) != able), *(f"unit:{id}" for id in able), DONE]

    def answer(self, state: NormanState, choice: str) -> None:
        if choice == DONE:
            return
        moved = [*self.moved, argument(choice)] if choice != ALL else list(self.moved)
        if choice == ALL:
            for id in self._able(state, moved):
                ways = _ways_back(state, id, self.toward, self.hexes)
                if ways and not rally.clear_of_enemy(state, [id]):
                    _draw_back(state, id, ways[0])
                    moved.append(id)
        state.push(DrawBack(self.seat, self.toward, self.hexes, tuple(moved)))
        if choice != ALL:
            state.push(DrawBackTo(self.seat, argument(choice), self.toward, self.hexes))

    def prompt(self, state: NormanState) -> str:
        return f"A pause: which units draw back, up to {self.hexes} hexes {self.toward}?"

    def details(self, state: NormanState) -> tuple[str, ...]:
        return ("Then every unit that is not next to an enemy rallies.",)

    def caption(self, state: NormanState, option: str) -> Caption:
        if option in (ALL, DONE):
            return Caption("All that are next to an enemy" if option == ALL else "No more")
        return Caption(state.name(argument(option)), place=state.units[argument(option)].hex)


@frozen
class DrawBackTo(Question):
    tag = "draw-back-to"
    topic = "Special rules"
    unit: str
    toward: Point
    hexes: int

    def options(self, state: NormanState) -> Sequence[str]:
        return [f"to:{hex}" for hex in _ways_back(state, self.unit, self.toward, self.hexes)]

    def answer(self, state: NormanState, choice: str) -> None:
        _draw_back(state, self.unit, argument(choice))

    def prompt(self, state: NormanState) -> str:
        return f"Where does {state.name(self.unit)} draw back to?"

    def caption(self, state: NormanState, option: str) -> Caption:
        return Caption(f"To {argument(option)}", place=argument(option))

    def place(self, state: NormanState) -> str:
        return state.units[self.unit].hex


@frozen
class RallyAll(Automatic):
    """The disordered first, so that a retired unit rises only one step."""

    tag = "rally-all"

    def run(self, state: NormanState) -> None:
        for seat in state.content.seats:
            rally.rally(state, rally.clear_of_enemy(state, state.with_status(seat, "disordered")))
        for standard in filter(state.standards.__contains__, state.content.standards):
            rally.rally(state, rally.at_standard(state, standard))


@frozen
class FormWalls(Question):
    tag = "form-walls"
    topic = "Shield wall"

    def options(self, state: NormanState) -> Sequence[str]:
        battles = state.content.scenario.armies[self.seat].battles
        return [*(f"wall:{id}" for id in battles if formation.fit_for_wall(state, id)), DONE]

    def answer(self, state: NormanState, choice: str) -> None:
        if battle := argument(choice):
            formation.form_wall(state, formation.fit_for_wall(state, battle))
            state.record(Noted(self.seat, f"{state.content.battles[battle].name} forms a shield wall"))
            state.push(self)

    def prompt(self, state: NormanState) -> str:
        return "A pause: which Battles form a shield wall?"

    def caption(self, state: NormanState, option: str) -> Caption:
        battle = argument(option)
        return Caption(state.content.battles[battle].name if battle else "No more")


@frozen
class RunClock(Automatic):
    tag = "run-clock"
    spaces: int

    def run(self, state: NormanState) -> None:
        flight.run_clock(state, self.spaces)
