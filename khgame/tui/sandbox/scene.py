"""The play scene, with the sandbox's tools behind one key."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from khgame import catalog
from khgame.bots.pool import BotPool
from khgame.engine.decision import Decision
from khgame.engine.game import Game
from khgame.engine.record import sandbox
from khgame.match.bot_runner import OwnBots
from khgame.match.client import Client
from khgame.match.sandbox import SandboxMatch
from khgame.match.save_folder import SaveFolder
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Hint, Panel, Reader
from khgame.tui.kit.scene import Terminal
from khgame.tui.kit.text import TEXT, Ink, Row, Span
from khgame.tui.play import commands
from khgame.tui.play.play_scene import PlayScene
from khgame.tui.play.prompt import Prompt
from khgame.tui.sandbox import tools


def some_seed() -> int:
    """Short enough to write down."""
    return secrets.randbelow(1_000_000)


def opened(path: Path, folder: SaveFolder) -> tuple[Game, Path]:
    """A save for the sandbox, and where to keep it. A game that was played in earnest is copied, not changed."""
    game = catalog.load(path)
    own = sandbox.is_sandboxed(game) and path.parent.suffix != ".bookmarks"
    return game, path if own else folder.fresh(game.rules.synopsis(game.content).id)


class SandboxScene(PlayScene):
    match: SandboxMatch

    def __init__(
        self, terminal: Terminal, game: Game, path: Path, pool: BotPool | None = None, own: OwnBots | None = None
    ) -> None:
        super().__init__(terminal, Client(SandboxMatch(game, path, terminal.preferences.pace, pool, own)))
        self.actions |= {
            "proceed": self._proceed,
            "undo": self._undo,
            "sandbox": partial(self._open_still, "sandbox", tools.menu),
            "take_back": partial(self._open_still, "take_back", tools.rewind),
        }
        if "hand" in self.actions:
            self.add_panels(hand=self._hands)

    def pause(self) -> None:
        if self.match.run:
            self.match.stop()
        super().pause()

    def waiting(self, decision: Decision) -> Prompt:
        match, key = self.match, self.keys.shown("proceed")
        if match.bots.trouble or not (match.run or match.paused):
            return super().waiting(decision)
        if match.run:
            lead, item = f"The bots are playing until {match.run.goal}.", Item("Stop here", self._stop, key)
        else:
            lead, item = f"The {match.players[decision.seat]} bot waits.", Item("Let it play", match.hurry, key)
        return Prompt(self, "Sandbox", [(lead, TEXT)], [item])

    def _stop(self) -> None:
        self.match.stop()
        self.changed()

    def _proceed(self) -> None:
        if self.match.run and not self.match.bots.trouble:
            self._stop()
        else:
            self.match.hurry()

    def banner(self, roomy: bool) -> Row:
        match = self.match
        seed = f" seed {match.game.seed}" if roomy and match.game.seed in range(10**9) else ""
        words = f" {'EDITED' if match.edited else 'SANDBOX'}{seed} "
        turn, saved = super().banner(False)
        return Span(words, Ink("black", "tag", True), "action:sandbox"), turn, saved

    def hints(self) -> list[Hint]:
        return [("sandbox", "sandbox"), *super().hints()]

    @property
    def scopes(self) -> Sequence[str]:
        return [*super().scopes, "sandbox"]

    def help_scopes(self) -> Sequence[str]:
        return ["sandbox", *super().help_scopes()]

    def can(self, action: str) -> bool:
        return action in ("undo", "take_back") or super().can(action)

    def _open_still(self, action: str, make: Callable[["SandboxScene"], Panel]) -> None:
        """The tools speak of the position as it stands, so it must stand still."""
        if not self.asked and self.decision:
            self._stop()
        self.show(action, partial(make, self))

    def _hands(self) -> Panel:
        seats = sorted(self.match.seats, key=lambda seat: seat != self.view.seat)
        return Reader("Hands", {seat.title(): partial(self._hand_page, seat) for seat in seats})

    def _hand_page(self, seat: str, width: int) -> list[Row]:
        sheet = self.presenter.sheets["hand"](self.match.game.view(seat), self.replay)
        return sheet.first_page(width) if isinstance(sheet, Reader) else sheet.rows(width, 1000)

    def _undo(self) -> None:
        """Undo has no end here. It goes back to the last decision that was put to a person."""
        if self.client.can_undo:
            commands.undo(self)
        elif moment := self.match.last_question():
            self.jump(partial(self.match.go_back, moment))
        else:
            self.say("This is the start of the game.")

    def jump(self, go: Callable[[], str | None]) -> None:
        branch = go()
        self.went_back()
        if branch:
            self.say(f"What you left is kept among the bookmarks, as {branch}.")
