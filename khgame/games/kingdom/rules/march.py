"""The decisions of a march: where next, whom to pick up or drop, and when to stop."""

from collections.abc import Sequence

from khgame.engine.frozen import frozen
from khgame.engine.log import itemise
from khgame.engine.steps import Caption, Refusal, argument
from khgame.engine.wording import plural
from khgame.games.kingdom.content.terms import ENEMY
from khgame.games.kingdom.entries import Moved
from khgame.games.kingdom.pieces import NOBODY, Force, tally
from khgame.games.kingdom.rules import bonuses
from khgame.games.kingdom.rules.arrival_preview import arrival_preview
from khgame.games.kingdom.rules.battle import DEPLOY, engage
from khgame.games.kingdom.rules.battle_preview import after_march, battle_preview
from khgame.games.kingdom.rules.combat import battle_for, may_attack, may_call
from khgame.games.kingdom.rules.exposure import exposure_lines
from khgame.games.kingdom.rules.forage import forage, forage_preview
from khgame.games.kingdom.rules.gather import Gather
from khgame.games.kingdom.rules.holding import settle, take_province
from khgame.games.kingdom.rules.movement import (
    enter,
    errand_goals,
    is_bound,
    movement_left,
    next_spaces,
    why_not_enter,
)
from khgame.games.kingdom.rules.preview import Preview, told, trial_copy
from khgame.games.kingdom.rules.resistance import (
    call_for_surrender,
    resistance,
    resistance_parts,
    surrender_modifiers,
    surrender_odds,
)
from khgame.games.kingdom.rules.siege import (
    Blockade,
    blockade_preview,
    lay_siege,
    may_besiege,
    units_to_besiege,
)
from khgame.games.kingdom.rules.stacks import command, has_units, is_anchored, neutral_at, outside, pieces, put, take
from khgame.games.kingdom.rules.steps import Automatic, Question
from khgame.games.kingdom.state import KingdomState, March
from khgame.games.kingdom.words import force_text, percent


def at_disposal(state: KingdomState, leader: str, stack: Force, space: str) -> Force:
    """The pieces in a stack that may march under `leader`.

    He cannot take a senior or a sick man, nor anyone who stands with a leader who has already marched.
    """
    if not (stack.units or stack.leaders) or space in state.dormant:
        return NOBODY
    if state.marched and not set(state.marched).isdisjoint(stack.leaders):
        return NOBODY
    if not stack.leaders or (stack.leaders[0] == leader and not state.bonuses):
        return stack
    rank, ill = state.content.rank, bonuses.leaders_who_are(state, "ill")
    juniors = tuple([each for each in stack.leaders if rank[each] >= rank[leader] and each not in ill])
    return stack if len(juniors) == len(stack.leaders) else Force(juniors, stack.units)


def _has_others(state: KingdomState, march: March) -> bool:
    """Whether the leader has anybody to drop off or pick up."""
    if march.force.units or len(march.force.leaders) > 1:
        return True
    return bool(at_disposal(state, march.leader, pieces(state, march.side, march.space, march.inside), march.space))


def neutral_warning(state: KingdomState, side: str, space: str) -> str | None:
    power = neutral_at(state, space)
    if power is None:
        return None
    return f"This attacks a neutral, {state.content.powers[power].name}, who will join the {ENEMY[side].title()} side."


@frozen
class Advance(Question):
    """Asked again after each thing that the force does. Once a battle has ended the march, it lapses."""

    tag = "march"
    topic = "Marching"

    def options(self, state: KingdomState) -> Sequence[str]:
        march = state.march
        if march is None:
            return ()
        space, enemy = march.space, ENEMY[march.side]
        spaces, bound = next_spaces(state, march)
        options = []
        for to in spaces:
            options.append("march:" + to)
        if march.inside:
            if may_attack(state, march) and has_units(state, enemy, space):
                options.append("attack")
        elif state.holder.get(space) == enemy and space not in state.sieges and may_attack(state, march):
            if may_call(state, march):
                options.append("summon")
            if may_besiege(state, march) and not bound:
                options.append("besiege")
        if not march.regrouped and (spaces or movement_left(state, march)) and _has_others(state, march):
            options.append("regroup")
        if not bound:
            options.append("stop")
        return options

    def answer(self, state: KingdomState, choice: str) -> None:
        march, (action, _, to) = state.marching, choice.partition(":")
        if action == "march":
            state.stack.append(self)
            enter(state, march, to)
        elif choice == "stop":
            end_march(state, march)
        elif choice == "besiege":
            lay_siege(state, march.side, march.space)
            state.push(Blockade(march.space))
            end_march(state, march)
        else:
            state.stack.append(self)
            if choice == "summon":
                call_for_surrender(state, march)
            elif choice == "attack":
                engage(state)
            else:
                stack = pieces(state, march.side, march.space, march.inside)
                available = march.force.plus(at_disposal(state, march.leader, stack, march.space), state.content.rank)
                state.push(Regroup(march.side, march.space, available, march.force))

    def prompt(self, state: KingdomState) -> str:
        march, content = state.marching, state.content
        left = movement_left(state, march)
        asked = f"{left} MP left. Where to?" if left else "What now?"
        return f"{content.leaders[march.leader].name} at {content.place(march.space)}. {asked}"

    def details(self, state: KingdomState) -> tuple[str, ...]:
        return (force_text(state.content, state.marching.force),)

    def place(self, state: KingdomState) -> str:
        return state.marching.space

    def caption(self, state: KingdomState, option: str) -> Caption:
        march = state.marching
        space = march.space
        if option == "stop":
            return forage_preview(state, march, "stop").caption("Stop here")
        if option == "regroup":
            return Caption("Pick up or drop off")
        if option == "attack":
            sally = after_march(state, march, battle_for(march), outside(state, ENEMY[march.side], space))
            return battle_preview(state, march.side, sally, self.tag).caption("Attack", space)
        if option not in ("summon", "besiege"):
            return _step_caption(state, march, argument(option))
        parts = resistance_parts(state, space)
        factor = told(f"Resistance {resistance(state, space)}" + f" = {itemise(parts)[1:]}" * (len(parts) > 1))
        if option == "summon":
            return _summons_caption(state, march, factor)
        blockade = blockade_preview(state, march.side, space, march)
        return (factor + blockade + forage_preview(state, march, "stop")).caption("Lay siege", space)

    def refusals(self, state: KingdomState) -> Sequence[Refusal]:
        march, content = state.marching, state.content
        space, offered, refused = march.space, self.options(state), []
        if movement_left(state, march):
            refused = [
                Refusal(content.place(to), why_not_enter(state, march, to), to)
                for to in content.board.neighbours[space]
                if "march:" + to not in offered
            ]
        if state.holder.get(space) == ENEMY[march.side] and space not in state.sieges and may_attack(state, march):
            if "summon" not in offered:
                refused.append(Refusal("Call for surrender", "It has already refused this army", space))
            if not may_besiege(state, march):
                needed = plural(units_to_besiege(state, space), "unit")
                refused.append(Refusal("Lay siege", f"It takes {needed}", space))
            elif "besiege" not in offered:
                refused.append(Refusal("Lay siege", "A leader must first go to a city that has none", space))
        if "stop" not in offered:
            refused.append(Refusal("Stop here", "A leader must first go to a city that has none"))
        return refused


