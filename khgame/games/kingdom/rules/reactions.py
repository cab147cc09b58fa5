"""What the other side may do when a force enters a space: intercept, avoid, shadow, withdraw or stand."""

from collections.abc import Sequence

from attrs import evolve, frozen

from khgame.engine.log import Modifiers, itemise, total
from khgame.engine.steps import Caption, Refusal, argument, verb
from khgame.engine.wording import plural
from khgame.games.kingdom.content.terms import ENEMY
from khgame.games.kingdom.entries import Rolled
from khgame.games.kingdom.pieces import Force, tally
from khgame.games.kingdom.rules import bonuses
from khgame.games.kingdom.rules.battle import DEPLOY, battle_for, engage, odds_lines
from khgame.games.kingdom.rules.chances import chance
from khgame.games.kingdom.rules.forage import forage
from khgame.games.kingdom.rules.gather import Gather, best, cavalry
from khgame.games.kingdom.rules.holding import move, settle
from khgame.games.kingdom.rules.resistance import resistance, surrender_chance
from khgame.games.kingdom.rules.retreat import is_barred, is_enemy_stronghold, may_shelter, withdraw
from khgame.games.kingdom.rules.stacks import (
    battle_rating,
    closed_to,
    command,
    is_anchored,
    is_friendly,
    outside,
    part_of,
    pieces,
    powers_in,
    put,
    room_inside,
    take,
)
from khgame.games.kingdom.rules.steps import Automatic, Question
from khgame.games.kingdom.state import KingdomState, March
from khgame.games.kingdom.words import force_text, percent

TOPIC = "Interception, avoiding battle and shadowing"


def _test(state: KingdomState, side: str, what: str, space: str, force: Force, modifiers: Modifiers) -> bool:
    die, rating = state.roll(), battle_rating(state, force)
    passed = die + total(modifiers) <= rating
    state.record(Rolled(side, what, "succeeds" if passed else "fails", (die,), modifiers, space, at_most=rating))
    return passed


def _chance_lines(state: KingdomState, force: Force, modifiers: Modifiers) -> tuple[str, tuple[str, ...]]:
    rating = battle_rating(state, force)
    needs = f"Needs {rating} or less" + (f", at {itemise(modifiers)}" if modifiers else "")
    return percent(chance(rating, modifiers)), (needs,)


@frozen
class Arrive(Automatic):
    """The marching force has entered a space."""

    tag = "arrive"

    def run(self, state: KingdomState) -> None:
        march = state.marching
        if state.delayed is not None and state.delayed.space == march.space:
            if state.delayed.sally:
                # With an army from outside it becomes a relief, which has a way back.
                state.delayed = evolve(state.delayed, sally=False, came_from=march.came_from)
            state.push(DEPLOY)
            forage(state, march)
        elif interceptors(state, march):
            state.push(Intercept(ENEMY[march.side]))
        else:
            meet(state, march)


ARRIVE = Arrive()


def meet(state: KingdomState, march: March) -> None:
    enemy = ENEMY[march.side]
    if march.space in state.forces[enemy]:
        state.push(Defend(enemy))
    else:
        settle(state, march.space)


def interceptors(state: KingdomState, march: March, tried: tuple[str, ...] = ()) -> list[tuple[str, bool, Force]]:
    """The armies that could intercept the march where it stands, as (space, inside, pieces able to go)."""
    side, space, found = ENEMY[march.side], march.space, []
    forces, inside = state.forces[side], state.inside
    for origin, link in state.content.board.neighbours[space].items():
        if link != "road" or origin in tried or (origin not in forces and origin not in inside):
            continue
        within = origin not in forces
        army = pieces(state, side, origin, within)
        if not army.leaders or not army.units or (within and origin in state.sieges):
            continue
        if state.delayed is None or state.delayed.space != origin:
            army = _able_to_enter(state, army, space)
            if army.units and any(_may_intercept_under(state, side, origin, (each,)) for each in army.leaders):
                found.append((origin, within, army))
    if not found or march.by_sea:
        return []
    if is_enemy_stronghold(state, side, space) or state.content.board.spaces[space].box:
        return []
    forbidden = bonuses.forbidden(state, side, "intercepting") or bonuses.forbidden(state, side, "attacking")
    return [] if forbidden else [each for each in found if _could_succeed(state, march, each[2])]


