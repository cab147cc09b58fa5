"""The play scene, with the sandbox's tools behind one key."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from khgame import catalog
from khgame.engine.decision import Decision
from khgame.engine.game import Game
from khgame.engine.record import sandbox
from khgame.match.save_folder import SaveFolder
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Hint, Reader
from khgame.tui.kit.scene import Terminal
from khgame.tui.kit.text import TEXT, Ink, Row, Span
from khgame.tui.play.play_scene import PlayScene
from khgame.tui.play.prompt import Prompt
from khgame.tui.sandbox import tools
from khgame.tui.sandbox.session import SandboxSession


def some_seed() -> int:
    """Short enough to write down."""
    return secrets.randbelow(1_000_000)


def opened(path: Path, shelf: SaveFolder) -> tuple[Game, Path]:
    """A save for the sandbox, and where to keep it. A game that was played in earnest is copied, not changed."""
    game = catalog.load(path)
    own = sandbox.is_sandboxed(game) and path.parent.suffix != ".bookmarks"
    return game, path if own else shelf.fresh(game.rules.synopsis(game.content).id)


class SandboxScene(PlayScene):
    session: SandboxSession

    def __init__(self, terminal: Terminal, game: Game, path: Path) -> None:
        super().__init__(terminal, SandboxSession(game, path, terminal.preferences.pace), "open")

    def changed(self) -> None:
        self.session.stop_if_arrived()
        super().changed()

    def pause(self) -> None:
        if self.session.run:
            self.session.stop()
        super().pause()

    def waiting(self, decision: Decision) -> Prompt:
        session, key = self.session, self.keys.shown("proceed")
        if session.trouble or not (session.run or session.paused):
            return super().waiting(decision)
        if session.run:
            lead, item = f"The bots are playing until {session.run.goal}.", Item("Stop here", self._stop, key)
        else:
            lead, item = f"The {session.players[decision.seat]} bot waits.", Item("Let it play", session.hurry, key)
        return Prompt(self, "Sandbox", [(lead, TEXT)], [item])

    def _stop(self) -> None:
        self.session.stop()
        self.changed()

    def do_proceed(self) -> None:
        if self.session.run and not self.session.trouble:
            self._stop()
        else:
            super().do_proceed()

    def banner(self, roomy: bool) -> Row:
        session = self.session
        seed = f" seed {session.game.seed}" if roomy and session.game.seed in range(10**9) else ""
        words = f" {'EDITED' if session.edited else 'SANDBOX'}{seed} "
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

    def do_sandbox(self) -> None:
        # The tools speak of the position as it stands, so it must stand still.
        if not self.asked and self.session.decision:
            self._stop()
        self.show("sandbox", partial(tools.menu, self))

    def do_hand(self) -> None:
        def hands() -> Reader:
            seats = sorted(self.session.seats, key=lambda seat: seat != self.view.seat)
            return Reader("Hands", {seat.title(): partial(self._hand_page, seat) for seat in seats})

        self.show("hand", hands)

    def _hand_page(self, seat: str, width: int) -> list[Row]:
        sheet = self.presenter.sheet("hand", self.session.view(seat), self.replay)
        return sheet.first_page(width) if isinstance(sheet, Reader) else sheet.rows(width, 1000)

    def do_take_back(self) -> None:
        if not self.asked and self.session.decision:
            self._stop()
        self.show("take_back", partial(tools.rewind, self))

    def do_undo(self) -> None:
        """Undo has no end here. It goes back to the last decision that was put to a person."""
        session = self.session
        if session.can_undo:
            super().do_undo()
            return
        people = [seat for seat in session.seats if seat in session.mine] or session.seats
        for moment in reversed(sandbox.moments(session.game)):
            earlier = sandbox.back_to(session.game, moment)
            decision = earlier.decision
            if decision and decision.seat in people and not self._passed_over(earlier, decision):
                marked = sandbox.is_sandboxed(earlier)
                if marked or earlier.state.logged + 1 < session.game.state.logged:
                    self.jump(partial(session.go_back, moment))
                    return
        self.say("This is the start of the game.")

    def _passed_over(self, game: Game, decision: Decision) -> bool:
        lone = self.presenter.is_window(decision) and len(decision.ids) == 1
        return lone or self.presenter.standing_order(decision, partial(game.resample, None, 0)) is not None

    def jump(self, go: Callable[[], str | None]) -> None:
        branch = go()
        self.panels.clear()
        self.news_since = None
        self.changed()
        if branch:
            self.say(f"What you left is kept among the bookmarks, as {branch}.")
