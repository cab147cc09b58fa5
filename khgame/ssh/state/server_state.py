"""All that a running server holds: its players, its list of games, and the matches that are open."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from attrs import evolve

from khgame import catalog
from khgame.bots.pool import BotPool
from khgame.engine.errors import KhgameError, SaveError
from khgame.engine.game import Game
from khgame.engine.record import branching
from khgame.engine.record.replay import Replay
from khgame.engine.wording import listed, plural
from khgame.match.match import HUMAN, Match, plays_on
from khgame.review.reviewer import Reviewer
from khgame.ssh.state import bidding
from khgame.ssh.state.chat import Chat
from khgame.ssh.state.club_folder import ClubFolder
from khgame.ssh.state.game_list import GameList
from khgame.ssh.state.hosted_match import HostedMatch
from khgame.ssh.state.limits import Limits
from khgame.ssh.state.notices import Notices
from khgame.ssh.state.players import Players
from khgame.ssh.state.records import FRIENDLY, AdminCommand, ChatMessage, Record, SeatHolder
from khgame.ssh.state.save_errors import CANNOT_WRITE, logging_save_errors
from khgame.ssh.state.store import Store
from khgame.ssh.state.tournaments import Tournaments

log = logging.getLogger(__name__)
#: Bots give way to the process that paints the screens.
NICENESS = 10


class ServerState:
    def __init__(self, store: Store, limits: Limits, notify: Sequence[str] = (), scenarios: Path | None = None) -> None:
        """`notify` is the host's program with its arguments, and `scenarios` the club's folder."""
        self.store, self.limits = store, limits
        store.upgrade()
        self.players = Players(store, limits)
        self.notices = Notices(self.players, limits, notify)
        self.games = GameList(store, self.players, self.notices)
        self.tournaments = Tournaments(store.database)
        self.chat = Chat(store.database, self.players, limits)
        self.club = ClubFolder(scenarios or store.scenarios, limits.club_files)
        self.club.refresh()
        #: Only the games that somebody is at are in memory.
        self.matches: dict[int, HostedMatch] = {}
        #: How many scenes have been closed since garbage was last collected.
        self.closed_scenes = 0
        self.bots = BotPool(limits.bot_processes, NICENESS)
        self._reviewers: list[Reviewer] = []

    def _check_room(self, key: str) -> None:
        playing = sum(map(self.games.in_play, self.games.of_player(key)))
        if playing >= (most := self.limits.games_a_player):
            raise KhgameError(f"You have the limit of {plural(most, 'game')}. Finish or abandon one first.")

    @contextmanager
    def adding(self, game: Game, record: Record) -> Iterator[int]:
        places = record.places.values()
        people = [place.who for place in places if place.kind in ("taken", "invited")]
        if any(place.kind == "bot" for place in places):
            record = record.not_rated("a bot has a seat")
        elif len(set(people)) < len(people):
            record = record.not_rated("one player has several seats")
        elif game.rules.is_cooperative(game.content):
            record = record.not_rated("the players are on one side")
        game.players = {seat: place.who if place.kind == "bot" else HUMAN for seat, place in record.places.items()}
        with self.games.adding(game, record) as number:
            yield number

    def start(self, key: str, game: Game, record: Record) -> int:
        if key not in record.keys:
            raise KhgameError("Take at least one seat yourself.")
        self._check_room(key)
        if len(self.games.records) - len(self.games.finished) >= self.limits.games:
            raise KhgameError(f"This server has its limit of {self.limits.games} games.")
        if (part := game.rules.campaign_standing(game.state)) and self.games.in_campaign(part.id, part.part):
            raise KhgameError("Another player has begun the campaign's next game. It is in the lobby.")
        if record.auction and not (len(record.places) == 2 and record.vacant):
            raise KhgameError("Bidding is for two people: take one seat, and leave the other open or invite somebody.")
        with self.adding(game, record) as number:
            name = self.players.name(key)
        if not record.auction:
            self._host(number, game)
        log.info("%s starts game %d", name, number)
        invited = {place.who for place in record.places.values() if place.kind == "invited"}
        self.games.tell(
            invited, "invitation", number, f"{name} invites you{' to a rematch' * bool(record.rematch_of)}."
        )
        return number

    def join(self, key: str, number: int, bid: str | None = None) -> None:
        record = self.games.record(number)
        seat = record.seat_for(key)
        if seat is None or not self.games.in_play(number) or bool(record.auction) != (bid is not None):
            raise KhgameError("That seat has been taken.")
        self._check_room(key)
        joined = record
        for each in record.seats_of(key, "invited") or (seat,):
            joined = joined.with_holder(each, SeatHolder("taken", key))
        if record.auction and bid is not None:
            self._award(number, *bidding.settled(record, key, bid, self.players))
        else:
            self.open(number).keep(joined)
        self.games.tell(record.keys, "joined", number, f"{self.players.name(key)} has joined.")

    def decline(self, key: str, number: int) -> None:
        """The seats that were kept for the player are opened to all."""
        record = self.games.record(number)
        if seats := record.seats_of(key, "invited"):
            for seat in seats:
                record = record.with_holder(seat, SeatHolder("open"))
            text = f"{self.players.name(key)} has declined, so the seat is open to anyone."
            self._keep(number, evolve(record, chat=(*record.chat, ChatMessage("", text))))
            self.games.tell(record.keys, "declined", number, text)

    def _award(self, number: int, game: Game, record: Record) -> None:
        """A crash before the record is kept leaves the bidding open, with nothing told."""
        game.players = dict.fromkeys(game.seats, HUMAN)
        with logging_save_errors(CANNOT_WRITE):
            catalog.save(game, self.store.save_path(number))
        self.games.keep(number, record)
        self._host(number, game)
        self.matches[number].post_standing()

    def rematch(self, key: str, number: int) -> int:
        """The number of the game with the seats moved round, which another of its players may have offered already."""
        for other in (*self.games.of_player(key), *self.games.joinable(key)):
            if self.games.records[other].rematch_of == number:
                if key not in self.games.records[other].keys:
                    self.join(key, other)
                return other
        game, old = self.finished_game(key, number)
        if not old.played_by(key):
            raise KhgameError("Only its players can ask for a rematch.")
        places = {seat: old.places[was].again(key) for seat, was in branching.rotated(old.places).items()}
        unrated = old.unrated * (old.unrated == FRIENDLY)
        record = Record(places, old.mode, old.watchable, pace=old.pace, unrated=unrated, rematch_of=number)
        return self.start(key, branching.rematch(game), record)

    def finished_game(self, key: str, number: int) -> tuple[Game, Record]:
        """In the lobby or in the archive. One that could not be watched is for its players alone."""
        with suppress(KhgameError):
            record = self.store.record(number) if self.games.results.of_game(number) else None
            if record is None or not (record.watchable or record.played_by(key) or key in record.departed):
                raise KhgameError
            with logging_save_errors(""):
                game = self.store.game(number)
            # The host may have put back an earlier save, whose secrets are secrets again.
            if game.result is not None:
                return game, record
        raise KhgameError(f"There is no finished game {number} that you can open.")

    def open(self, number: int) -> HostedMatch:
        if self.games.record(number).auction:
            raise KhgameError("That game begins when another player has bid for sides.")
        if number not in self.matches:
            try:
                with logging_save_errors("That game is damaged: its save cannot be read. You can put it away."):
                    game = self.store.game(number)
                    if set(game.seats) != set(self.games.records[number].places):
                        raise SaveError(f"{self.store.save_path(number)}: it is the save of another game")
            except KhgameError:
                log.error("Game %d is damaged, and its files are kept", number)
                self.games.mark_damaged(number)
                raise
            self._host(number, game)
            if number in self.games.damaged:
                self.games.mark_mended(number)
                self.matches[number].post_standing()
        return self.matches[number]

    def _host(self, number: int, game: Game) -> None:
        mode = game.settings.mode or self.games.records[number].mode
        match = Match(game, self.store.save_path(number), mode, pool=self.bots)
        hosted = HostedMatch(number, match, self.games, self.players, self.limits, self.chat, self._close)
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
        if not self.games.in_play(number):
            last = record.keys == {key} and self.games.goes_on(number)
            return "It leaves your list, and is kept under Finished games." + " Its campaign ends here." * last
        if record.keys == {key} and not record.departed:
            last = bool(self.games.standing(number).campaign) and not self.games.sequel(number)
            return "It will be deleted for good" + (", with its campaign's chronicle." if last else ".")
        if plays_on(record.places):
            return "A bot takes your seat, the others play on, and it leaves your list."
        others = listed(map(self.players.name, record.keys - {key}))
        return f"You resign to {others}, and it leaves your list." + " It is rated." * (not record.unrated)

    def abandon(self, key: str, number: int) -> None:
        """Give up a seat that others play against. A game in play is deleted when its last player goes.

        Not if others have left it before: bots then finish it, so that their losses are recorded.
        """
        record = self.games.record(number)
        seats = record.seats_of(key)
        if not seats:
            return
        if hosted := self.matches.get(number):
            hosted.post_once_saved()
        if record.keys == {key} and not record.departed and self.games.in_play(number):
            log.info("%s deletes game %d", self.players.name(key), number)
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
        reviewer = Reviewer(replay, seats, self.store.reviews, 1, NICENESS)
        if reviewer.kept() is None:
            self._reviewers = [each for each in self._reviewers if each.busy]
            if len(self._reviewers) >= self.limits.reviews:
                raise KhgameError("The server is making as many reviews as it can. Try again in a minute.")
            self._reviewers.append(reviewer)
        return reviewer

    def asking_for(self, fingerprint: str, typed: str) -> str | None:
        """The player whose name was `typed` at login, if they have asked for this key and could have it."""
        asking = self.players.awaiting(fingerprint, typed)
        return asking if asking and self.is_spare(fingerprint) else None

    def is_spare(self, fingerprint: str) -> bool:
        """Whether a key can become another player's. It may have logged in by itself, but has played nothing."""
        games, player = self.games, self.players.get(fingerprint)
        return not (
            self.players.owner(fingerprint) not in (None, fingerprint)
            or (player and player.other_keys)
            or any(
                fingerprint in each.departed or fingerprint in (at.who for at in each.places.values())
                for each in games.records.values()
            )
            or games.results.has_played(fingerprint)
            or self.tournaments.has_entrant(fingerprint)
        )

    # The host.

    def run_commands(self) -> None:
        self.store.commands.run(self._run)

    def _run(self, command: AdminCommand) -> None:
        if command.seat is None:
            self.remove(command.game)
        elif command.seat in (record := self.games.record(command.game)).places:
            self._keep(command.game, record.given(command.seat, command.key))
            log.info("The %s seat of game %d passes to %s", command.seat, command.game, command.key)

    def close(self) -> None:
        for number, hosted in list(self.matches.items()):
            if hosted.match.autosave.problem:
                hosted.match.autosave.keep(hosted.match.game)
            self._close(number)
        self.bots.close()
        for reviewer in self._reviewers:
            reviewer.stop()
        self.club.close()
        with suppress(KhgameError):
            self.games.uptime.keep()
        self.store.database.close()
