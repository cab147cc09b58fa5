"""Leaving the field: going inside the walls, retreating, and being pursued."""

from collections.abc import Sequence

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption, Refusal, argument
from khgame.engine.wording import plural
from khgame.games.kingdom.content.terms import ENEMY
from khgame.games.kingdom.entries import Moved, Pursued, Stance
from khgame.games.kingdom.pieces import Force, tally
from khgame.games.kingdom.rules import bonuses
from khgame.games.kingdom.rules.exposure import exposure_lines
from khgame.games.kingdom.rules.fates import roll_leader_loss
from khgame.games.kingdom.rules.gather import Gather, best
from khgame.games.kingdom.rules.holding import move, settle
from khgame.games.kingdom.rules.losses import Inflict, inflict
from khgame.games.kingdom.rules.stacks import (
    UNLIMITED,
    closed_to,
    displace,
    has_units,
    is_friendly,
    neutral_at,
    outside,
    put,
    room_inside,
    take,
)
from khgame.games.kingdom.rules.steps import Automatic, Question
from khgame.games.kingdom.state import Battle, KingdomState
from khgame.games.kingdom.words import force_text


def may_shelter(state: KingdomState, side: str, space: str) -> bool:
    if not is_friendly(state, side, space):
        return False
    return room_inside(state, space) > 0 or not outside(state, side, space).units


def withdraw(state: KingdomState, side: str, space: str) -> None:
    """Take the side's pieces here inside, asking which if there is not room for all."""
    force, room = outside(state, side, space), room_inside(state, space)
    if len(force.units) <= room:
        _go_inside(state, side, space, force)
    else:
        state.push(Shelter(side, space, force, Force(force.leaders, best(force.units, room))))


def _go_inside(state: KingdomState, side: str, space: str, force: Force) -> None:
    take(state, side, space, force)
    put(state, side, space, force, inside=True)
    state.record(Moved(side, "withdrew", force, space))


@frozen
class Shelter(Gather):
    tag = "shelter"
    topic = "Interception, avoiding battle and shadowing"

    def capacity(self, state: KingdomState, leaders: tuple[str, ...]) -> int:
        return room_inside(state, self.space)

    def may_go(self, state: KingdomState) -> bool:
        return bool(self.chosen.units)

    def finish(self, state: KingdomState) -> None:
        _go_inside(state, self.seat, self.space, self.chosen)

    def prompt(self, state: KingdomState) -> str:
        room = plural(room_inside(state, self.space), "unit")
        return f"{state.content.place(self.space)} has room for {room}. Who goes inside?"

    def go_caption(self, state: KingdomState) -> Caption:
        return Caption("Take these inside")


@frozen
class Route:
    passes: int
    #: It goes through an enemy stronghold.
    through: bool


def is_barred(state: KingdomState, side: str, space: str) -> bool:
    """Whether enemy units or a neutral keep a force that is falling back out of this space."""
    return has_units(state, ENEMY[side], space) or neutral_at(state, space) is not None


def is_enemy_stronghold(state: KingdomState, side: str, space: str) -> bool:
    """An unbesieged one."""
    return state.holder.get(space) == ENEMY[side] and space not in state.sieges


def retreat_routes(state: KingdomState, side: str, battle: Battle) -> dict[str, Route]:
    """Each space that the side could retreat to, by its best route."""
    start, attacking = battle.space, side == battle.attacker
    if attacking and battle.sally:
        return {}
    if attacking and battle.by_sea:
        return {battle.came_from or start: Route(0, False)}
    content = state.content
    links, roads = content.board.neighbours, content.roads[side]
    closed = closed_to(state, outside(state, side, start))
    found = []
    for first in roads[start]:
        if first in closed or is_barred(state, side, first):
            continue
        if battle.came_from and not battle.by_sea and (first == battle.came_from) != attacking:
            continue
        passes, through = int(links[start][first] == "pass"), is_enemy_stronghold(state, side, first)
        if not through:
            found.append((first, False, passes))
        for second in roads[first]:
            blocked = second == start or second in closed or is_barred(state, side, second)
            if not blocked and not is_enemy_stronghold(state, side, second):
                found.append((second, through, passes + (links[first][second] == "pass")))
    routes: dict[str, Route] = {}
    for to, through, passes in [each for each in found if not each[1]] or found:
        if to not in routes or passes < routes[to].passes:
            routes[to] = Route(passes, through)
    return routes


def wipe_out(state: KingdomState, side: str, space: str, major: bool) -> None:
    """The force here has no unit left, and its leaders roll."""
    leaders = outside(state, side, space)
    take(state, side, space, leaders)
    modifiers = (("major defeat", state.content.charts.leader_loss.major_victory),) if major else ()
    roll_leader_loss(state, side, space, leaders.leaders, modifiers)


