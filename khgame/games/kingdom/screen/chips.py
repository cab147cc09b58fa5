"""One space on the overview map: its VP, name and army in one row, and any siege in a flag above it."""

import re

from rich.cells import cell_len, set_cell_size

from khgame.games.kingdom.content.board import Space
from khgame.games.kingdom.screen import sides
from khgame.games.kingdom.screen.overview import middle
from khgame.games.kingdom.screen.plates import (
    ALARM,
    Emphasis,
    Facts,
    Force,
    Stamp,
    badge,
    forces,
    name_ink,
    pointers,
    side_of,
    stronghold_mark,
)
from khgame.tui.kit.geometry import Region
from khgame.tui.kit.text import Ink, printable
from khgame.tui.kit.theme import Theme

#: A castle's sign gives way to keep this much of a name, and an army moves to the flag to keep the second.
_EASY_NAME, _LEAST_NAME = 5, 4
_Piece = tuple[str, Ink]


def short_name(space: Space, width: int) -> str:
    """The label if it fits, else the start of it, or of the word in it that the board's `short` begins."""
    label, short = printable(space.drawing.label), space.drawing.short
    if cell_len(label) <= width:
        return label
    words = re.split(r"[ -]", label)
    # An initial, as in "E. Sinai", says less than the word after it.
    rest = label.partition(" ")[2] if words[0].endswith(".") and len(words) > 1 else label
    name = next((word for word in words if short and word.startswith(short)), rest)
    cut = set_cell_size(name, max(width, 0)).rstrip(" -")
    return cut if cut == name else re.sub(r"(?<=\w{3})[ -]\w{1,2}$", "", cut)


def chip(space: Space, area: Region, room: Region, facts: Facts, emphasis: Emphasis, theme: Theme) -> list[Stamp]:
    """The chip covers `area`, and as much more of `room` as it needs."""
    stronghold, side, ink = facts.stronghold, side_of(space, facts), name_ink(space, facts, emphasis)
    scores = bool(stronghold and stronghold.vp)
    sign = stronghold_mark(stronghold) if stronghold else "□" if space.box else "∴" if space.harsh else ""
    if theme.letters and side:
        sign = sides.letter(side) + sign
    present = forces(facts)
    besieger = stronghold.siege.besieger if stronghold and stronghold.siege else None
    held = [force for force in present if force.side != besieger][:1]
    army = "".join(_army(force, side, theme) for force in held)

    def is_cut_below(letters: int, *others: str) -> bool:
        return room.width - len("".join(others)) < cell_len(short_name(space, letters))

    least_sign = sign if scores or theme.letters else ""
    if is_cut_below(_LEAST_NAME, least_sign, army):
        held, army = [], ""
    if is_cut_below(_EASY_NAME, sign, army):
        sign = least_sign
    name = short_name(space, room.width - len(sign + army))
    if stronghold and stronghold.city and cell_len(name.upper()) == cell_len(name):
        name = name.upper()
    spare = room.width - cell_len(sign + name + army)
    if scores and spare > 0:
        name, spare = f" {name}", spare - 1
    if army and spare > 0:
        name += " "
    padding = max(area.width - cell_len(sign + name + army), 0)
    before = 0 if sign else padding // 2
    name = " " * before + name + " " * (padding - before)

    width = cell_len(sign + name + army)
    x = max(min(area.x - (width - area.width) // 2, room.right - width), room.x)
    worth = Ink("city", f"{sides.colour(side)}-{'far' if emphasis.far else 'dark'}", True)
    stamps = _in_a_row(
        x, area.y, [(sign, worth if scores else ink), (name, ink), *((army, badge(f.side)) for f in held)]
    )
    stamps += _flag(area, facts, [force for force in present if force not in held], side, theme)
    return stamps + pointers(Region(x, area.y, width, 1), emphasis)


def _army(force: Force, holder: str | None, theme: Theme) -> str:
    return force.text + (sides.letter(force.side) if theme.letters and force.side != holder else "")


def _flag(area: Region, facts: Facts, armies: list[Force], holder: str | None, theme: Theme) -> list[Stamp]:
    """The armies that are not in the chip, an arrow to it, and the resistance of a siege."""
    stronghold = facts.stronghold
    resistance = f"RF{stronghold.resistance}" if stronghold and stronghold.siege else ""
    if not armies and not resistance:
        return []
    y, arrow = (area.y - 1, "↓") if area.y else (1, "↑")
    pieces = [piece for force in armies for piece in (("×", ALARM), (_army(force, holder, theme), badge(force.side)))][
        1:
    ]
    ink = ALARM if resistance or len(forces(facts)) > 1 else badge(armies[0].side)
    x = max(middle(area) - sum(len(text) for text, _ in pieces), 0)
    return _in_a_row(x, y, [*pieces, (arrow + resistance, ink)])


def _in_a_row(x: int, y: int, pieces: list[_Piece]) -> list[Stamp]:
    stamps = []
    for text, ink in pieces:
        stamps.append(Stamp(x, y, text, ink))
        x += cell_len(text)
    return stamps