def _could_succeed(state: KingdomState, march: March, army: Force) -> bool:
    """With the best of the army's leaders, and its cavalry alone if it has any."""
    rating = max(state.content.leaders[leader].battle for leader in army.leaders)
    return chance(rating, intercept_modifiers(state, march, Force(units=cavalry(army.units) or army.units))) > 0


def _able_to_enter(state: KingdomState, army: Force, space: str) -> Force:
    if state.bans:
        banned = [power for ban in state.bans if space in ban.spaces for power in ban.powers]
        army = part_of(state, army, *powers_in(state, army).difference(banned))
    return bonuses.able_to_go(state, army)


def _may_intercept_under(state: KingdomState, side: str, origin: str, leaders: tuple[str, ...]) -> bool:
    if not command(state, leaders):
        return False
    present = pieces(state, side, origin, origin not in state.forces[side]).leaders
    return len(leaders) < len(present) or not is_anchored(state, side, origin)


def intercept_modifiers(state: KingdomState, march: March, force: Force) -> Modifiers:
    chart, side, found = state.content.charts.interception, ENEMY[march.side], []
    if is_friendly(state, side, march.space) and not outside(state, march.side, march.space).units:
        found.append(("into a friendly stronghold", chart.friendly_stronghold))
    if tally(march.force.units).mounted:
        found.append(("against cavalry", chart.against_cavalry))
    if tally(force.units).mounted:
        found.append(("with cavalry", chart.with_cavalry))
    return (*found, *bonuses.modifiers(state, side, "intercept"))


def intercepting_force(state: KingdomState, side: str, origin: str, army: Force) -> Force:
    """As much of `army` as can intercept."""
    leaders = army.leaders
    while not _may_intercept_under(state, side, origin, leaders):
        leaders = leaders[:-1]
    return Force(leaders, best(army.units, command(state, leaders)))


def _interception_caption(state: KingdomState, label: str, force: Force, origin: str) -> Caption:
    march = state.marching
    side = ENEMY[march.side]
    odds, lines = _chance_lines(state, force, intercept_modifiers(state, march, force))
    if march.force.units:
        defenders = outside(state, side, march.space).plus(force, state.content.rank)
        lines += odds_lines(state, side, battle_for(march, intercepted=True), march.force, defenders)
    return Caption(f"{label}: {odds}", lines, origin)


@frozen
class Intercept(Question):
    """Each army next to the space entered may try once."""

    tag = "intercept"
    topic = TOPIC
    tried: tuple[str, ...] = ()

    def _armies(self, state: KingdomState) -> dict[str, tuple[str, bool, Force]]:
        armies = interceptors(state, state.marching, self.tried)
        return {"intercept:" + army[2].leaders[0]: army for army in armies}

    def options(self, state: KingdomState) -> Sequence[str]:
        return (*self._armies(state), "decline")

    def answer(self, state: KingdomState, choice: str) -> None:
        if choice == "decline":
            meet(state, state.marching)
            return
        origin, inside, army = self._armies(state)[choice]
        chosen = intercepting_force(state, self.seat, origin, army)
        state.push(Interceptors(self.seat, origin, army, chosen, inside, self.tried))

    def prompt(self, state: KingdomState) -> str:
        march, content = state.marching, state.content
        return f"{content.leaders[march.leader].name} enters {content.place(march.space)}. Intercept?"

    def caption(self, state: KingdomState, option: str) -> Caption:
        if option == "decline":
            return Caption("Do not intercept")
        origin, _, army = self._armies(state)[option]
        force = intercepting_force(state, self.seat, origin, army)
        label = f"Intercept with {state.content.leaders[force.leaders[0]].name} from {state.content.place(origin)}"
        return _interception_caption(state, label, force, origin)

    def details(self, state: KingdomState) -> tuple[str, ...]:
        return (force_text(state.content, state.marching.force),)

    def place(self, state: KingdomState) -> str:
        return state.marching.space


