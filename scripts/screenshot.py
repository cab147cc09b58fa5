"""Make docs/screenshot.png from the app itself: python scripts/screenshot.py

It needs rsvg-convert and the DejaVu fonts.
"""

import asyncio
import subprocess
import tempfile
from pathlib import Path

import khgame
from khgame.tui.app import KhgameApp
from khgame.tui.config import Preferences
from khgame.tui.picture import svg
from khgame.tui.play_scene import PlayScene
from khgame.tui.session import Session
from khgame.tui.text import Span, fit

COLUMNS, ROWS = 130, 44
TARGET = Path(__file__).resolve().parent.parent / "docs" / "screenshot.png"
#: The opening of the Third Crusade: Saladin comes south, and Guy goes to Acre to meet him.
MARCHES = (
    ("saladin", "mardin viransehir edessa saruj manbij aleppo"),
    ("guy", "nablus acre"),
    ("saladin", "marat-an-numan hama homs an-nabk damascus"),
    ("bohemond-iii", "latakia margat tortosa tripoli"),
    ("saladin", ""),
)


def opening(seed):
    """The game as Saladin is about to leave Damascus, or None if these hands cannot bring it there."""
    game = khgame.new_game("D", seed=seed)

    def until(*kinds):
        while game.decision.kind not in kinds:
            game.choose(game.decision.suggestion or game.decision.ids[-1])

    for leader, route in MARCHES:
        until("card")
        cards = game.content.cards
        game.choose(max(game.decision.ids, key=lambda id: cards[id.removeprefix("card:")].ops))
        if f"activate:{leader}" not in game.decision.ids:
            return None
        game.choose(f"activate:{leader}")
        for space in route.split():
            until("march")
            game.choose(f"march:{space}")
        until("march", "card")
        if route and game.decision.kind == "march":
            game.choose("stop")
    return game


def rows_of(blocks):
    rows = [[] for _ in range(ROWS)]
    edges = [0] * ROWS
    for region, lines in sorted(blocks, key=lambda block: block.region.x):
        for y, line in zip(region.line_range, lines, strict=False):
            rows[y] += [Span(" " * (region.x - edges[y])), *fit(line, region.width)]
            edges[y] = region.right
    return rows


async def picture(folder):
    session = Session(next(filter(None, map(opening, range(100)))), folder / "game.json")
    preferences = Preferences(colours="full", background="dark", symbols="unicode")
    app = KhgameApp(lambda terminal: PlayScene(terminal, session, "open"), preferences)
    async with app.run_test(size=(COLUMNS, ROWS)) as pilot:
        await pilot.press("/", *"tiberias", "enter", "shift+left")
        return svg(rows_of(app.scene.blocks(app.size)), COLUMNS, app.look)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        drawing = asyncio.run(picture(Path(name)))
    subprocess.run(["rsvg-convert", "--zoom", "1.25", "--output", TARGET], input=drawing.encode(), check=True)
    print(TARGET)
