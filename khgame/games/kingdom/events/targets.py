"""Effects whose player chooses what they fall on."""

from collections.abc import Sequence

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption, argument
from khgame.games.kingdom.content.cards import Effect
from khgame.games.kingdom.rules import hands
from khgame.games.kingdom.rules.steps import Question
from khgame.games.kingdom.state import KingdomState


@frozen
class Targeted(Effect):
    silent = True

    def targets(self, state: KingdomState, side: str) -> Sequence[str]:
        raise NotImplementedError

    def hit(self, state: KingdomState, side: str, card: str, target: str) -> None:
        raise NotImplementedError

    def asks_more(self, target: str) -> bool:
        """Whether `hit` only asks another question, whose answer will reveal the card."""
        return False

    def caption(self, state: KingdomState, side: str, target: str) -> Caption:
        """Targets are spaces unless this is overridden."""
        return Caption(state.content.place(target), place=target)

    def possible(self, state: KingdomState, side: str) -> bool:
        return bool(self.targets(state, side))

    def chances(self, state: KingdomState, side: str) -> Sequence[Caption]:
        captions = [self.caption(state, side, target) for target in self.targets(state, side)]
        return captions if all(caption.odds for caption in captions) else ()

    def apply(self, state: KingdomState, side: str, card: str) -> None:
        state.push(ChooseTarget(side, card, self))


@frozen
class ChooseTarget(Question):
    tag = "target"
    topic = "Cards"
    card: str
    effect: Effect

    @property
    def targeted(self) -> Targeted:
        assert isinstance(self.effect, Targeted)
        return self.effect

    def options(self, state: KingdomState) -> Sequence[str]:
        return ["target:" + target for target in self.targeted.targets(state, self.seat)]

    def answer(self, state: KingdomState, choice: str) -> None:
        if not self.targeted.asks_more(argument(choice)):
            hands.reveal(state)
        self.targeted.hit(state, self.seat, self.card, argument(choice))

    def prompt(self, state: KingdomState) -> str:
        return f"{self.card}: choose"

    def details(self, state: KingdomState) -> tuple[str, ...]:
        return (self.effect.text(state.content),)

    def caption(self, state: KingdomState, option: str) -> Caption:
        return self.targeted.caption(state, self.seat, argument(option))