@frozen
class Interceptors(Gather):
    tag = "interceptors"
    topic = TOPIC
    inside: bool
    tried: tuple[str, ...]

    def capacity(self, state: KingdomState, leaders: tuple[str, ...]) -> int:
        return command(state, leaders)

    def may_lead(self, state: KingdomState, leaders: tuple[str, ...]) -> bool:
        return _may_intercept_under(state, self.seat, self.space, leaders)

    def may_go(self, state: KingdomState) -> bool:
        return bool(self.chosen.units)

    def finish(self, state: KingdomState) -> None:
        march = state.marching
        modifiers = intercept_modifiers(state, march, self.chosen)
        if _test(state, self.seat, "Interception", march.space, self.chosen, modifiers):
            # Pushed first, so that whatever the move sets off is settled before the battle.
            state.push(Defend(self.seat, already_there=outside(state, self.seat, march.space)))
            move(state, self.seat, "intercepted", self.chosen, self.space, march.space, self.inside)
        else:
            state.push(Intercept(self.seat, (*self.tried, self.space)))

    def prompt(self, state: KingdomState) -> str:
        return f"Who intercepts from {state.content.place(self.space)}?"

    def go_caption(self, state: KingdomState) -> Caption:
        return _interception_caption(state, "Roll to intercept", self.chosen, self.space)


def avoid_modifiers(state: KingdomState, march: March, force: Force, shadowing: bool) -> Modifiers:
    chart, side, found = state.content.charts.avoidance, ENEMY[march.side], []
    own, other = tally(force.units), tally(march.force.units)
    if own.mounted:
        found.append(("with cavalry", chart.with_cavalry))
    if not march.by_sea and state.holder.get(march.came_from or "") == side:
        found.append(("enemy comes from your stronghold", chart.enemy_from_stronghold))
    if other.mounted and force.units and not own.cavalry:
        found.append(("foot against cavalry", chart.foot_against_cavalry))
    if _is_besieging(state, side, march.space):
        found.append(("besieging", chart.besieging))
    if shadowing and other.cavalry:
        found.append(("shadowing cavalry", chart.shadowing_cavalry))
    return (*found, *bonuses.modifiers(state, side, "avoid"))


def _is_besieging(state: KingdomState, side: str, space: str) -> bool:
    return space in state.sieges and state.sieges[space].besieger == side


def why_no_avoiding(state: KingdomState, march: March, force: Force) -> str | None:
    side = ENEMY[march.side]
    if march.by_sea and _is_besieging(state, side, march.space):
        return "A besieger cannot avoid a landing"
    if force.leaders and is_anchored(state, side, march.space) and march.space not in state.inside:
        return "A leader must stay in this city"
    if not chance(battle_rating(state, force), avoid_modifiers(state, march, force, shadowing=False)):
        return "No roll could succeed"
    return bonuses.forbidden(state, side, "avoiding")


def why_not_avoid_to(state: KingdomState, march: March, force: Force, to: str) -> str | None:
    side = ENEMY[march.side]
    if state.content.board.neighbours[march.space][to] != "road":
        return "Not over a pass or the crossing"
    if to == march.came_from and not march.by_sea:
        return "The enemy came that way"
    if is_barred(state, side, to):
        return "Enemy units or a neutral are there"
    if is_enemy_stronghold(state, side, to):
        return "An enemy stronghold is there"
    return "It is closed to this force" if to in closed_to(state, force) else None


def may_shadow(state: KingdomState, march: March, force: Force) -> bool:
    """A cavalry army under a commander of Muslim faith, once a march."""
    if march.shadows or march.by_sea or not force.leaders or not tally(force.units).mounted:
        return False
    if state.content.leaders[force.leaders[0]].faith != "muslim":
        return False
    return chance(battle_rating(state, force), avoid_modifiers(state, march, force, shadowing=True)) > 0


def _shelter_lines(state: KingdomState, side: str, force: Force) -> tuple[str, ...]:
    sheltered, space = state.clone(), state.marching.space
    if space in state.sieges:
        return ()
    going = Force(force.leaders, best(force.units, room_inside(state, space)))
    take(sheltered, side, space, going)
    put(sheltered, side, space, going, inside=True)
    odds = percent(surrender_chance(sheltered, sheltered.marching))
    return (f"Resistance {resistance(sheltered, space)}: {odds} that it surrenders to his call, with all inside",)


