"""A replay on the server, with its review."""

from pathlib import Path

from khgame.bots import BOTS
from khgame.engine.errors import KhgameError
from khgame.engine.game import Game
from khgame.engine.record.replay import Replay
from khgame.match.match import HUMAN
from khgame.review.reviewer import Reviewer
from khgame.ssh.screens.scene import Remote, RemoteScene
from khgame.ssh.state.records import Record, SeatHolder
from khgame.tui.kit.actions import ACTIONS
from khgame.tui.play.map_view import WAYS
from khgame.tui.play.presenter import Presenter
from khgame.tui.play.replay_scene import ReplayScene

_LOOKING = frozenset(
    {"help", "quit", "menu", "palette", "home", "find", "zoom", "whole_map", "next_map", "inspect", "log", "manual"}
    | {prefix + way for prefix in ("", "pan_") for way in WAYS}
)
_SITTERS = {HUMAN: "You.", "anyone": "An open seat, offered in the lobby.", **BOTS}


def looking(presenter: Presenter) -> frozenset[str]:
    """The actions that only look at what everybody may see, or leave."""
    return _LOOKING.union(presenter.sheets, presenter.lenses) - {"hand"}


class HostedReplay(RemoteScene, ReplayScene):
    """A watcher sees no hand here either, and a player sees another's only once the game is over."""

    def __init__(
        self, terminal: Remote, replay: Replay, mine: tuple[str, ...], study: bool, then: str | None = None
    ) -> None:
        """Without `study` there is no review, no hint and no playing on."""
        super().__init__(terminal, replay, Path(), mine, then)
        self._known = replay.open_seats(mine)
        self.study.pool, self.study.sitters = terminal.server.bots, _SITTERS
        stepping = {action.id for action in ACTIONS if action.scope == "replay"}
        allowed, studying = looking(self.presenter) | stepping | {"back", "hand", "next"}, self.study.actions()
        self.allowed = allowed.union(studying) if study else allowed.difference(studying)

    def reviewer(self, replay: Replay, to_post: bool) -> Reviewer:
        return self.terminal.server.reviewer(replay, self._known)

    def begin(self, game: Game) -> None:
        terminal = self.terminal
        if game.rules.campaign_standing(game.state):
            raise KhgameError("On a server, a campaign's game cannot be played on from an earlier position.")
        people = {HUMAN: SeatHolder("taken", terminal.key), "anyone": SeatHolder("open")}
        places = {seat: people.get(each, SeatHolder("bot", each)) for seat, each in game.players.items()}
        terminal.sit(terminal.server.start(terminal.key, game, Record(places)))
