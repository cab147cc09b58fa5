"""What a bot is, and all that it is given."""

from abc import ABC, abstractmethod

from khgame.engine.decision import Decision
from khgame.engine.errors import KhgameError
from khgame.engine.game import Game
from khgame.engine.view import View


class Seat:
    """One seat's window on a game: its view, its options, and copies with the secrets dealt afresh."""

    def __init__(self, game: Game, name: str) -> None:
        self.__game = game
        self.name = name

    @property
    def decision(self) -> Decision | None:
        return self.__game.decision_for(self.name)

    @property
    def options(self) -> tuple[str, ...]:
        decision = self.__game.decision
        if decision is not None and decision.seat != self.name:
            decision = self.__game.decision_for(self.name)
        return tuple(decision.ids) if decision is not None else ()

    def view(self) -> View:
        return self.__game.view(self.name)

    def resample(self, seed: int | None = None) -> Game:
        return self.__game.resample(self.name, seed)


class BotError(KhgameError):
    """A user's own bot cannot go on. Anybody may be told `what`, but the `detail` might name a card."""

    def __init__(self, seat: str, what: str, detail: str = "") -> None:
        super().__init__(seat, what, detail)
        self.seat, self.what, self.detail = seat, what, detail

    def __str__(self) -> str:
        return f"the {self.seat} seat's bot {self.what}: {self.detail}".removesuffix(": ")


class Bot(ABC):
    """With the same seed, and shown the same things, a bot makes the same choices."""

    @abstractmethod
    def choose(self, seat: Seat) -> str:
        """The id of one of the seat's options."""
