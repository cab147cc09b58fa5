"""Make the pictures in docs/ from the app itself: python scripts/screenshot.py

It needs rsvg-convert and the DejaVu fonts.
"""

import asyncio
import subprocess
import tempfile
from pathlib import Path

import khgame
from khgame.bots import make_bot
from khgame.lab.batch import play_out
from khgame.tui.app import KhgameApp
from khgame.tui.kit.config import Preferences
from khgame.tui.kit.svg import svg
from khgame.tui.kit.text import Span, fit
from khgame.tui.opening import play_scene

COLUMNS, ROWS = 130, 44
DOCS = Path(__file__).resolve().parent.parent / "docs"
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


def hastings(seed):
    """A game between captains, as the Normans first have several charges to choose from; or None."""
    game = khgame.new_game("hastings", seed=seed)
    for _ in play_out(game, {seat: make_bot("captain", seed, seat) for seat in game.seats}):
        if game.decision and sum(id.startswith("charge:") for id in game.decision.ids) >= 4:
            return game
    return None


def storm(seed):
    """A game between captains, as the Muslim has several attacks to make on a town's breaches; or None."""
    game = khgame.new_game("birgu-and-senglea", seed=seed)
    for _ in play_out(game, {seat: make_bot("captain", seed, seat) for seat in game.seats}):
        decision, position = game.decision, game.view(None).position
        if (
            decision
            and (decision.seat, decision.kind) == ("muslim", "declare")
            and len(position.declared) >= position.stormed >= 4
        ):
            return game
    return None


def apulia(seed):
    """A game between captains, as a Norman army is about to march with a siege going on; or None."""
    game = khgame.new_game("melfi", seed=seed)
    for _ in play_out(game, {seat: make_bot("captain", seed, seat) for seat in game.seats}):
        decision, position = game.decision, game.view(None).position
        besieging = position.turn > 3 and any(each.besieger for each in position.places.values())
        if (
            decision
            and decision.seat == "norman"
            and besieging
            and "to:0711" in decision.ids
            and "all-stay" in decision.ids
        ):
            return game
    return None


def levant(seed):
    """A game between captains, as a state has a wide choice for a March in the middle of a chapter; or None."""
    game = khgame.new_game("my-vassals-vassal", seed=seed)
    for _ in play_out(game, {seat: make_bot("captain", seed, seat) for seat in game.seats}):
        decision, position = game.decision, game.view(None).position
        if decision and (decision.kind, position.round) == ("march", 4) and len(decision.ids) > 5:
            return game
    return None


PICTURES = {
    "screenshot.png": (opening, ["/", *"tiberias", "enter", "shift+left"]),
    "norman/screenshot.png": (hastings, ["m", *["shift+tab"] * 4]),
    "malta/screenshot.png": (storm, ["m"]),
    "guiscard/screenshot.png": (apulia, ["tab"]),
    "outremer/screenshot.png": (levant, ["tab"]),
}


def rows_of(blocks):
    rows = [[] for _ in range(ROWS)]
    edges = [0] * ROWS
    for region, lines in sorted(blocks, key=lambda block: block.region.x):
        for y, line in zip(region.line_range, lines, strict=False):
            rows[y] += [Span(" " * (region.x - edges[y])), *fit(line, region.width)]
            edges[y] = region.right
    return rows


async def picture(game, keys, folder):
    preferences = Preferences(colours="full", background="dark", symbols="unicode")
    app = KhgameApp(lambda terminal: play_scene(game, folder / "game.json", "open", terminal), preferences)
    async with app.run_test(size=(COLUMNS, ROWS)) as pilot:
        await pilot.press(*keys)
        return svg(rows_of(app.terminal.scene.blocks(app.size)), COLUMNS, app.terminal.theme)


if __name__ == "__main__":
    for name, (position, keys) in PICTURES.items():
        with tempfile.TemporaryDirectory() as folder:
            drawing = asyncio.run(picture(next(filter(None, map(position, range(100)))), keys, Path(folder)))
        subprocess.run(["rsvg-convert", "--zoom", "1.25", "--output", DOCS / name], input=drawing.encode(), check=True)
        print(DOCS / name)
