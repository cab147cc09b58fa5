"""A game being played: its seats, save, standing orders and undo. Screens reach it through a `Client`."""

import asyncio
from collections.abc import Callable, Collection, Iterable, Mapping, Sized
from pathlib import Path
from typing import Protocol

from attrs import evolve

from khgame.bots.pool import BotPool
from khgame.engine.decision import Decision
from khgame.engine.errors import IllegalChoice
from khgame.engine.game import Game
from khgame.engine.log import Remark
from khgame.engine.match_settings import Mode, StandingOrder
from khgame.engine.record import rewind
from khgame.match.autosave import Autosave
from khgame.match.bot_runner import BotRunner, OwnBots
from khgame.match.pace import Pace
from khgame.match.undo import Choice, UndoHistory

HUMAN = "human"
#: The bot that takes over a seat whose player has left.
STAND_IN = "captain"


def plays_on(seats: Sized) -> bool:
    """Whether the others play on when somebody gives up."""
    return len(seats) > 2


def give_seat(game: Game, seat: str, player: str) -> None:
    """Give a seat to a person or a bot. It is logged, since it changes who sees a hand."""
    game.players = {**game.players, seat: player}
    who = "a person" if player == HUMAN else f"the {player} bot"
    game.edit(lambda state: state.record(Remark(f"The {seat.title()} seat passes to {who}.", seat)))


class Subscriber(Protocol):
    @property
    def watching(self) -> bool:
        """Whether the bots should wait for it to see each of their moves."""

    def match_changed(self, by: "Subscriber | None") -> None:
        """`by` is the client whose player made the change."""


