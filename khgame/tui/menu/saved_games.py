"""The menu's list of saves, and what can be done with each."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from khgame import catalog
from khgame.engine.errors import SaveError
from khgame.engine.game import Game
from khgame.engine.record.replay import Replay
from khgame.engine.record.sandbox import is_sandboxed
from khgame.match.save_folder import SaveEntry, SaveFolder, last_good_game
from khgame.match.session import Session
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Form, Menu, Reader
from khgame.tui.kit.scene import Scene, Terminal
from khgame.tui.kit.text import wrap
from khgame.tui.play.play_scene import PlayScene
from khgame.tui.play.replay_scene import ReplayScene
from khgame.tui.play.report import write_report
from khgame.tui.sandbox.scene import SandboxScene, opened


def table_for(game: Game, path: Path, terminal: Terminal) -> Scene:
    if is_sandboxed(game):
        return SandboxScene(terminal, game, path)
    return PlayScene(terminal, Session(game, path, terminal.preferences.pace), terminal.preferences.table)


def resume(scene: Scene, path: Path) -> None:
    terminal = scene.terminal
    try:
        game = catalog.load(path)
    except SaveError as error:
        if (spare := last_good_game(path)) is None:
            raise
        _offer_last_good(scene, path, spare, error)
    else:
        terminal.visit(table_for(game, path, terminal))


def _offer_last_good(scene: Scene, path: Path, game: Game, error: SaveError) -> None:
    def recover() -> None:
        scene.terminal.visit(table_for(game, SaveFolder(path.parent).recovered(path), scene.terminal))

    about = f"It is at {game.rules.chapter(game.state)}, and goes on as a new save. {path.name} is left as it is."
    items = [Item("Open the last good copy", recover, "1", details=(about,))]
    cause = str(error).splitlines()[0].removeprefix(f"{path}: ")
    scene.open(Menu("It cannot be opened", lambda: items, lead=f"{path.name}: {cause}", wide=True))


class SavedGames(Menu):
    def __init__(self, scene: Scene, shelf: SaveFolder) -> None:
        self._scene, self._shelf = scene, shelf
        super().__init__("Saved games", self._saves, stay=True)

    def _saves(self) -> list[Item]:
        return [
            Item(save.name, partial(self._offer, save), note=f"{save.changed:%d %b %H:%M}", details=(save.standing,))
            for save in self._shelf.saves()
        ]

    def _offer(self, save: SaveEntry) -> None:
        path, shelf, scene, terminal = save.path, self._shelf, self._scene, self._scene.terminal
        choices: dict[str, Callable[[], object]] = {
            "Play on" if save.unfinished else "Open": partial(resume, scene, path),
            "Replay": lambda: terminal.visit(ReplayScene(terminal, Replay(catalog.load(path)), path)),
            "Rename": lambda: scene.open(Form("Rename", f"A new name for {save.name}:", partial(shelf.rename, path))),
            "Copy": lambda: scene.open(Form("Copy", f"A name for the copy of {save.name}:", partial(shelf.copy, path))),
            "Export a report": partial(self._report, path),
            "Delete": partial(
                scene.confirm,
                "Delete",
                f"Delete {save.name} for good?",
                "Yes, delete it",
                partial(shelf.delete, path),
            ),
            "Open in the sandbox": lambda: terminal.visit(SandboxScene(terminal, *opened(path, shelf))),
        }
        items = [Item(label, run, str(key)) for key, (label, run) in enumerate(choices.items(), 1)]
        players = ", ".join(f"{seat.title()}: {player}" for seat, player in save.players.items())
        scene.open(Menu(save.name, lambda: items, lead=f"{save.standing}\n{players}"))

    def _report(self, path: Path) -> None:
        report = write_report(Replay(catalog.load(path)), path.with_suffix(".md"))
        self._scene.open(Reader("Report", {"": partial(wrap, f"The report is in {report}")}))
