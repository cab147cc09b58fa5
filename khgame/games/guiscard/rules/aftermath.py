"""After a refusal or a fight: flight, loads, prestige, and the loser's withdrawal."""

from collections.abc import Iterator, Sequence

from khgame.engine.frozen import evolve, frozen
from khgame.engine.steps import Caption, argument
from khgame.games.guiscard.content.terms import HIGHEST
from khgame.games.guiscard.entries import HURT, Noted
from khgame.games.guiscard.rules import flight, places, routes
from khgame.games.guiscard.rules.fight import harm
from khgame.games.guiscard.rules.flight import Survivor
from khgame.games.guiscard.rules.steps import Question
from khgame.games.guiscard.state import NONE, Group, GuiscardState
from khgame.hexes.grid import Hex

#: The parties of a meeting.
MOVER, OTHER = 0, 1


def party(state: GuiscardState, which: int) -> list[Group]:
    """Its groups that still have men."""
    meeting = state.met
    if which == MOVER:
        return [each for each in state.groups if each.number == meeting.mover]
    return [each for each in state.groups_at(meeting.hex, meeting.seats[OTHER]) if each.men]


def _survivors(state: GuiscardState, side: int) -> Iterator[Survivor]:
    fight = state.fighting
    beaten = side == fight.loser and fight.ending != "drew off"
    for index in fight.side(side):
        if (each := fight.fighters[index]).group != NONE:
            if each.dead or not beaten:
                fate = "killed" if each.dead else "escapes"
            else:
                flees = fight.ending != "beaten" or harm.engaged(state, index)
                fate = "prisoner" if each.rises else "flees" if flees else "escapes"
            yield Survivor(each.group, each.man, each.wounded, each.mounted, fate)


def _shift_prestige(state: GuiscardState, groups: Sequence[Group], by: int) -> None:
    group = max(groups, key=lambda each: each.prestige, default=None)
    if group and group.prestige and 1 <= group.prestige + by <= HIGHEST:
        state.change(group.number, men=(evolve(group.men[0], prestige=group.prestige + by), *group.men[1:]))
        state.record(
            Noted(
                group.seat,
                "prestige",
                f"{group.name}'s prestige {'rises' if by > 0 else 'falls'} to {group.prestige + by}",
            )
        )


def _yield_loads(state: GuiscardState, loser: int, loads: int) -> None:
    for group in party(state, loser):
        state.change(group.number, loads=0)
    for group in party(state, 1 - loser):
        places.load(state, group.number, loads)
        loads -= state.group(group.number).loads - group.loads


def after_refusal(state: GuiscardState, which: int) -> None:
    groups, seats = party(state, which), state.met.seats
    men = [
        Survivor(each.number, man, man.wounded, state.content.rides(man), "flees")
        for each in groups
        for man in each.men
    ]
    flight.settle(state, seats[which], seats[1 - which], men, lost=True)
    _yield_loads(state, which, sum(each.loads for each in groups))


def after_fight(state: GuiscardState, attacker: int) -> int:
    """`attacker` is the party that attacked. Returns the party that lost, or drew off."""
    fight = state.fighting
    loser, beaten = attacker ^ fight.loser, fight.ending != "drew off"
    loads = sum(each.loads for each in party(state, loser))
    for side in (fight.loser, 1 - fight.loser):
        flight.settle(
            state,
            fight.seats[side],
            fight.seats[1 - side],
            list(_survivors(state, side)),
            beaten and side == fight.loser,
        )
    if beaten:
        _yield_loads(state, loser, loads)
        _shift_prestige(state, party(state, loser), -1)
        if 2 * len(fight.side(fight.loser)) >= len(fight.side(1 - fight.loser)):
            _shift_prestige(state, party(state, 1 - loser), 1)
    return loser


def withdrawals(state: GuiscardState, which: int) -> list["Withdraw"]:
    """One that sallied stays where it is. None does any more this turn."""
    groups = party(state, which)
    state.order = tuple(number for number in state.order if all(number != each.number for each in groups))
    return [] if which == MOVER and state.met.kind == "sally" else [Withdraw(each.seat, each.number) for each in groups]


@frozen
class Withdraw(Question):
    tag = "withdraw"
    topic = "Meetings"
    group: int

    def _routes(self, state: GuiscardState) -> routes.Routes:
        return routes.Routes(state, state.group(self.group), routes.WITHDRAWAL, bold=False)

    def _hexes(self, state: GuiscardState) -> list[Hex]:
        """The hex that was fought over is left, but for one's own walls there."""
        fought, found = state.met.hex, self._routes(state).costs.keys()
        sheltered = state.group(self.group).hex == fought and places.at_own_walls(state, self.seat, fought)
        return sorted(found if sheltered else found - {fought})

    def options(self, state: GuiscardState) -> Sequence[str]:
        return ["to:" + hex for hex in self._hexes(state)] or ["surrender"]

    def answer(self, state: GuiscardState, choice: str) -> None:
        group, hex = state.group(self.group), argument(choice)
        if not hex:
            state.record(
                Noted(
                    self.seat, "cut-off", f"{group.name} has nowhere to withdraw to, and all are taken", group.hex, HURT
                )
            )
            captor = next(seat for seat in state.met.seats if seat != self.seat)
            men = [Survivor(group.number, man, man.wounded, False, "prisoner") for man in group.men]
            flight.settle(state, self.seat, captor, men, lost=True)
        elif hex != group.hex:
            state.record(Noted(self.seat, "withdrew", f"{group.name} withdraws to {state.content.hex_name(hex)}", hex))
            routes.walk(state, self.group, self._routes(state).path(hex)[1:])

    def prompt(self, state: GuiscardState) -> str:
        return f"{state.group(self.group).name} must withdraw, by up to {routes.WITHDRAWAL} points."

    def place(self, state: GuiscardState) -> Hex:
        return state.group(self.group).hex

    def caption(self, state: GuiscardState, option: str) -> Caption:
        hex = argument(option)
        walls = places.at_own_walls(state, self.seat, hex)
        if hex == state.group(self.group).hex:
            return Caption("Go inside the walls" if walls and hex == state.met.hex else "Stay here", place=hex)
        return Caption(f"To {state.content.hex_name(hex)}", ("It has your own walls.",) * walls, hex)
