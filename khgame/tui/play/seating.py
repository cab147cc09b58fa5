"""The choices of who plays a seat and how hands are kept apart, for the set-up form and the seats panel."""

from collections.abc import Callable, Mapping, Sized
from functools import partial
from typing import TypeVar

from khgame.bots import BOTS
from khgame.engine.match_settings import Mode
from khgame.match.bot_runner import OwnBots
from khgame.match.match import HUMAN
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Menu
from khgame.tui.kit.scene import Scene

Value = TypeVar("Value", bound=str)

MODES: Mapping[Mode, str] = {
    "shared": "A hand-over only when a hand must be read. Reactions are answered in the open, with all hands covered.",
    "strict": "A hand-over whenever another player must decide anything.",
    "open": "No hand-overs, and no secrets: for playing every side yourself.",
}


def players(own: OwnBots | None = None) -> Mapping[str, str]:
    yours = {name: f"Your own, {file.label}" for name, file in (own or {}).items()}
    return {HUMAN: "A person at this keyboard.", **BOTS, **yours}


def _shown(value: str) -> str:
    """A value with commas in it is a list of seats."""
    return ", ".join(value.title().split(",")) if "," in value else value


def choice_of(
    scene: Scene,
    label: str,
    value: Value,
    values: Mapping[Value, str],
    take: Callable[[Value], object],
    about: str = "",
) -> Item:
    """An item that shows a setting, and opens the list of its values, each with what it means."""

    def choose(chosen: Value) -> None:
        scene.panels.pop()
        below = scene.panel
        take(chosen)
        if isinstance(below, Menu):
            below.remake(below.listing.index)

    def open() -> None:
        items = [
            Item(
                _shown(each),
                partial(choose, each),
                str(key) if key < 10 else "",
                details=(meaning,) if meaning else (),
            )
            for key, (each, meaning) in enumerate(values.items(), 1)
        ]
        index = list(values).index(value) if value in values else 0
        scene.open(Menu(label, lambda: items, lead=about, index=index))

    return Item(label, open, note=_shown(value), details=(about,) if about else ())


def the_others(seats: Sized) -> str:
    return "the other player" if len(seats) <= 2 else "the other players"
