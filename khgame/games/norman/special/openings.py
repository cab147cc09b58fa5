"""Rules on who must act, and who acts first."""

from khgame.engine.frozen import frozen
from khgame.engine.steps import verb
from khgame.games.norman.content.bundle import Content
from khgame.games.norman.content.hooks import Special
from khgame.games.norman.content.terms import BattleId
from khgame.games.norman.entries import Noted
from khgame.games.norman.state import NormanState


@frozen
class MustOpen(Special):
    """Chester at Lewes."""

    tag = "must-open"
    battle: BattleId

    def text(self, content: Content) -> str:
        name, seat = content.battles[self.battle].name, content.seat_of[self.battle].title()
        return f"The first {seat} Activation must be {name}'s."

    def forewarns(self, content: Content, seat: str) -> str | None:
        return self.text(content) if seat == content.seat_of[self.battle] else None

    def compels(self, state: NormanState) -> str | None:
        first = state.active.free and state.free_activations[state.content.seat_of[self.battle]] == 1
        return self.text(state.content) if first and state.active.battle == self.battle else None

    def activated(self, state: NormanState, battle: str) -> None:
        if why := self.compels(state):
            state.record(Noted(state.content.seat_of[battle], why.removesuffix(".")))

    def forbids(self, state: NormanState, seat: str, option: str) -> str | None:
        first = seat == state.content.seat_of[self.battle] and state.free_activations[seat] == 1
        return self.text(state.content) if first and option != f"battle:{self.battle}" else None


@frozen
class RolledOpening(Special):
    tag = "rolled-opening"

    def text(self, content: Content) -> str:
        return f"Each side rolls, and the higher acts first. A tie goes to the {content.scenario.first.title()} side."

    def opener(self, state: NormanState) -> str:
        first = state.content.scenario.first
        second = state.content.enemy[first]
        own, other = state.die(), state.die()
        winner = first if own >= other else second
        state.record(
            Noted(winner, f"{first.title()} rolls {own}, {second.title()} {other}: {winner.title()} acts first")
        )
        return winner


@frozen
class LeadsTheWay(Special):
    """Wigmore at Evesham. It lapses once his Battle has no unit fit to fight."""

    tag = "leads-the-way"
    battle: BattleId

    def text(self, content: Content) -> str:
        name, seat = content.battles[self.battle].name, content.seat_of[self.battle].title()
        return f"Each {seat} Free Activation must go to {name} or to a Standard."

    def forbids(self, state: NormanState, seat: str, option: str) -> str | None:
        allowed = option == f"battle:{self.battle}" or verb(option) == "standard"
        binds = seat == state.content.seat_of[self.battle] and state.fighting(self.battle)
        return self.text(state.content) if binds and not allowed else None
