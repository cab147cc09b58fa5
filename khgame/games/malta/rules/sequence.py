"""The sequence of play: the pulses of a week and of an hour, and the Track Pulses that lead from one to the next."""

from collections.abc import Sequence

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption, argument
from khgame.engine.wording import listed, plural
from khgame.games.malta import words
from khgame.games.malta.content.bundle import Content
from khgame.games.malta.content.terms import CHRISTIAN, MUSLIM, SEATS
from khgame.games.malta.entries import BLOW, HourBegan, Noted, WeekBegan, storm_toll
from khgame.games.malta.rules import camp, engineers, garrisons, storm, walls
from khgame.games.malta.rules.fire import Bombard, Fire
from khgame.games.malta.rules.losses import LoseSteps
from khgame.games.malta.rules.moves import Move
from khgame.games.malta.rules.shock import Shock
from khgame.games.malta.rules.steps import Automatic, Question
from khgame.games.malta.state import MaltaState
from khgame.games.malta.words import DAY, WEEK
from khgame.hexes.notation import hexes

STORM, GO_ON, END_WEEK = "storm", "go-on", "end-week"


def set_up(content: Content, key: str) -> MaltaState:
    scenario = content.scenario
    state = MaltaState(
        key=key,
        week=scenario.weeks[0],
        camp=tuple(id for id, piece in content.pieces.items() if not (piece.hex or piece.week)),
        breaches=frozenset(hexes(scenario.breached or "")),
        trenches=frozenset(hexes(scenario.trenches or "")),
        fallen=frozenset(scenario.muslim_controls),
    )
    state.content = content
    for id, piece in content.pieces.items():
        if piece.hex:
            state.put(id, None, piece.hex)
    moated = (id for id, each in scenario.strongpoints.items() if each.breaches_needed)
    state.opened = frozenset(id for id in moated if not walls.breaches_wanted(state, id))
    state.push(BeginWeek())
    return state


def troop_steps(state: MaltaState) -> tuple[int, ...]:
    return tuple(state.steps(state.troops(state.units(seat))) for seat in SEATS)


def weeks_left(state: MaltaState) -> int:
    """After this one."""
    return state.content.scenario.weeks[1] - state.week


def standing(state: MaltaState) -> list[str]:
    """The objectives that the Muslim has yet to take."""
    return [id for id in state.content.scenario.objectives if id not in state.fallen]


def end_week(state: MaltaState) -> None:
    if state.hour is not None:
        toll = storm_toll(state.log, state.content)
        state.record(Noted(MUSLIM, f"The storm ends after {plural(state.stormed, 'hour')}. {toll}", weight=BLOW))
    state.hour, state.stormed = None, 0
    if weeks_left(state):
        state.week += 1
        state.push(BeginWeek())
    else:
        names = [state.content.strongpoint_name(id) for id in standing(state)]
        state.finish((CHRISTIAN,), f"{listed(names)} {'has' if len(names) == 1 else 'have'} held out to the end.")


def _ending(state: MaltaState, label: str) -> Caption:
    last = "This is the last week, so the Christian wins."
    return Caption(label) if weeks_left(state) else Caption(label, warning=last, unsafe=True)


@frozen
class BeginWeek(Automatic):
    tag = "begin-week"

    def run(self, state: MaltaState) -> None:
        state.record(WeekBegan(state.week, troop_steps(state)))
        camp.return_to_camp(state)
        state.push(*_WEEK)


@frozen
class Recover(Automatic):
    tag = "recover"

    def run(self, state: MaltaState) -> None:
        state.disordered = frozenset()


@frozen
class Track(Question):
    tag = "track"
    topic = "The storm"

    def options(self, state: MaltaState) -> Sequence[str]:
        return (END_WEEK, STORM) if state.troops(state.camp) else (END_WEEK,)

    def answer(self, state: MaltaState, choice: str) -> None:
        if choice == STORM:
            state.push(ChooseDay(self.seat))
        else:
            end_week(state)

    def prompt(self, state: MaltaState) -> str:
        return "Storm this week?"

    def caption(self, state: MaltaState, option: str) -> Caption:
        return Caption("Storm") if option == STORM else _ending(state, "No storm: end the week")


