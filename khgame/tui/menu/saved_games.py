"""The menu's list of saves, and what can be done with each."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from khgame import catalog
from khgame.engine.errors import SaveError
from khgame.engine.game import Game
from khgame.engine.record.replay import Replay
from khgame.match.save_folder import SaveEntry, SaveFolder, last_good_game
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Form, Menu
from khgame.tui.kit.scene import Scene
from khgame.tui.opening import play_scene
from khgame.tui.play.replay_scene import ReplayScene
from khgame.tui.sandbox.scene import SandboxScene, opened


def resume(scene: Scene, path: Path) -> None:
    terminal = scene.terminal
    try:
        game = catalog.load(path)
    except SaveError as error:
        if (spare := last_good_game(path)) is None:
            raise
        _offer_last_good(scene, path, spare, error)
    else:
        terminal.visit(play_scene(game, path, None, terminal))


def _offer_last_good(scene: Scene, path: Path, game: Game, error: SaveError) -> None:
    def recover() -> None:
        scene.terminal.visit(play_scene(game, SaveFolder(path.parent).recovered(path), None, scene.terminal))

    about = f"It is at {game.rules.chapter(game.state)}, and goes on as a new save. {path.name} is left as it is."
    items = [Item("Open the last good copy", recover, "1", details=(about,))]
    cause = str(error).splitlines()[0].removeprefix(f"{path}: ")
    scene.open(Menu("It cannot be opened", lambda: items, lead=f"{path.name}: {cause}", wide=True))


class SavedGames(Menu):
    def __init__(self, scene: Scene, folder: SaveFolder) -> None:
        self._scene, self._folder = scene, folder
        super().__init__("Saved games", self._saves, stay=True)

    def _saves(self) -> list[Item]:
        return [
            Item(save.name, partial(self._offer, save), note=f"{save.changed:%d %b %H:%M}", details=(save.standing,))
            for save in self._folder.saves()
        ]

    def _offer(self, save: SaveEntry) -> None:
        path, folder, scene, terminal = save.path, self._folder, self._scene, self._scene.terminal
        only_record = "campaign" in save.summary and not folder.sequel(path)
        warning = " It holds the latest chronicle of its campaign." * only_record
        choices: dict[str, Callable[[], object]] = {
            "Play on" if save.unfinished else "Open": partial(resume, scene, path),
            "Replay": partial(self._replay, path),
            "Rename": lambda: scene.open(Form("Rename", f"A new name for {save.name}:", partial(folder.rename, path))),
            "Copy": lambda: scene.open(
                Form("Copy", f"A name for the copy of {save.name}:", partial(folder.copy, path))
            ),
            "Export a report": partial(self._replay, path, "report"),
            "Delete": partial(
                scene.confirm,
                "Delete",
                f"Delete {save.name} for good?{warning}",
                "Yes, delete it",
                partial(folder.delete, path),
            ),
            "Open in the sandbox": lambda: terminal.visit(SandboxScene(terminal, *opened(path, folder))),
            "Review": partial(self._replay, path, "analysis"),
        }
        items = [Item(label, run, str(key)) for key, (label, run) in enumerate(choices.items(), 1)]
        players = ", ".join(f"{seat.title()}: {player}" for seat, player in save.players.items())
        scene.open(Menu(save.name, lambda: items, lead=f"{save.standing}\n{players}"))

    def _replay(self, path: Path, then: str | None = None) -> None:
        terminal = self._scene.terminal
        terminal.visit(ReplayScene(terminal, Replay(catalog.load(path)), path, then=then))
