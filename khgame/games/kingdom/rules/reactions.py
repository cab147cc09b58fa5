"""What the other side may do when a force enters a space: intercept, avoid, shadow, withdraw or stand."""

from collections.abc import Sequence

from khgame.engine.frozen import frozen
from khgame.engine.log import Modifiers, total
from khgame.engine.steps import Caption, Refusal, argument, verb
from khgame.games.kingdom.content.terms import ENEMY
from khgame.games.kingdom.entries import Rolled
from khgame.games.kingdom.pieces import Force
from khgame.games.kingdom.rules.avoiding import (
    avoid_modifiers,
    may_shadow,
    ways_to_avoid,
    why_no_avoiding,
    why_not_avoid_to,
)
from khgame.games.kingdom.rules.battle import DEPLOY, engage
from khgame.games.kingdom.rules.combat import joined_by
from khgame.games.kingdom.rules.exposure import exposure_lines
from khgame.games.kingdom.rules.forage import forage
from khgame.games.kingdom.rules.gather import Gather
from khgame.games.kingdom.rules.holding import move, settle
from khgame.games.kingdom.rules.interception import (
    intercept_modifiers,
    interception_chance,
    interceptors,
    may_intercept_under,
    usual_interceptors,
)
from khgame.games.kingdom.rules.preview import told
from khgame.games.kingdom.rules.reaction_previews import (
    avoiding_caption,
    interception_preview,
    stand_caption,
    withdrawal_caption,
)
from khgame.games.kingdom.rules.retreat import may_shelter, withdraw
from khgame.games.kingdom.rules.stacks import (
    battle_rating,
    command,
    outside,
)
from khgame.games.kingdom.rules.steps import Automatic, Question
from khgame.games.kingdom.state import KingdomState, March
from khgame.games.kingdom.words import force_text

TOPIC = "Interception, avoiding battle and shadowing"


def _test(state: KingdomState, side: str, what: str, space: str, force: Force, modifiers: Modifiers) -> bool:
    die, rating = state.roll(), battle_rating(state, force)
    passed = die + total(modifiers) <= rating
    state.record(Rolled(side, what, "succeeds" if passed else "fails", (die,), modifiers, space, at_most=rating))
    return passed


@frozen
class Arrive(Automatic):
    """The marching force has entered a space."""

    tag = "arrive"

    def run(self, state: KingdomState) -> None:
        march = state.marching
        if state.delayed is not None and state.delayed.space == march.space:
            state.delayed = joined_by(state.delayed, march)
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
        chosen = usual_interceptors(state, state.marching, origin, army)
        state.push(Interceptors(self.seat, origin, army, chosen, inside, self.tried))

    def prompt(self, state: KingdomState) -> str:
        march, content = state.marching, state.content
        return f"{content.leaders[march.leader].name} enters {content.place(march.space)}. Intercept?"

    def caption(self, state: KingdomState, option: str) -> Caption:
        if option == "decline":
            return Caption("Do not intercept")
        origin, _, army = self._armies(state)[option]
        force = usual_interceptors(state, state.marching, origin, army)
        label = f"Intercept with {state.content.leaders[force.leaders[0]].name} from {state.content.place(origin)}"
        odds, preview = interception_preview(state, force, self.tag, army)
        return (preview + told(*exposure_lines(state, self.seat, origin, force))).caption(f"{label}: {odds}", origin)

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
        return may_intercept_under(state, self.seat, self.space, leaders)

    def may_go(self, state: KingdomState) -> bool:
        return bool(self.chosen.units)

    def finish(self, state: KingdomState) -> None:
        march = state.marching
        modifiers = intercept_modifiers(state, march, self.chosen)
        if _test(state, self.seat, "Interception", march.space, self.chosen, modifiers):
            repicked = self.chosen != usual_interceptors(state, march, self.space, self.available)
            # Pushed first, so that whatever the move sets off is settled before the battle.
            state.push(Defend(self.seat, already_there=outside(state, self.seat, march.space)))
            move(state, self.seat, "intercepted", self.chosen, self.space, march.space, self.inside, repicked)
        else:
            state.push(Intercept(self.seat, (*self.tried, self.space)))

    def prompt(self, state: KingdomState) -> str:
        return f"Who intercepts from {state.content.place(self.space)}?"

    def go_caption(self, state: KingdomState) -> Caption:
        odds, preview = interception_preview(state, self.chosen, self.tag)
        preview += told(*exposure_lines(state, self.seat, self.space, self.chosen))
        return preview.caption(f"Roll to intercept: {odds}", self.space)

    def suggest(self, state: KingdomState, options: Sequence[str]) -> str | None:
        hopeless = "go" in options and not interception_chance(state, state.marching, self.chosen)
        return None if hopeless else super().suggest(state, options)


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
        if ways := ways_to_avoid(state, march, force):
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
        if self.already_there is not None:
            return f"Does the force that was already at {content.place(march.space)} fight beside the interceptors?"
        return f"{content.leaders[march.leader].name} attacks at {content.place(march.space)}. What do you do?"

    def caption(self, state: KingdomState, option: str) -> Caption:
        if option == "withdraw":
            return withdrawal_caption(state)
        intercepted = self.already_there is not None
        if option == "stand":
            return stand_caption(state, intercepted)
        return avoiding_caption(state, self.force(state), argument(option), verb(option) == "shadow", intercepted)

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
