"""The two families of this game's steps, what their options share, and the step that calls the special rules."""

from khgame.engine.frozen import frozen
from khgame.engine.steps import Ask, Caption, Step, argument
from khgame.games.kingdom.state import KingdomState


@frozen
class Automatic(Step[KingdomState]):
    """A step that asks nobody."""


@frozen
class Question(Ask[KingdomState]):
    """A step that asks one side. An option's id is a verb, or a verb and its object: "march:acre"."""

    def is_private(self, state: KingdomState) -> bool:
        return self.private or state.unrevealed is not None

    def public_prompt(self, state: KingdomState) -> str:
        return self.prompt(state) if state.unrevealed is None else choosing_a_card(self.seat)


def choosing_a_card(side: str) -> str:
    """All that the other side is told, from the choice of a card until it is revealed."""
    return f"{side.title()} is choosing a card"


def place_caption(state: KingdomState, option: str) -> Caption:
    """For an option whose object is a space."""
    space = argument(option)
    return Caption(state.content.place(space), place=space)


def place_worth(state: KingdomState, option: str) -> int:
    """The VP of the stronghold that an option names. One that names none ranks below them all."""
    return state.content.worth.get(argument(option), -1)


@frozen
class CallHook(Automatic):
    """Give each special rule its turn at `hook`, letting one finish its own steps before the next."""

    tag = "hook"
    hook: str
    index: int = 0

    def run(self, state: KingdomState) -> None:
        rules = state.content.hooks[self.hook]
        if self.index + 1 < len(rules):
            state.push(CallHook(self.hook, self.index + 1))
        if self.index < len(rules):
            getattr(rules[self.index], self.hook)(state)
