"""The sequence of a fight. A side on drill takes the same steps as one by hand, with no questions."""

from collections.abc import Sequence

from khgame.engine.frozen import evolve, frozen
from khgame.games.guiscard.content.men import Man
from khgame.games.guiscard.content.terms import ATTACKER, DEFENDER, MOST_MEN, NOBODY
from khgame.games.guiscard.entries import FightBegan, RoundBegan
from khgame.games.guiscard.rules.fight import drill, judging, melee, moving, shooting
from khgame.games.guiscard.rules.fight.questions import Move, SetUp, Shoot, StepForward, Strike
from khgame.games.guiscard.rules.steps import Automatic, Question
from khgame.games.guiscard.state import NONE, Fight, Fighter, GuiscardState

#: A side's men, each with the number of his group, or `NONE` for the militia.
Ranks = Sequence[tuple[Man, int]]


def begin(
    state: GuiscardState, sheet: str, works: int, seats: tuple[str, str], bands: tuple[int, int], sides: Sequence[Ranks]
) -> None:
    content = state.content
    walled = content.scenario.sheets[sheet].walled
    attackers, defenders = (
        sorted(men, key=lambda each: (content.rank(each[0]), each[1] == NONE))[:MOST_MEN] for men in sides
    )
    fighters = [
        Fighter(man, group, content.rides(man) and not walled, man.wounded) for man, group in (*attackers, *defenders)
    ]
    state.fight = Fight(
        sheet, works * walled, seats, bands, fighters, len(attackers), (False, seats[DEFENDER] == NOBODY)
    )
    state.record(FightBegan(seats, (len(attackers), len(defenders)), sheet, state.meeting.hex if state.meeting else ""))
    state.push(Phase("set-up", DEFENDER), Phase("set-up", ATTACKER), BeginTurn())


def run_on_drill(state: GuiscardState, until: int = 2 * judging.ROUNDS) -> Fight:
    """For a trial on a copy: play on from a fight's start, or a turn's, to its end or until a turn is to begin."""
    fight = state.fighting
    fight.drilled = True, True
    while not (fight.ending or (isinstance(state.stack[-1], BeginTurn) and fight.turn + 1 >= until)):
        if not isinstance(step := state.stack.pop(), Question):
            step.run(state)
    return fight


def _by_drill(state: GuiscardState, phase: str, side: int) -> None:
    fight = state.fighting
    if phase == "set-up":
        for index in drill.unplaced(state, side):
            fight.change(index, hex=drill.post(state, side))
    elif phase == "shoot":
        while shot := drill.next_shot(state, side):
            shooting.shoot(state, *shot)
    elif phase == "move":
        mover = moving.Mover(state, side)
        for index in moving.movers(state, side):
            moving.move(state, index, drill.destination(state, mover, index))
        moving.end_moves(state, side)
    else:
        for index, target in drill.blows(state, side).items():
            fight.change(index, target=target)


_QUESTIONS = {"set-up": SetUp, "shoot": Shoot, "move": Move, "strike": Strike}


@frozen
class Phase(Automatic):
    tag = "fight-phase"
    phase: str
    side: int

    def run(self, state: GuiscardState) -> None:
        fight = state.fighting
        if fight.ending:
            return
        if fight.drilled[self.side]:
            _by_drill(state, self.phase, self.side)
        else:
            state.push(_QUESTIONS[self.phase](fight.seats[self.side], self.side), Finish(self.phase, self.side))


@frozen
class Finish(Automatic):
    """Whatever a side has left of a phase when it is handed to the drill."""

    tag = "finish-phase"
    phase: str
    side: int

    def run(self, state: GuiscardState) -> None:
        fight = state.fighting
        if fight.drilled[self.side] and not fight.ending:
            _by_drill(state, self.phase, self.side)


@frozen
class BeginTurn(Automatic):
    tag = "fight-turn"

    def run(self, state: GuiscardState) -> None:
        fight = state.fighting
        if state.moments is not None:
            state.moments.append(state.clone())
        if fight.ending:
            return
        fight.turn += 1
        side = fight.turn % 2
        for index, each in enumerate(fight.fighters):
            if each.began or each.shot or each.target != NONE or each.rises == fight.turn > 0:
                fight.fighters[index] = evolve(
                    each, began="", shot=False, target=NONE, rises=each.rises * (each.rises > fight.turn)
                )
        if side == ATTACKER:
            state.record(RoundBegan(fight.round))
        state.push(Phase("shoot", side), Phase("move", side), Phase("strike", side), Blows(side), self)


@frozen
class Blows(Automatic):
    """Those at the targets from `first` on. Then the gates are tried, and the turn is judged."""

    tag = "blows"
    side: int
    first: int = 0

    def run(self, state: GuiscardState) -> None:
        fight = state.fighting
        if fight.ending:
            return
        for target, strikers in melee.declared(state, self.side).items():
            if target >= self.first and (hex := melee.strike(state, strikers, target)):
                if not fight.drilled[self.side]:
                    state.push(StepForward(fight.seats[self.side], strikers[0], hex), Blows(self.side, target + 1))
                    return
                if drill.steps_forward(state, strikers[0], hex):
                    fight.change(strikers[0], hex=hex)
        if self.side == ATTACKER:
            melee.batter_gates(state)
        judging.judge(state)
