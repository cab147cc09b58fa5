"""What a bot is, and all that it is given."""

from abc import ABC, abstractmethod

from khgame.engine.game import Game
from khgame.engine.view import View


class Seat:
    """One seat's window on a game: its view, its options, and copies with the secrets dealt afresh."""

    def __init__(self, game: Game, name: str) -> None:
        self.__game = game
        self.name = name

    @property
    def options(self) -> tuple[str, ...]:
        decision = self.__game.decision
        if decision is not None and decision.seat != self.name:
            decision = self.__game.decision_for(self.name)
        return tuple(decision.ids) if decision is not None else ()

    def view(self) -> View:
        return self.__game.view(self.name)

    def resample(self, seed: int) -> Game:
        return self.__game.resample(self.name, seed)


class Bot(ABC):
    """With the same seed, and shown the same things, a bot makes the same choices."""

    @abstractmethod
    def choose(self, seat: Seat) -> str:
        """The id of one of the seat's options."""