class Match:
    def __init__(
        self,
        game: Game,
        path: Path,
        mode: Mode | None = None,
        pace: Pace = "normal",
        pool: BotPool | None = None,
        own: OwnBots | None = None,
    ) -> None:
        """With no `mode`, the one in the save is kept."""
        game.players = {seat: game.players.get(seat, HUMAN) for seat in game.seats}
        game.settings = evolve(game.settings, mode=mode or game.settings.mode)
        self.rules, self.content, self.seats = game.rules, game.content, game.seats
        self._game = game
        self.autosave = Autosave(path)
        self.bots = BotRunner(self, pace, pool, own)
        self.subscribers: list[Subscriber] = []
        #: Called with each of a bot's choices and its seat, before it is made.
        self.on_bot_choice: Callable[[str, str], object] = lambda option, seat: None
        #: Whether all the people play at one keyboard, and so can agree among themselves to keep no secrets.
        self.one_keyboard = True
        #: Goes up at every change.
        self.version = 0
        #: Goes up when the game is replaced by one that the same keys would not make again.
        self.restarts = 0
        #: Goes up whenever play goes back, by undo too.
        self.rewinds = 0
        #: For each seat, a number that changes only when its question does.
        self.questions = dict.fromkeys(self.seats, 0)
        #: The question that each seat had when it last gave standing orders, which they do not answer.
        self._ordered_at: dict[str, int] = {}
        self._undo = UndoHistory()
        #: The decisions since a save was last asked for, which standing orders can make several.
        self._unsaved = 0

    @property
    def game(self) -> Game:
        """The whole truth, secrets included."""
        return self._game

    @property
    def players(self) -> Mapping[str, str]:
        return self._game.players

    @property
    def people(self) -> tuple[str, ...]:
        """The seats that no bot plays."""
        return tuple([seat for seat, player in self.players.items() if player == HUMAN])

    @property
    def mode(self) -> Mode:
        return self._game.settings.mode or "shared"

    @property
    def has_rivals(self) -> bool:
        """Whether some person must not learn another's secrets."""
        return len(self.people) > 1 and not (self.one_keyboard and self.mode == "open")

    # Making it go.

    def resume(self, by: Subscriber | None = None) -> None:
        """Carry out standing orders, save, tell the subscribers, and let the bots play if it is their turn."""
        self._follow_orders()
        self.bots.start()
        self._changed(by)

    def _changed(self, by: Subscriber | None) -> None:
        self.version += 1
        self.autosave.keep(self._game, self._unsaved)
        self._unsaved = 0
        self._tell(by)

    def _tell(self, by: Subscriber | None) -> None:
        for subscriber in list(self.subscribers):
            subscriber.match_changed(by)

    async def saved(self) -> None:
        while writing := self.autosave.writing:
            await asyncio.wait([asyncio.wrap_future(writing)])

    def close(self) -> None:
        self.bots.close()
        self.autosave.close()

    # Choices.

    def choose(self, seat: str, option: str, by: Subscriber | None = None, new_answer: bool = True) -> None:
        """A person's choice. One key may make several, and undo goes back to the last that was a `new_answer`."""
        self._apply(seat, option, new_answer)
        self._mark_seen([seat])
        self.resume(by)

    def _apply(self, seat: str, option: str, new_answer: bool = False) -> None:
        before = self._game.clone()
        self._game.choose(option, seat)
        self._unsaved += 1
        self._undo.note(Choice(seat, option, before, new_answer), self._game, self.has_rivals)
        # A sealed answer leaves the other seats' questions as they were.
        self._new_questions([seat] if before.state.stack[-1].sealed else self.seats)

    def _new_questions(self, seats: Iterable[str]) -> None:
        for seat in seats:
            self.questions[seat] += 1

    # Bots.

    @property
    def watched(self) -> bool:
        return any(subscriber.watching for subscriber in self.subscribers)

    def next_bot(self) -> tuple[str, str] | None:
        """The seat and the name of a bot that has a decision to make."""
        turns = ((decision.seat, self.players[decision.seat]) for decision in self._game.pending)
        return next((turn for turn in turns if turn[1] != HUMAN), None)

    def bot_chooses(self, option: str, seat: str) -> None:
        self.on_bot_choice(option, seat)
        self._apply(seat, option)
        self._follow_orders()
        self._changed(None)

    def bot_stopped(self) -> None:
        self.version += 1
        self._tell(None)

    def hurry(self) -> None:
        """Show the bot's next move without waiting, or start one that has stopped again."""
        if self.bots.trouble:
            self.resume()
        self.bots.hurry()

    # Standing orders.

    def orders(self, seat: str) -> frozenset[StandingOrder]:
        return frozenset(order for order in self._game.settings.orders if order.seat == seat)

    def set_orders(self, seat: str, orders: Iterable[StandingOrder]) -> None:
        """They hold from the seat's next question on."""
        self._ordered_at[seat] = self.questions[seat]
        settings = self._game.settings
        kept = {*(order for order in settings.orders if order.seat != seat), *orders}
        self._game.settings = evolve(settings, orders=tuple(sorted(kept)))
        self.autosave.keep(self._game)

    def automatic(self, game: Game, decision: Decision) -> str | None:
        """The option that is taken for a person without asking."""
        # With nobody to hide it from, there is no point in asking a player who has nothing to play.
        if decision.kind in self.rules.windows and len(decision.ids) == 1 and not self.has_rivals:
            return decision.ids[0]
        orders = self.orders(decision.seat)
        return self.rules.standing_order(decision, orders, game.view) if orders else None

    def _next_automatic(self) -> tuple[str, str] | None:
        for decision in self._game.pending:
            fresh = self._ordered_at.get(decision.seat) != self.questions[decision.seat]
            if fresh and decision.seat in self.people and (option := self.automatic(self._game, decision)):
                return decision.seat, option
        return None

    def _follow_orders(self) -> None:
        while answer := self._next_automatic():
            self._apply(*answer)

    # What each player has seen.

    def seen(self, seat: str) -> int:
        """How many public entries of the log the seat's player has seen."""
        game = self._game
        if seat not in game.settings.seen:
            self._mark_seen([seat], rewind.logged_by_last_choice(game, seat))
        return min(game.settings.seen[seat], int(game.state.logged))

    def _mark_seen(self, seats: Iterable[str], logged: int | None = None) -> None:
        game = self._game
        seen = dict.fromkeys(seats, game.state.logged if logged is None else logged)
        game.settings = evolve(game.settings, seen={**game.settings.seen, **seen})

    def saw(self, seat: str, logged: int) -> None:
        """The seat's player is leaving, and has been shown the log as far as this."""
        if logged > self.seen(seat):
            self._mark_seen([seat], logged)
            self.autosave.keep(self._game)

    # Going back.

    def _undone_by_engine(self, seats: Collection[str]) -> Game | None:
        """A game that has just been loaded can go back only as far as its own undo, to a question that is asked."""
        game = self._game.clone()
        while game.can_undo and game.last_move.seat in seats:
            game.undo()
            if (decision := game.decision) and not self.automatic(game, decision):
                return game
        return None

    def can_undo(self, seats: Collection[str]) -> bool:
        return self._undo.has_answer(seats) or self._undone_by_engine(seats) is not None

    def undo(self, seats: Collection[str], by: Subscriber | None = None) -> None:
        """Take back the last answer of one of `seats`."""
        if self._undo.has_answer(seats):
            first, others = self._undo.pop(seats)
            questions = {**self.questions, first.seat: self.questions[first.seat] + 1}
            self._adopt(first.before)
            for choice in others:
                self._apply(choice.seat, choice.option, choice.begins_answer)
            if first.before.state.stack[-1].sealed:
                self.questions = questions
        elif earlier := self._undone_by_engine(seats):
            self._undo.clear()
            self._adopt(earlier)
        else:
            raise IllegalChoice("There is nothing to undo.")
        self.resume(by)

    def replace_game(self, game: Game, by: Subscriber | None = None) -> None:
        """Go on from another position, as after a take-back."""
        self._undo.clear()
        self.restarts += 1
        self._adopt(game)
        self.resume(by)

    def _adopt(self, game: Game) -> None:
        settings = self._game.settings
        seen = {seat: min(count, game.state.logged) for seat, count in settings.seen.items()}
        game.players, game.settings = self._game.players, evolve(settings, seen=seen)
        # Otherwise the next save would rebuild this position from the record.
        game.last_move.state = game.state
        self._game = game
        self.rewinds += 1
        self._new_questions(self.seats)

    # Seats.

    def set_mode(self, mode: Mode) -> None:
        self._game.settings = evolve(self._game.settings, mode=mode)
        self._undo.clear()
        self.autosave.keep(self._game)

    def reseat(self, seat: str, player: str, by: Subscriber | None = None) -> None:
        if player != self._game.players[seat]:
            give_seat(self._game, seat, player)
            self._undo.clear()
            self.resume(by)

    @property
    def plays_on(self) -> bool:
        return plays_on(self.seats)

    def give_up(self, seat: str, by: Subscriber | None = None, on_time: bool = False) -> None:
        if self.plays_on:
            self.reseat(seat, STAND_IN, by)
            return
        self._game.resign(seat, on_time=on_time)
        self._undo.clear()
        self._new_questions(self.seats)
        self.resume(by)
