"""Moving by sea."""

from collections.abc import Sequence

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption, argument, verb
from khgame.games.kingdom.content.terms import ENEMY
from khgame.games.kingdom.entries import Moved
from khgame.games.kingdom.pieces import Force
from khgame.games.kingdom.rules import bonuses, hands
from khgame.games.kingdom.rules.arrival_preview import arrival_preview
from khgame.games.kingdom.rules.battle import DEPLOY
from khgame.games.kingdom.rules.exposure import exposure_lines
from khgame.games.kingdom.rules.forage import crossing_preview, depart
from khgame.games.kingdom.rules.gather import Gather, best
from khgame.games.kingdom.rules.holding import settle
from khgame.games.kingdom.rules.losses import Attrition
from khgame.games.kingdom.rules.march import Advance, neutral_warning
from khgame.games.kingdom.rules.movement import arrive, errand_goals
from khgame.games.kingdom.rules.preview import Preview, trial_copy
from khgame.games.kingdom.rules.stacks import (
    closed_to,
    has_units,
    is_anchored,
    is_friendly_ground,
    is_opposed,
    led_stacks,
    part_of,
    pieces,
    powers_in,
    room_inside,
    take,
)
from khgame.games.kingdom.rules.steps import Question
from khgame.games.kingdom.state import KingdomState, March
from khgame.games.kingdom.words import force_text


def _is_blockaded(state: KingdomState, side: str, port: str) -> bool:
    siege = state.sieges.get(port)
    return siege is not None and siege.blockade and siege.besieger != side


def seaworthy(state: KingdomState, side: str, port: str, stack: Force, by_event: bool) -> Force:
    """The pieces in a stack that may sail from its port. Those of Muslim faith need a friendly one."""
    content, friendly = state.content, is_friendly_ground(state, side, port)
    rules = content.hooks["forbids_sailing"]
    if friendly and not rules:
        return bonuses.able_to_go(state, stack)
    present, allowed = powers_in(state, stack), []
    for power in present:
        may = friendly or content.powers[power].faith != "muslim"
        for rule in rules:
            may = may and not rule.forbids_sailing(side, power, by_event)
        if may:
            allowed.append(power)
    force = stack if len(allowed) == len(present) else part_of(state, stack, *allowed)
    return bonuses.able_to_go(state, force)


def departures(state: KingdomState, side: str, by_event: bool = False) -> dict[str, tuple[bool, Force]]:
    """Each port from which a leader could sail, with whether he is inside, and who could go."""
    found: dict[str, tuple[bool, Force]] = {}
    if state.bonuses and bonuses.forbidden(state, side, "sailing"):
        return found
    spaces = state.content.board.spaces
    for port, inside, stack in led_stacks(state, side):
        if not spaces[port].port or port in state.dormant or _is_blockaded(state, side, port):
            continue
        force = seaworthy(state, side, port, stack, by_event)
        if force.leaders and (len(stack.leaders) > 1 or not is_anchored(state, side, port)):
            found[port] = inside, force
    return found


def departure_caption(state: KingdomState, side: str, port: str, by_event: bool = False) -> Caption:
    _, force = departures(state, side, by_event)[port]
    return Caption(f"Sail from {state.content.place(port)}", (force_text(state.content, force),), port)


def sail(
    state: KingdomState, side: str, port: str, berths: int, by_event: bool = False, friendly: bool = False
) -> None:
    inside, force = departures(state, side, by_event)[port]
    leaders = force.leaders
    if leaders == pieces(state, side, port, inside).leaders and is_anchored(state, side, port):
        leaders = leaders[:-1]
    state.push(Embark(side, port, force, Force(leaders, best(force.units, berths)), inside, berths, friendly))


