"""The key of each unit, Battle and Standard. They go by the order of battle, so they never change."""

from khgame.games.norman.content.bundle import Content
from khgame.tui.kit.actions import Keymap

#: The action for each of the screen's eight ways, clockwise from up.
STEPS = [f"step_{way}" for way in ("n", "ne", "e", "se", "s", "sw", "w", "nw")]


def capital(content: Content, keys: Keymap, unit: str) -> str:
    """Its letter within its Battle, or "" if the letters have run out."""
    index = content.roster[content.pieces[unit].battle].index(unit)
    return keys.jumps[index : index + 1]


def battles(content: Content, seat: str, verb: str) -> list[str]:
    """An option for each of a seat's Battles, in the order of their digits."""
    return [f"{verb}:{id}" for id in content.scenario.armies[seat].battles]


def standards(content: Content, seat: str) -> list[str]:
    return [f"standard:{id}" for id in content.standards if content.seat_of[id] == seat]
