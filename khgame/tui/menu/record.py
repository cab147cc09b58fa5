"""The menu's record of results, and a rematch."""

from functools import partial
from pathlib import Path

from khgame import catalog
from khgame.engine.game import Game
from khgame.engine.record import branching
from khgame.match.match import HUMAN, STAND_IN
from khgame.match.results import Tally, tallies
from khgame.match.save_folder import SaveFolder
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Menu
from khgame.tui.kit.scene import Scene, Terminal
from khgame.tui.opening import play_scene
from khgame.tui.play.seating import players

_KINDS = "won", "drawn", "lost"


def begin_beside(terminal: Terminal, game: Game, old: Path) -> Scene:
    """The scene of a new game, which is saved in the folder of an old one."""
    # A user's own bot is only ever named on the command line.
    game.players = {seat: each if each in players() else STAND_IN for seat, each in game.players.items()}
    return play_scene(game, SaveFolder(old.parent).fresh(game.rules.synopsis(game.content).id), None, terminal)


def _item(scene: Scene, tally: Tally) -> Item:
    def play() -> None:
        game = catalog.load(tally.latest)
        game.players = {seat: game.players.get(seat, HUMAN) for seat in game.seats}
        scene.terminal.visit(begin_beside(scene.terminal, branching.rematch(game), tally.latest))

    sides = f"{tally.seat.title()} against {tally.against}"
    offer = partial(scene.confirm, "Rematch", f"{tally.title} again, with sides swapped?", "Yes, play", play)
    return Item(tally.title, offer, note="-".join(str(tally.games[each]) for each in _KINDS), details=(sides,))


def record_panel(scene: Scene, folder: SaveFolder) -> Menu:
    found = tallies(folder)
    totals = ", ".join(f"{sum(each.games[kind] for each in found)} {kind}" for kind in _KINDS)
    lead = f"In the finished games among your saves: {totals}. Choose one for a rematch."
    items = [_item(scene, each) for each in found]
    return Menu(
        "Your record", lambda: items, lead=lead if found else "No game is finished yet.", stay=True, inline=True
    )