def _summons_caption(state: KingdomState, march: March, factor: Preview) -> Caption:
    odds, modifiers = surrender_odds(state, march, "summon"), surrender_modifiers(state, march)
    success, penalty = odds.chances["success"], state.content.charts.surrender.failed_call
    preview = factor + told(
        f"Your roll: {itemise(modifiers)}" * bool(modifiers),
        f"A refusal gives {penalty:+} to later calls on this march, and here this year"
        * (bool(penalty) and success < 1),
    )
    return (preview + Preview((), (odds,), not success)).caption(f"Call for surrender: {percent(success)}", march.space)


def _step_caption(state: KingdomState, march: March, to: str) -> Caption:
    trial = trial_copy(state)
    enter(trial, trial.marching, to)
    cost, warning = trial.marching.spent - march.spent, neutral_warning(state, march.side, to)
    label = state.content.place(to) + (f" ({cost} MP)" if cost > 1 else "")
    return (arrival_preview(trial) + Preview(unsafe=bool(warning))).caption(label, to, warning)


def end_march(state: KingdomState, march: March) -> None:
    state.push(DEPLOY, Halt(march.side, march.space))
    forage(state, march)


@frozen
class Halt(Automatic):
    """A capital with no stronghold is taken by an army that ends its march there unopposed."""

    tag = "halt"
    side: str
    space: str

    def run(self, state: KingdomState) -> None:
        side, space, board = self.side, self.space, state.content.board
        settle(state, space)
        if space in board.capital_of and space not in state.owner and not board.spaces[space].box:
            army, power = outside(state, side, space), state.control.get(board.capital_of[space])
            if army.leaders and army.units and (power is None or state.alignment[power] == ENEMY[side]):
                take_province(state, side, space, army)


@frozen
class Column(Gather):
    """Picking the pieces that march under one leader."""

    topic = "Marching"

    def capacity(self, state: KingdomState, leaders: tuple[str, ...]) -> int:
        return command(state, leaders)

    def may_lead(self, state: KingdomState, leaders: tuple[str, ...]) -> bool:
        if not leaders or leaders[0] != self.available.leaders[0]:
            return False
        if len(leaders) == 1 or not state.content.hooks["errand"]:
            return True
        if not errand_goals(state, self.seat) or not is_anchored(state, self.seat, self.space):
            return True
        # With nobody left to hold this city, he would be excused his errand.
        present = pieces(state, self.seat, self.space, self.is_inside(state)).leaders
        return len(leaders) < len(present) + (len(state.march.force.leaders) if state.march else 0)

    def is_inside(self, state: KingdomState) -> bool:
        return state.marching.inside

    def may_go(self, state: KingdomState) -> bool:
        """A leader may not shirk an errand by leaving behind the units that he needs to get there."""
        leaders, units = self.chosen.leaders, self.available.units
        if self.chosen.units or not units or not errand_goals(state, self.seat) or not command(state, leaders):
            return True
        where = self.space, self.is_inside(state)
        escorted = Force(leaders, units[:1])
        return is_bound(state, self.seat, self.chosen, *where) or not is_bound(state, self.seat, escorted, *where)

    def go_caption(self, state: KingdomState) -> Caption:
        units, content = self.chosen.units, state.content
        movement = tally(units).movement if units else content.house.leader_movement
        movement += bonuses.amount(state, self.seat, "movement")
        notes = [f"Movement {movement}" + (": all cavalry" if tally(units).mounted else "")]
        return Caption("March with these", (*notes, *exposure_lines(state, self.seat, self.space, self.chosen)))


@frozen
class Regroup(Column):
    tag = "regroup"

    def finish(self, state: KingdomState) -> None:
        march = state.marching
        march.regrouped = True
        if self.chosen != march.force:
            put(state, march.side, march.space, march.force, march.inside)
            take(state, march.side, march.space, self.chosen, march.inside)
            march.dropped += tuple(leader for leader in march.force.leaders if leader not in self.chosen.leaders)
            march.force = self.chosen
            state.record(Moved(march.side, "regrouped", self.chosen, march.space))

    def prompt(self, state: KingdomState) -> str:
        return f"Who goes on from {state.content.place(self.space)}?"
