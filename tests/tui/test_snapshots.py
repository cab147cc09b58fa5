"""The main screens as text. After a deliberate change: UPDATE_SNAPSHOTS=1 pytest tests/tui/test_snapshots.py"""

import os
import re
from functools import partial
from pathlib import Path

import pytest

import khgame
from tests.games.guiscard import build as guiscard
from tests.games.malta.build import until
from tests.games.norman.build import battle
from tests.games.norman.test_example_of_play import declaring
from tests.games.outremer import build as outremer
from tests.tui.positions import at_tiberias, on_the_march, play, position
from tests.tui.terminal import LARGE, SMALL, playing, terminal

FOLDER = Path(__file__).parent / "snapshots"


def resigned():
    game = on_the_march()
    game.resign("christian")
    return game


def besieging():
    return play(at_tiberias(dice=(1, 1)), "decline", "withdraw", "besiege")


def besieged(kind, week):
    game = khgame.new_game("great-siege", seed=1)
    return until(game, lambda decision, state: decision.kind == kind and state.week >= week)


def campaigning(scenario, kind):
    return guiscard.until(khgame.new_game(scenario, seed=1), lambda decision, _: decision.kind == kind, by_hand=True)


def chapter(id, kind, round):
    game = khgame.new_game(id, seed=1, options={"terrain": id == "crescent-rises"})
    return outremer.until(game, lambda game: game.decision.kind == kind and game.state.round >= round)


#: For each screen: the game (None for the menu), the keys to press, and the preferences.
SCREENS = {
    "menu": (None, "", {}),
    "new-game": (None, "1 D", {}),
    "hand-over": (besieging, "", {"table": "shared"}),
    "card": (position, "tab", {}),
    "use": (position, "2", {}),
    "units": (lambda: play(position(saladin="damascus"), "card:m1", "activate:saladin"), "left", {}),
    "march": (on_the_march, "", {}),
    "route": (on_the_march, "T i b", {}),
    "route-plain": (on_the_march, "T i b", {"colours": "none", "symbols": "ascii"}),
    "intercept": (at_tiberias, "", {"table": "shared"}),
    "battle": (lambda: at_tiberias(dice=(1, 3, 4, 2)), "y n n", {"table": "shared"}),
    "forces": (besieging, "o", {}),
    "victory": (besieging, "v tab", {}),
    "result": (resigned, "", {}),
    "replay": (resigned, "2 . . .", {}),
    "hex-activation": (partial(battle, "hastings"), "", {}),
    "hex-move": (partial(battle, "hastings"), "2 w w H enter up", {}),
    "hex-shock": (declaring, "", {}),
    "siege-guns": (partial(besieged, "site-guns", 1), "", {}),
    "siege-garrisons": (partial(besieged, "redeploy", 3), "down ]", {}),
    "siege-storm": (partial(besieged, "declare", 3), "m", {}),
    "siege-plain": (partial(besieged, "fire", 3), "", {"colours": "none", "symbols": "ascii"}),
    "campaign-muster": (partial(campaigning, "melfi", "reorganise"), "", {}),
    "campaign-march": (partial(campaigning, "melfi", "march"), "tab", {}),
    "campaign-fight": (partial(campaigning, "olivento", "strike"), "", {}),
    "campaign-plain": (partial(campaigning, "san-martino", "strike"), "", {"colours": "none", "symbols": "ascii"}),
    "chapter-plan": (partial(chapter, "merchants-of-the-levant", "plan", 2), "1 3 3", {}),
    "chapter-order": (partial(chapter, "my-vassals-vassal", "build", 2), "", {}),
    "chapter-plain": (partial(chapter, "crescent-rises", "block", 2), "", {"colours": "none", "symbols": "ascii"}),
    "hex-plain": (partial(battle, "stamford-bridge"), "1 A enter", {"colours": "none", "symbols": "ascii"}),
}


@pytest.mark.parametrize("size", [SMALL, LARGE], ids="{0[0]}x{0[1]}".format)
@pytest.mark.parametrize("name", SCREENS)
async def test_the_screen_is_as_it_was(name, size, saves):
    game, keys, preferences = SCREENS[name]
    async with playing(game(), saves, size, **preferences) if game else terminal(size=size) as screen:
        await screen.press(*keys.split())
        # The size of the deck is the only thing here that a new card would change.
        text = re.sub(r"deck \d\d", "deck nn", screen.text) + "\n"
    path = FOLDER / f"{name}-{size[0]}x{size[1]}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        FOLDER.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")
