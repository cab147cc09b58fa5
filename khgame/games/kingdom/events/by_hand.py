"""An effect that is only a text. Its player proposes what it does, and nothing is changed until the other agrees."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Annotated, get_args

from khgame.engine.caching import remember_last
from khgame.engine.errors import IllegalChoice
from khgame.engine.frozen import evolve, frozen
from khgame.engine.loading.constraints import Shaped
from khgame.engine.steps import Caption, argument, verb
from khgame.engine.wording import plural
from khgame.games.kingdom import invariants
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.cards import Effect
from khgame.games.kingdom.content.terms import ENEMY
from khgame.games.kingdom.entries import Noted, Rolled
from khgame.games.kingdom.events import armies, operations, politics, recruits
from khgame.games.kingdom.events.changes import AddUnit, Change, Menus, MoveUnit, MusterUnit, general_menus, menus_at
from khgame.games.kingdom.events.lasting import Forbid, Modify
from khgame.games.kingdom.rules import bonuses, hands
from khgame.games.kingdom.rules.preview import trial_copy
from khgame.games.kingdom.rules.steps import Question
from khgame.games.kingdom.state import KingdomState, Until

MOST_CHANGES, MOST_DICE = 40, 20
_STEPS = (1, 2, -1, -2)


@frozen
class ByHand(Effect):
    tag = "by-hand"
    silent = True
    by_hand = True
    says: Annotated[str, Shaped(r"(?s)\s*\S.{0,999}", "a text of up to 1,000 characters")]

    def castle_sites(self, content: Content) -> Iterable[str]:
        return content.open_country

    def apply(self, state: KingdomState, side: str, card: str) -> None:
        state.push(CarryOut(side, card, self))

    def text(self, content: Content) -> str:
        return f"{' '.join(self.says.split())} (By hand.)"


@frozen
class Afterwards(Change):
    """What takes a die, a secret or a choice cannot be shown beforehand. It happens once the rest is made."""

    tag = "afterwards"
    effect: Effect

    @property
    def place(self) -> str | None:
        return next(iter(getattr(self.effect, "spaces", ())), None)

    def make(self, state: KingdomState) -> None:
        pass

    def text(self, content: Content) -> str:
        return self.effect.text(content).rstrip(".")


def _is_between_actions(state: KingdomState) -> bool:
    """In a march, battle or siege, the steps that wait on the stack count on the pieces being where they are."""
    return not (state.march or state.battle or state.delayed or state.pressed)


def _lasting(until: Until) -> Iterator[Change]:
    for what in get_args(bonuses.Modified):
        yield from (Afterwards(Modify(what, by, "own", until)) for by in ((1,) if what == "protection" else _STEPS))
        yield from (Afterwards(Modify(what, by, "enemy", until)) for by in _STEPS if what != "protection")
    yield from (Afterwards(Forbid(what, "enemy", until)) for what in get_args(bonuses.Forbidden))


def _sequels(state: KingdomState, side: str) -> Iterator[Change]:
    effects = [politics.Draw(), politics.Discard(), politics.Spy(), recruits.Replacements(1)]
    if _is_between_actions(state):
        effects += [operations.Activate(), operations.Sail(), operations.PressSiege(), politics.SendEmbassy()]
    elif state.battle is None:
        effects.append(operations.HaltMarch())
    forces = [state.battle.space] if state.battle else sorted(state.forces[ENEMY[side]])
    effects += [armies.LoseSteps(1, spaces=(space,)) for space in forces]
    return (Afterwards(effect) for effect in effects if effect.possible(state, side))


def _general_menus(state: KingdomState, side: str) -> Menus:
    general = general_menus(state)
    return {
        "Change VP": general["Change VP"],
        "Then draw, act or inflict a loss": partial(_sequels, state, side),
        "A modifier or ban for this action": partial(_lasting, "battle" if state.battle else "action"),
        "A modifier or ban for the year": partial(_lasting, "year"),
        **(general if _is_between_actions(state) else {}),
    }


def _with(state: KingdomState, changes: Iterable[Change]) -> KingdomState:
    trial = trial_copy(state)
    for change in changes:
        change.make(trial)
    return trial


def _is_sound(state: KingdomState, change: Change) -> bool:
    """Whether it can be made with no die and no question, and leaves a position that the rules allow."""
    if isinstance(change, Afterwards):
        return True
    try:
        trial = _with(state, [change])
    except IllegalChoice:
        return False
    standoffs = invariants.standoffs(trial) if _is_between_actions(state) else ()
    return not (trial.drawn or trial.stack or any(invariants.faults(trial)) or any(standoffs))


@frozen
class Proposal(Question):
    topic = "Cards played by hand"
    card: str
    effect: Effect
    changes: tuple[Change, ...] = ()
    dice: tuple[int, ...] = ()

    def outcome(self, state: KingdomState) -> KingdomState:
        """The position as it would be."""
        return _with(state, self.changes)

    def place(self, state: KingdomState) -> str | None:
        return next((place for change in reversed(self.changes) if (place := change.place)), None)

    def details(self, state: KingdomState) -> tuple[str, ...]:
        content = state.content
        dice = [f"Rolled: {' '.join(map(str, self.dice))}"] * bool(self.dice)
        changes = (f"{number}. {change.text(content)}" for number, change in enumerate(self.changes, 1))
        return (self.effect.text(content), *dice, *changes)


@remember_last
def _offered(state: KingdomState, step: "CarryOut") -> list[Change]:
    """The changes under the open heading."""
    position = step.outcome(state)
    changes = list(step.menus(position).values())[step.menu or 0]()
    sound = (change for change in changes if _is_sound(position, change))
    return sorted(sound, key=lambda change: isinstance(change, MoveUnit) and change.side != step.seat)


@frozen
class CarryOut(Proposal):
    tag = "carry-out"
    #: Which place, and which heading, the player has opened.
    space: str | None = None
    menu: int | None = None
    #: The other player has just sent it back.
    refused: bool = False

    def menus(self, position: KingdomState) -> Menus:
        return menus_at(position, self.space) if self.space else _general_menus(position, self.seat)

    def options(self, state: KingdomState) -> Sequence[str]:
        if self.menu is not None:
            return ["back", *(f"change:{number}" for number in range(len(_offered(state, self))))]
        position = self.outcome(state)
        menus = [
            f"menu:{number}"
            for number, changes in enumerate(self.menus(position).values())
            if any(_is_sound(position, change) for change in changes())
        ]
        if self.space:
            return ["back", *menus]
        options = ["done", *["take-back"] * bool(self.changes), *["roll"] * (len(self.dice) < MOST_DICE)]
        if position.result is not None or len(self.changes) >= MOST_CHANGES:
            return options
        return [*options, *menus, *("at:" + id for id in state.content.board.spaces if _is_between_actions(state))]

    def answer(self, state: KingdomState, choice: str) -> None:
        top = evolve(self, space=None, menu=None, refused=False)
        match verb(choice):
            case "at":
                state.push(evolve(self, space=argument(choice)))
            case "menu":
                state.push(evolve(self, menu=int(argument(choice))))
            case "back":
                state.push(top if self.menu is None else evolve(self, menu=None))
            case "change":
                changes = (*self.changes, change := _offered(state, self)[int(argument(choice))])
                # Units mostly come several at a time, so their list stays open.
                stays = isinstance(change, MoveUnit | MusterUnit | AddUnit) and len(changes) < MOST_CHANGES
                state.push(evolve(self if stays else top, changes=changes, refused=False))
            case "take-back":
                state.push(evolve(top, changes=self.changes[:-1]))
            case "roll":
                hands.reveal(state)
                die = state.roll()
                state.record(Rolled(self.seat, self.card, f"rolls {die}", (die,)))
                state.push(evolve(top, dice=(*self.dice, die)))
            case _:
                self._propose(state)

    def _propose(self, state: KingdomState) -> None:
        hands.reveal(state)
        if self.changes:
            text = "; ".join(change.text(state.content) for change in self.changes)
            state.record(Noted("proposed", self.seat, text=text))
            state.push(Agree(ENEMY[self.seat], self.card, self.effect, self.changes, self.dice))
        else:
            hands.note_idle(state, self.seat, self.card, self.effect)

    def is_for_people(self, state: KingdomState, option: str) -> bool:
        """A bot that has come to this takes back what was proposed, and does nothing."""
        return option != ("back" if self.space or self.menu is not None else "take-back" if self.changes else "done")

    def prompt(self, state: KingdomState) -> str:
        if self.menu is not None:
            return list(self.menus(self.outcome(state)))[self.menu]
        if self.space:
            return f"Change what at {state.content.place(self.space)}?"
        if self.refused:
            return f"Not agreed. Put {self.card} right"
        return f"Carry out {self.card}" + ": type a place to change, or choose" * _is_between_actions(state)

    def public_prompt(self, state: KingdomState) -> str:
        return super().public_prompt(state) if state.unrevealed else f"{self.seat.title()} is carrying out {self.card}"

    def details(self, state: KingdomState) -> tuple[str, ...]:
        if self.space or self.menu is not None:
            return (f"{plural(len(self.changes), 'change')} so far.",) * bool(self.changes)
        return super().details(state)

    def place(self, state: KingdomState) -> str | None:
        return self.space or super().place(state)

    def caption(self, state: KingdomState, option: str) -> Caption:
        match verb(option):
            case "at":
                return Caption(state.content.place(argument(option)), place=argument(option))
            case "menu":
                return Caption(list(self.menus(self.outcome(state)))[int(argument(option))])
            case "change":
                return Caption(_offered(state, self)[int(argument(option))].text(state.content))
            case "done" if not self.changes:
                return Caption("Change nothing", warning="The card will be spent, and do nothing.")
        labels = {"done": f"Ask the {ENEMY[self.seat].title()} to agree", "take-back": "Take back the last change"}
        return Caption({**labels, "roll": "Roll a die, in the open", "back": "Back"}[option])


@frozen
class Agree(Proposal):
    tag = "agree"

    def options(self, state: KingdomState) -> Sequence[str]:
        return "agree", "refuse"

    def answer(self, state: KingdomState, choice: str) -> None:
        player = ENEMY[self.seat]
        state.record(Noted("agreed" if choice == "agree" else "refused", self.seat))
        if choice != "agree":
            state.push(CarryOut(player, self.card, self.effect, self.changes, self.dice, refused=True))
            return
        for change in self.changes:
            state.record(Noted("changed", player, text=change.text(state.content)))
            change.make(state)
        effects = [change.effect for change in self.changes if isinstance(change, Afterwards)]
        # A modifier must be in force before the action that it is for.
        hands.resolve(state, player, self.card, sorted(effects, key=lambda each: not isinstance(each, Modify | Forbid)))

    def is_for_people(self, state: KingdomState, option: str) -> bool:
        """A bot cannot read the card, so it takes the player's word."""
        return option == "refuse"

    def prompt(self, state: KingdomState) -> str:
        return f"Is this what {self.card} does? The map shows it done."

    def public_prompt(self, state: KingdomState) -> str:
        return f"{self.seat.title()} is asked to agree to what {self.card} does"

    def caption(self, state: KingdomState, option: str) -> Caption:
        if option == "agree":
            return Caption("Agree")
        return Caption("Do not agree", ("It goes back to its player, to be put right",))