@frozen
class Defend(Question):
    """The defender stands, avoids, shadows or withdraws inside. Those left outside are asked `again`."""

    tag = "defend"
    topic = TOPIC
    again: bool = False
    #: After an interception, those who were here before it. They may still avoid, but not withdraw inside.
    already_there: Force | None = None

    def force(self, state: KingdomState) -> Force:
        """Those who could avoid."""
        return outside(state, self.seat, state.marching.space) if self.already_there is None else self.already_there

    def options(self, state: KingdomState) -> Sequence[str]:
        march = state.marching
        force = self.force(state)
        options = ["stand"]
        if not force or not march.force.units or march.inside:
            return options
        if not self.again and self.already_there is None and may_shelter(state, self.seat, march.space):
            options.append("withdraw")
        if not why_no_avoiding(state, march, force):
            roads = state.content.roads[self.seat][march.space]
            ways = [to for to in roads if not why_not_avoid_to(state, march, force, to)]
            options += ["avoid:" + to for to in ways]
            if may_shadow(state, march, force):
                options += ["shadow:" + to for to in ways]
        return options

    def answer(self, state: KingdomState, choice: str) -> None:
        march = state.marching
        side, space = self.seat, march.space
        force = self.force(state)
        action, to = verb(choice), argument(choice)
        if action == "withdraw":
            state.push(Defend(side, again=True))
            withdraw(state, side, space)
            return
        if to:
            what = "Shadowing" if action == "shadow" else "Avoiding battle"
            if _test(state, side, what, space, force, avoid_modifiers(state, march, force, action == "shadow")):
                march.shadows += len(force.units) if action == "shadow" else 0
                move(state, side, "avoided", force, space, to)
                settle(state, to)
                if self.already_there is not None:
                    engage(state, intercepted=True)
                return
        if outside(state, side, space).units:
            engage(state, intercepted=self.already_there is not None, failed_avoid=bool(to))
        else:
            settle(state, space)

    def prompt(self, state: KingdomState) -> str:
        march, content = state.marching, state.content
        return f"{content.leaders[march.leader].name} attacks at {content.place(march.space)}. What do you do?"

    def caption(self, state: KingdomState, option: str) -> Caption:
        march = state.marching
        force = outside(state, self.seat, march.space)
        action, to = verb(option), argument(option)
        if action == "withdraw":
            room = room_inside(state, march.space)
            notes = (f"Room for only {plural(room, 'unit')}",) if room < len(force.units) else ()
            return Caption("Withdraw inside the walls", notes + _shelter_lines(state, self.seat, force), march.space)
        if action == "stand":
            if not force.units:
                return Caption("Stay, without units")
            return Caption("Stand and fight", odds_lines(state, self.seat, battle_for(march), march.force, force))
        odds, lines = _chance_lines(state, force, avoid_modifiers(state, march, force, action == "shadow"))
        if action == "shadow":
            lines += (f"Adds {len(force.units)} to his foraging",)
        label = f"{action.capitalize()}, to {state.content.place(to)}: {odds}"
        return Caption(label, (*lines, "If you fail, you fight at a disadvantage"), to)

    def details(self, state: KingdomState) -> tuple[str, ...]:
        march = state.marching
        yours = force_text(state.content, outside(state, self.seat, march.space))
        return f"He has {force_text(state.content, march.force)}", f"You have {yours}"

    def place(self, state: KingdomState) -> str:
        return state.marching.space

    def refusals(self, state: KingdomState) -> Sequence[Refusal]:
        march = state.marching
        force = self.force(state)
        if reason := why_no_avoiding(state, march, force):
            return [Refusal("Avoid battle", reason)]
        return [
            Refusal(f"Avoid, to {state.content.place(to)}", reason, to)
            for to in state.content.roads[self.seat][march.space]
            if (reason := why_not_avoid_to(state, march, force, to))
        ]