def pursuit_stance(state: KingdomState, side: str, battle: Battle, cut_off: bool) -> Stance:
    charts, units = state.content.charts, outside(state, side, battle.space).units
    counted, found = tally(units), []
    if battle.failed_avoid and side != battle.attacker:
        found.append(("tried to avoid battle", charts.chase.tried_to_avoid))
    if 2 * counted.cavalry >= len(units):
        found.append(("cavalry", charts.chase.half_cavalry))
    if cut_off:
        found.append(("retreat through a stronghold", charts.chase.through_stronghold))
    modifiers = (*found, *bonuses.modifiers(state, side, "pursuit"))
    return Stance(counted.strength, charts.pursuit.column(counted.strength), modifiers)


@frozen
class Retreat(Question):
    """The loser goes inside, or retreats. Those for whom there was no room are asked `again`."""

    tag = "retreat"
    topic = "Battle"
    battle: Battle
    major: bool
    again: bool = False

    def options(self, state: KingdomState) -> Sequence[str]:
        side, space = self.seat, self.battle.space
        if not outside(state, side, space):
            return ()
        options = ["retreat:" + to for to in retreat_routes(state, side, self.battle)]
        if not self.again and may_shelter(state, side, space):
            options.append("withdraw")
        return options or ("trapped",)

    def answer(self, state: KingdomState, choice: str) -> None:
        side, battle, space = self.seat, self.battle, self.battle.space
        to = argument(choice) or None
        state.push(FallBack(side, battle, self.major, to))
        if choice == "trapped":
            inflict(state, side, space, "outside", UNLIMITED, "no retreat")
            return
        route = retreat_routes(state, side, battle)[to] if to else Route(0, False)
        if route.passes:
            state.push(Inflict(side, space, "outside", route.passes, "retreat over a pass"))
        if (self.major and not self.again) or route.through:
            self._pursue(state, cut_off=self.major and route.through)

    def _pursue(self, state: KingdomState, cut_off: bool) -> None:
        winner, space = ENEMY[self.seat], self.battle.space
        stance = pursuit_stance(state, winner, self.battle, cut_off)
        if stance.column >= 0 and not bonuses.forbidden(state, winner, "pursuing"):
            die = state.roll()
            state.record(Pursued(winner, space, stance, die))
            inflict(
                state,
                self.seat,
                space,
                "outside",
                stance.result(state.content.charts.pursuit, die),
                "pursuit",
            )

    def prompt(self, state: KingdomState) -> str:
        return f"Beaten at {state.content.place(self.battle.space)}. Where to?"

    def caption(self, state: KingdomState, option: str) -> Caption:
        to = argument(option)
        if not to:
            return Caption("Go inside the walls", place=self.battle.space)
        route = retreat_routes(state, self.seat, self.battle)[to]
        notes = [f"Over a pass: lose {plural(route.passes, 'step')}"] if route.passes else []
        if route.through:
            notes.append("Through an enemy stronghold: you are pursued")
        space = self.battle.space
        notes += exposure_lines(state, self.seat, space, outside(state, self.seat, space))
        return Caption(f"Retreat to {state.content.place(to)}", tuple(notes), to)

    def details(self, state: KingdomState) -> tuple[str, ...]:
        force = force_text(state.content, outside(state, self.seat, self.battle.space))
        return (force, "A major defeat: pursuit follows") if self.major and not self.again else (force,)

    def place(self, state: KingdomState) -> str:
        return self.battle.space

    def refusals(self, state: KingdomState) -> Sequence[Refusal]:
        side, battle = self.seat, self.battle
        routes, refused = retreat_routes(state, side, battle), []
        for to in state.content.roads[side][battle.space]:
            if to in routes:
                continue
            if is_barred(state, side, to):
                reason = "Enemy units or a neutral are there"
            elif is_enemy_stronghold(state, side, to):
                reason = "An enemy stronghold is there"
            elif side == battle.attacker:
                reason = "An attacker starts back the way he came"
            else:
                reason = "The enemy came that way" if to == battle.came_from else "It is closed to this force"
            refused.append(Refusal(f"Retreat to {state.content.place(to)}", reason, to))
        return refused


@frozen
class FallBack(Automatic):
    """Whoever has come through the pursuit goes to `to`, or with None inside."""

    tag = "fall-back"
    side: str
    battle: Battle
    major: bool
    to: str | None = None

    def run(self, state: KingdomState) -> None:
        side, space, to = self.side, self.battle.space, self.to
        force = outside(state, side, space)
        if not force.units:
            wipe_out(state, side, space, self.major)
        elif to is None:
            state.push(Retreat(side, self.battle, self.major, again=True))
            withdraw(state, side, space)
        else:
            move(state, side, "retreated", force, space, to)
            if has_units(state, ENEMY[side], to):
                _return_to_port(state, side, to, force)
            settle(state, to)


def _return_to_port(state: KingdomState, side: str, port: str, force: Force) -> None:
    """A beaten landing has come back to a port with an enemy in it. Whoever holds the walls goes behind them."""
    room, enemy = room_inside(state, port), ENEMY[side]
    if is_friendly(state, enemy, port) and (len(force.units) > room or not is_friendly(state, side, port)):
        withdraw(state, enemy, port)
        return
    sheltered = Force(force.leaders, best(force.units, room))
    take(state, side, port, force)
    put(state, side, port, sheltered, inside=True)
    if rest := force.minus(sheltered):
        displace(state, side, port, rest)
