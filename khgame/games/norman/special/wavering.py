"""Special rules of morale: halved loss checks, and units that melt away."""

from collections.abc import Sequence

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption, argument
from khgame.engine.wording import plural
from khgame.games.norman.content.bundle import Content
from khgame.games.norman.content.hooks import Special
from khgame.games.norman.content.terms import BattleId
from khgame.games.norman.entries import Noted, Rolled
from khgame.games.norman.rules import melee, results
from khgame.games.norman.rules.steps import Question
from khgame.games.norman.state import FIGHTING, NormanState


@frozen
class HalvedLossChecks(Special):
    tag = "halved-loss-checks"

    def text(self, content: Content) -> str:
        return "The die of a loss check is halved, rounding up."

    def loss_die(self, die: int) -> int:
        return -(-die // 2)


@frozen
class Timidity(Special):
    """The Welsh at Evesham."""

    tag = "timidity"
    battle: BattleId

    def text(self, content: Content) -> str:
        return (
            f"Each time the {content.battles[self.battle].name} Battle is activated, half a die of its units,"
            " rounding down, melt away. Their owner picks them, and they cost no flight points."
        )

    def activated(self, state: NormanState, battle: str) -> None:
        if battle != self.battle:
            return
        die, seat = state.die(), state.content.seat_of[battle]
        text = f"{state.content.battles[battle].name} wavers, and loses {plural(die // 2, 'unit')}"
        state.record(Rolled(seat, text, die, "half of it, rounding down", weight=2))
        state.push(MeltAway(seat, battle, die // 2))


@frozen
class MeltAway(Question):
    tag = "melt-away"
    topic = "Special rules"
    battle: str
    count: int

    def options(self, state: NormanState) -> Sequence[str]:
        return [f"remove:{id}" for id in state.with_status(self.battle, *FIGHTING, "retired") if self.count > 0]

    def answer(self, state: NormanState, choice: str) -> None:
        id = argument(choice)
        state.record(Noted(self.seat, f"{state.name(id)} melts away", state.units[id].hex, 0))
        results.remove(state, id, "melted")
        state.push(MeltAway(self.seat, self.battle, self.count - 1))

    def prompt(self, state: NormanState) -> str:
        return f"{plural(self.count, 'unit')} must melt away. Which goes?"

    def caption(self, state: NormanState, option: str) -> Caption:
        id = argument(option)
        return Caption(f"{state.name(id)} ({melee.defence(state, id):+})", place=state.units[id].hex)

    def suggest(self, state: NormanState, options: Sequence[str]) -> str:
        """The retired first, which wipes out their flight points; then the weakest foot not with the leader."""

        def uselessness(option: str) -> tuple[bool, bool, bool, int]:
            unit = state.units[id := argument(option)]
            return (
                unit.status == "retired",
                unit.hex != state.leaders[self.battle].hex,
                not state.kind(id).fire,
                melee.defence(state, id),
            )

        return max(options, key=uselessness)