@frozen
class ChooseDay(Question):
    tag = "day"
    topic = "The storm"

    def options(self, state: MaltaState) -> Sequence[str]:
        return [f"day:{day + 1}" for day in range(WEEK // DAY)]

    def answer(self, state: MaltaState, choice: str) -> None:
        state.push(ChooseHour(self.seat, int(argument(choice))))

    def prompt(self, state: MaltaState) -> str:
        return "On which day? A storm that runs past day 7 uses up the next week."

    def caption(self, state: MaltaState, option: str) -> Caption:
        return Caption(f"Day {argument(option)}")


@frozen
class ChooseHour(Question):
    tag = "hour"
    topic = "The storm"
    day: int

    def options(self, state: MaltaState) -> Sequence[str]:
        return [f"hour:{hour}" for hour in range(DAY)]

    def answer(self, state: MaltaState, choice: str) -> None:
        state.push(BeginHour((self.day - 1) * DAY + int(argument(choice))))

    def prompt(self, state: MaltaState) -> str:
        return f"At what hour of day {self.day}?"

    def caption(self, state: MaltaState, option: str) -> Caption:
        hour = int(argument(option))
        return Caption(words.clock(hour) + ", night" * words.is_night(hour))


@frozen
class BeginHour(Automatic):
    tag = "begin-hour"
    hour: int

    def run(self, state: MaltaState) -> None:
        if self.hour == WEEK:
            state.week += 1
            state.record(WeekBegan(state.week, troop_steps(state)))
        state.hour = self.hour % WEEK
        state.stormed += 1
        state.record(HourBegan(state.hour, state.stormed))
        state.push(*_HOUR)


@frozen
class EndHour(Automatic):
    tag = "end-hour"

    def run(self, state: MaltaState) -> None:
        state.disordered = frozenset()
        state.boats = frozenset(id for id in state.boats if state.hex_of(id) in state.content.harbour.sea)
        storm.check_control(state)


@frozen
class NextHour(Question):
    tag = "next-hour"
    topic = "The storm"

    def options(self, state: MaltaState) -> Sequence[str]:
        time_left = state.hour != WEEK - 1 or weeks_left(state)
        return (GO_ON, END_WEEK) if time_left and storm.can_pay(state) else (END_WEEK,)

    def answer(self, state: MaltaState, choice: str) -> None:
        if choice == END_WEEK:
            end_week(state)
            return
        assert state.hour is not None
        state.push(BeginHour(state.hour + 1))
        if price := storm.price(state):
            state.push(LoseSteps(MUSLIM, None, price, "exhaustion"))

    def prompt(self, state: MaltaState) -> str:
        return f"Hour {state.stormed} of the storm is over. Go on?"

    def caption(self, state: MaltaState, option: str) -> Caption:
        if option == END_WEEK:
            return _ending(state, "End the storm, and the week")
        assert state.hour is not None
        price, hour = storm.price(state), state.hour + 1
        label = f"Go on to {words.clock(hour)}" + f", for {plural(price, 'step')}" * bool(price)
        return Caption(label, warning="It enters next week, whose Attrition Phase is lost." if hour == WEEK else None)


_WEEK = (
    camp.SiteGuns(MUSLIM),
    camp.Rebuild(MUSLIM),
    camp.Disease(),
    garrisons.Redeploy(CHRISTIAN),
    garrisons.Reinforce(),
    garrisons.Land(CHRISTIAN),
    engineers.Repair(CHRISTIAN),
    engineers.PlaceObstacles(CHRISTIAN),
    engineers.Countermine(),
    engineers.Dig(MUSLIM),
    engineers.Mining(MUSLIM),
    Bombard(MUSLIM),
    Recover(),
    Track(MUSLIM),
)
_HOUR = (
    storm.Prepare(MUSLIM),
    Move(CHRISTIAN),
    Move(MUSLIM),
    Fire(CHRISTIAN),
    Fire(MUSLIM),
    Move(CHRISTIAN, second=True),
    Shock(CHRISTIAN),
    Shock(MUSLIM),
    Move(MUSLIM, second=True),
    EndHour(),
    NextHour(MUSLIM),
)
