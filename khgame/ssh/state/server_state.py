"""All that a running server holds: its players, its list of games, and the matches that are open."""

import logging

from khgame import catalog
from khgame.bots.pool import BotPool
from khgame.engine.errors import KhgameError
from khgame.engine.game import Game
from khgame.engine.record.replay import Replay
from khgame.match.match import HUMAN, Match, plays_on
from khgame.review.reviewer import Reviewer
from khgame.ssh.state.game_list import GameList
from khgame.ssh.state.hosted_match import HostedMatch
from khgame.ssh.state.limits import Allowance, Limits
from khgame.ssh.state.players import Players
from khgame.ssh.state.records import AdminCommand, Record, SeatHolder
from khgame.ssh.state.save_errors import CANNOT_WRITE, logging_save_errors
from khgame.ssh.state.store import Store

log = logging.getLogger(__name__)
#: Bots give way to the process that paints the screens.
_NICENESS = 10


class ServerState:
    def __init__(self, store: Store, limits: Limits) -> None:
        self.store, self.limits = store, limits
        self.players = Players(store, limits.players)
        self.games = GameList(store, self.players)
        self.synopses = {synopsis.id: synopsis for synopsis in catalog.scenarios()}
        #: Only the games that somebody is at are in memory.
        self.matches: dict[int, HostedMatch] = {}
        #: How many scenes have been closed since garbage was last collected.
        self.closed_scenes = 0
        self.bots = BotPool(limits.bot_processes, _NICENESS)
        self._reviewers: list[Reviewer] = []
        self._chatter = Allowance(limits.chat_rate, 10)

    def _check_room(self, key: str) -> None:
        if len(self.games.of_player(key)) >= (most := self.limits.games_a_player):
            raise KhgameError(f"You have the limit of {most} game{'s' * (most > 1)}. Abandon or put away one first.")

    def start(self, key: str, game: Game, record: Record) -> int:
        if key not in record.keys:
            raise KhgameError("Take at least one seat yourself.")
        self._check_room(key)
        if len(self.games.records) >= self.limits.games:
            raise KhgameError(f"This server has its limit of {self.limits.games} games.")
        if (part := game.rules.campaign_standing(game.state)) and self.games.in_campaign(part.id, part.part):
            raise KhgameError("Another player has begun the campaign's next game. It is in the lobby.")
        game.players = {seat: place.who if place.kind == "bot" else HUMAN for seat, place in record.places.items()}
        with logging_save_errors(CANNOT_WRITE):
            number = self.store.new_number()
            catalog.save(game, self.store.save_path(number))
            self.games.standings[number] = self.store.standing(number)
        self.games.keep(number, record)
        self._host(number, game)
        log.info("%s starts game %d", self.players.name(key), number)
        for place in record.places.values():
            if place.kind == "invited":
                self.players.ring(place.who)
        return number

    def join(self, key: str, number: int) -> None:
        record = self.games.record(number)
        seat = record.seat_for(key)
        if seat is None:
            raise KhgameError("That seat has been taken.")
        self._check_room(key)
        joined = record
        for each in record.seats_of(key, "invited") or (seat,):
            joined = joined.with_holder(each, SeatHolder("taken", key))
        self.open(number).keep(joined)
        for other in record.keys:
            self.players.ring(other)

    def open(self, number: int) -> HostedMatch:
        self.games.record(number)
        if number not in self.matches:
            try:
                with logging_save_errors("That game is damaged: its save cannot be read. You can put it away."):
                    game = self.store.game(number)
            except KhgameError:
                log.error("Game %d is damaged, and its files are kept", number)
                self.games.mark_damaged(number)
                raise
            if number in self.games.damaged:  # the host has put its save right
                self.games.damaged.discard(number)
                self.games.set_standing(number, self.store.standing(number), None)
            self._host(number, game)
        return self.matches[number]

    def _host(self, number: int, game: Game) -> None:
        mode = game.settings.mode or self.games.records[number].mode
        match = Match(game, self.store.save_path(number), mode, pool=self.bots)
        hosted = HostedMatch(number, match, self.games, self.players, self.limits, self._chatter, self._close)
        self.matches[number] = hosted

    def _close(self, number: int) -> None:
        if hosted := self.matches.pop(number, None):
            hosted.close()

    def _keep(self, number: int, record: Record) -> None:
        if hosted := self.matches.get(number):
            hosted.keep(record)
        else:
            self.games.keep(number, record)

    def cost_of_abandoning(self, key: str, number: int) -> str:
        """What `abandon` would do, in words."""
        record = self.games.record(number)
        if number in self.games.damaged:
            return "It leaves your list. Its files are kept for the host."
        if record.keys == {key}:
            last = self.games.standings[number].campaign and not self.games.sequel(number)
            return "It will be deleted for good" + (", with its campaign's chronicle." if last else ".")
        if not self.games.in_play(number):
            return "It leaves your list, and stays on any other player's."
        if plays_on(record.places):
            return "A bot takes your seat, the others play on, and it leaves your list."
        return "You resign, and it leaves your list."

    def abandon(self, key: str, number: int) -> None:
        """Give up a seat that others play against. A sound game is deleted once no player has it on their list."""
        record = self.games.record(number)
        seats = record.seats_of(key)
        if not seats:
            return
        if record.keys == {key} and number not in self.games.damaged:
            self.remove(number)
            return
        if self.games.in_play(number):
            try:
                self.open(number).leave_seats(key, seats)
                return
            except KhgameError:
                if number not in self.games.damaged:
                    raise
        for seat in seats:
            record = record.with_holder(seat, SeatHolder("left", key))
        self._keep(number, record)

    def remove(self, number: int) -> None:
        self._close(number)
        self.games.remove(number)

    def reviewer(self, replay: Replay, seats: tuple[str, ...]) -> Reviewer:
        reviewer = Reviewer(replay, seats, self.store.folder / "reviews", 1, _NICENESS)
        if reviewer.kept() is None:
            self._reviewers = [each for each in self._reviewers if each.busy]
            if len(self._reviewers) >= self.limits.reviews:
                raise KhgameError("The server is making as many reviews as it can. Try again in a minute.")
            self._reviewers.append(reviewer)
        return reviewer

    # The host.

    def run_commands(self) -> None:
        for path in self.store.commands():
            try:
                self._run(self.store.command(path))
            except KhgameError as error:
                log.error("A command of the host's failed: %s", error)
            path.unlink(missing_ok=True)

    def _run(self, command: AdminCommand) -> None:
        if command.seat is None:
            self.remove(command.game)
        elif command.seat in (record := self.games.record(command.game)).places:
            self._keep(command.game, record.with_holder(command.seat, SeatHolder("taken", command.key)))
            log.info("The %s seat of game %d passes to %s", command.seat, command.game, command.key)

    def close(self) -> None:
        for number, hosted in list(self.matches.items()):
            if hosted.match.autosave.problem:
                hosted.match.autosave.keep(hosted.match.game)
            self._close(number)
        self.bots.close()
        for reviewer in self._reviewers:
            reviewer.stop()
