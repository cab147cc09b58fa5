"""Demobilization: who goes home at the end of a year, and what winter costs those who do not."""

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption
from khgame.games.kingdom.content.terms import ENEMY
from khgame.games.kingdom.entries import Moved
from khgame.games.kingdom.pieces import NOBODY, Force, tally
from khgame.games.kingdom.rules import bonuses
from khgame.games.kingdom.rules.gather import Gather, best
from khgame.games.kingdom.rules.holding import settle
from khgame.games.kingdom.rules.losses import Attrition, Settle
from khgame.games.kingdom.rules.stacks import (
    command,
    is_anchored,
    is_friendly,
    part_of,
    pieces,
    powers_in,
    stacks,
    take,
    to_pool,
)
from khgame.games.kingdom.rules.steps import Automatic
from khgame.games.kingdom.state import KingdomState
from khgame.games.kingdom.words import force_text


def send_home(state: KingdomState, side: str, space: str, inside: bool, force: Force) -> None:
    if force.units or force.leaders:
        take(state, side, space, force, inside)
        to_pool(state, force)
        state.record(Moved(side, "pooled", force, space))


def is_captured_city(state: KingdomState, space: str) -> bool:
    """A city that is in other hands than its starting owner's."""
    content = state.content
    return space not in content.castles and state.owner[space] != state.claims.get(space, content.first_owner[space])


def _fixed_part(state: KingdomState, space: str, stack: Force) -> Force:
    """The pieces here that stay whatever their owner wishes."""
    if space in state.sieges or space in state.dormant:
        return stack
    powers, divided = state.content.powers, state.divided
    present = tally(stack.units).powers
    if not divided and present.isdisjoint(state.content.overwintering):
        return NOBODY
    staying = [each for each in present if each in divided or not powers[each].demobilizes]
    return Force(part_of(state, stack, *divided).leaders, part_of(state, stack, *staying).units)


def _expelled(state: KingdomState, space: str, stack: Force) -> Force:
    rules = state.content.hooks["expels"]
    powers = [power for power in powers_in(state, stack) if any(rule.expels(state, space, power) for rule in rules)]
    return part_of(state, stack, *powers)


@frozen
class Demobilization(Automatic):
    tag = "demobilization"

    def run(self, state: KingdomState) -> None:
        state.phase = "winter"
        sides = state.first, ENEMY[state.first]
        breaking = [Demobilize(side, space, inside) for side in sides for space, inside, _ in stacks(state, side)]
        state.push(*breaking, HardWinter())


@frozen
class Demobilize(Automatic):
    """One stack. The map is settled only afterwards, so that the order of the stacks does not matter."""

    tag = "demobilize"
    side: str
    space: str
    inside: bool

    def run(self, state: KingdomState) -> None:
        side, space, content = self.side, self.space, state.content
        if content.hooks["expels"]:
            send_home(state, side, space, self.inside, _expelled(state, space, pieces(state, side, space, self.inside)))
        stack = pieces(state, side, space, self.inside)
        fixed = _fixed_part(state, space, stack)
        free = stack if fixed is NOBODY else stack.minus(fixed)
        if not (free.units or free.leaders):
            return
        friendly = is_friendly(state, side, space)
        quarters = content.house.units_in_city if friendly and is_captured_city(state, space) else 0
        wintering = state.bonuses and bonuses.leaders_who_are(state, "wintering")
        campaign = wintering and not set(wintering).isdisjoint(free.leaders)
        if campaign:
            quarters = max(quarters, command(state, free.leaders))
        units = best(free.units, quarters) if quarters else ()
        shelter, choice = friendly or fixed.units or units, quarters or free.leaders
        if not (shelter and choice):
            send_home(state, side, space, self.inside, free)
            return
        # Unless he is needed here, a leader is better off in the pool, to muster with an army.
        staying = []
        for each in free.leaders:
            if not content.powers[content.leaders[each].power].demobilizes:
                staying.append(each)
        if campaign or (not staying and (fixed.units or is_anchored(state, side, space))):
            staying = list(free.leaders if campaign else free.leaders[-1:])
        state.stack.append(Quarter(side, space, free, Force(tuple(staying), units), self.inside, quarters))


@frozen
class Quarter(Gather):
    tag = "quarter"
    topic = "A year"
    inside: bool
    quarters: int

    def capacity(self, state: KingdomState, leaders: tuple[str, ...]) -> int:
        return self.quarters

    def may_lead(self, state: KingdomState, leaders: tuple[str, ...]) -> bool:
        return bool(leaders) or not is_anchored(state, self.seat, self.space)

    def finish(self, state: KingdomState) -> None:
        side, space = self.seat, self.space
        send_home(state, side, space, self.inside, self.available.minus(self.chosen))
        if not is_friendly(state, side, space) and not pieces(state, side, space, self.inside).units:
            send_home(state, side, space, self.inside, Force(self.chosen.leaders))

    def prompt(self, state: KingdomState) -> str:
        return f"Who winters at {state.content.place(self.space)}? The rest go to the force pool."

    def go_caption(self, state: KingdomState) -> Caption:
        fixed = pieces(state, self.seat, self.space, self.inside).minus(self.available)
        lines = (f"Staying in any case: {force_text(state.content, fixed)}",) if fixed else ()
        home = "Send the rest home" if fixed else "Send them all home"
        return Caption("Keep these here" if self.chosen else home, lines)


@frozen
class HardWinter(Automatic):
    """Each force that stays outside a friendly stronghold's space rolls attrition on its unit count."""

    tag = "hard-winter"

    def run(self, state: KingdomState) -> None:
        sides, spaces = (state.first, ENEMY[state.first]), state.content.board.spaces
        for space in sorted({*state.inside, *state.sieges, *state.shared}):
            settle(state, space)
        steps: list[Automatic] = []
        for side in sides:
            for space, _, force in stacks(state, side):
                sheltered = is_friendly(state, side, space) or spaces[space].box or space in state.shared
                if force.units and not sheltered:
                    steps += (
                        Attrition(side, space, "outside", (("units", len(force.units)),), "winter"),
                        Settle(space),
                    )
        state.push(*steps)