@frozen
class Embark(Gather):
    tag = "embark"
    topic = "Marching"
    inside: bool
    berths: int
    friendly: bool = False

    def capacity(self, state: KingdomState, leaders: tuple[str, ...]) -> int:
        return self.berths

    def may_lead(self, state: KingdomState, leaders: tuple[str, ...]) -> bool:
        everyone = leaders == pieces(state, self.seat, self.space, self.inside).leaders
        return bool(leaders) and not (everyone and is_anchored(state, self.seat, self.space))

    def finish(self, state: KingdomState) -> None:
        state.push(Land(self.seat, self.space, self.chosen, self.inside, self.friendly))

    def prompt(self, state: KingdomState) -> str:
        return f"Who sails from {state.content.place(self.space)}?"

    def go_caption(self, state: KingdomState) -> Caption:
        return Caption("Sail with these", exposure_lines(state, self.seat, self.space, self.chosen))


@frozen
class Land(Question):
    """ "land" puts the force outside the walls, to fight if need be; "reinforce" slips it into a held port."""

    tag = "land"
    topic = "Marching"
    origin: str
    force: Force
    inside: bool
    #: Only a friendly port will do.
    friendly: bool = False

    def options(self, state: KingdomState) -> Sequence[str]:
        content, side, force = state.content, self.seat, self.force
        coasting = self.friendly or any(content.powers[power].faith == "muslim" for power in powers_in(state, force))
        fights = bool(force.units) and not coasting and not bonuses.forbidden(state, side, "attacking")
        closed, options = closed_to(state, force), []
        for port in content.board.ports:
            space = content.board.spaces[port]
            if port == self.origin or port in closed or (space.box and space.only != side):
                continue
            if port in state.sieges and _is_blockaded(state, side, port):
                continue
            if fights or not (
                is_opposed(state, side, port) or (coasting and not is_friendly_ground(state, side, port))
            ):
                options.append("land:" + port)
            held = state.holder.get(port) == side and has_units(state, ENEMY[side], port)
            if held and len(force.units) <= room_inside(state, port):
                options.append("reinforce:" + port)
        return self._toward_errand(state, options) or options

    def _toward_errand(self, state: KingdomState, options: list[str]) -> list[str]:
        """The landings nearer to where a special rule sends the side's next leader, if one does."""
        goals, distance = errand_goals(state, self.seat), state.content.distance

        def away(port: str) -> int:
            return min(distance[port][goal] for goal in goals)

        return [option for option in options if away(argument(option)) < away(self.origin)] if goals else []

    def answer(self, state: KingdomState, choice: str) -> None:
        hands.reveal(state)
        if verb(choice) == "land":
            state.push(Advance(self.seat))
        self._sail(state, choice)

    def _sail(self, state: KingdomState, choice: str) -> None:
        action, port = verb(choice), argument(choice)
        side, force = self.seat, self.force
        take(state, side, self.origin, force, self.inside)
        state.record(Moved(side, "sailed", force, port, self.origin))
        state.march = march = March(side, force.leaders[0], force, port, 0, came_from=self.origin)
        march.by_sea = march.halted = True
        if action == "land":
            arrive(state, march, self.origin)
            return
        march.inside = True
        state.push(DEPLOY)
        settle(state, self.origin)
        depart(state, march, self.origin)

    def prompt(self, state: KingdomState) -> str:
        return f"Sail from {state.content.place(self.origin)} to which port?"

    def details(self, state: KingdomState) -> tuple[str, ...]:
        return (force_text(state.content, self.force),)

    def caption(self, state: KingdomState, option: str) -> Caption:
        action, port = verb(option), argument(option)
        side, name = self.seat, state.content.place(port)
        trial, warning = trial_copy(state), neutral_warning(state, side, port)
        self._sail(trial, option)
        if action == "reinforce":
            rolls = [step for step in trial.stack if isinstance(step, Attrition)]
            return crossing_preview(trial, rolls).caption(f"Into the walls of {name}", port)
        preview = arrival_preview(trial)
        return (preview + Preview(unsafe=bool(warning))).caption(f"Land at {name}", port, warning)

    def place(self, state: KingdomState) -> str:
        return self.origin
