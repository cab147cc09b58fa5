"""One space as the map shows it: a plate of two rows close up, a chip of one in the overview."""

from typing import NamedTuple

from khgame.games.kingdom.content.board import Space
from khgame.games.kingdom.screen import sides
from khgame.games.kingdom.screen.ground import CHIP_WIDTH
from khgame.games.kingdom.view import Stack, Stronghold
from khgame.tui.kit.geometry import Region
from khgame.tui.kit.marks import Tint
from khgame.tui.kit.text import Ink, column
from khgame.tui.kit.theme import Theme

#: As a background: whatever the ground is there.
GROUND = ""


class Stamp(NamedTuple):
    x: int
    y: int
    text: str
    ink: Ink


class Facts(NamedTuple):
    """What stands in a space."""

    stronghold: Stronghold | None
    #: The owner's three letters.
    code: str
    stacks: tuple[Stack, ...]
    battle: bool


class Emphasis(NamedTuple):
    """What the screen has to say of a space just now."""

    cursor: bool = False
    #: Its key if it can be chosen, which may be "".
    key: str | None = None
    far: bool = False
    alert: bool = False
    tint: Tint | None = None


def stronghold_sign(stronghold: Stronghold) -> str:
    return "♛" if stronghold.city else "♖" if stronghold.low else "♜"


def army_sign(stack: Stack) -> str:
    return f"{'★' if stack.leaders else '●'}{stack.strength if stack.units else ''}"


def _badge(side: str) -> Ink:
    return Ink("black", f"{sides.colour(side)}-badge", True)


def _side(space: Space, facts: Facts) -> str | None:
    return facts.stronghold.side if facts.stronghold else space.only


def _name_ink(space: Space, facts: Facts, emphasis: Emphasis) -> Ink:
    side = _side(space, facts)
    if emphasis.cursor:
        return Ink("cursor-name", "cursor", True)
    if emphasis.tint and emphasis.tint.back:
        return Ink("white", emphasis.tint.back, side is not None)
    if emphasis.far:
        return Ink("far-name", f"{sides.colour(side)}-far" if side else "far")
    if side:
        return Ink("city" if facts.stronghold and facts.stronghold.city else "white", sides.colour(side), True)
    return Ink("open-name", "harsh" if space.harsh else "open")


def _forces(facts: Facts) -> list[tuple[str, int, bool]]:
    """(side, strength, whether led) for each side present, whoever is inside the walls first."""
    found: dict[str, tuple[str, int, bool]] = {}
    for stack in sorted(facts.stacks, key=lambda stack: (not stack.inside, stack.marching)):
        _, strength, led = found.get(stack.side, ("", 0, False))
        found[stack.side] = stack.side, strength + stack.strength, led or bool(stack.leaders)
    return list(found.values())


def plate(space: Space, area: Region, facts: Facts, emphasis: Emphasis, theme: Theme) -> list[Stamp]:
    x, y, width, _ = area
    stronghold, ink = facts.stronghold, _name_ink(space, facts, emphasis)
    name = space.drawing.label.upper() if space.box or (stronghold and stronghold.city) else space.drawing.label
    sign = "≈" if space.port else "∴" if space.harsh else ""
    name = column(name.center(width), width)
    if sign and name[0] != " ":
        name = column(" " + name.strip(), width)
    stamps = [Stamp(x, y, name, ink)]
    if sign:
        bright = space.port and not emphasis.cursor and not emphasis.far
        stamps.append(Stamp(x, y, sign, Ink("port" if bright else ink.fore, ink.back)))
    if not theme.painted and not emphasis.cursor:
        ends = "[]" if stronghold else "()"
        stamps += [Stamp(x - 1, y, ends[0], Ink("road")), Stamp(x + width, y, ends[1], Ink("road"))]
    stamps += _status(space, area, facts, emphasis, theme)
    if stronghold and (siege := stronghold.siege):
        words = f"siege {stronghold.resistance}" + (" cut" if siege.blockade else "")
        stamps.append(Stamp(x + (width - len(words)) // 2, y - 1, words, Ink("white", "danger", True)))
    elif facts.battle:
        stamps.append(Stamp(x + (width - 6) // 2, y - 1, "battle", Ink("white", "danger", True)))
    return stamps + _pointers(area, emphasis)


def _status(space: Space, area: Region, facts: Facts, emphasis: Emphasis, theme: Theme) -> list[Stamp]:
    x, y, width = area.x, area.y + 1, area.width
    stronghold, side, forces = facts.stronghold, _side(space, facts), _forces(facts)
    if emphasis.tint and emphasis.tint.word:
        back = f"{emphasis.tint.back}-dark" if emphasis.tint.back else "open"
        return [Stamp(x, y, column(emphasis.tint.word.center(width), width), Ink("white", back))]
    stamps = []
    if stronghold or space.box:
        shade = "far" if emphasis.far else "dark"
        ink = Ink("far-name" if emphasis.far else "white", f"{sides.colour(side)}-{shade}")
        gap = "" if len(forces) > 1 else " "
        words = f"{stronghold_sign(stronghold)}{gap}{facts.code}" if stronghold else "□ off map"
        lead = sides.letter(side) if theme.letters and side else gap
        stamps.append(Stamp(x, y, column(lead + words, width), ink))
    right = x + width
    for index, (owner, strength, led) in enumerate(reversed(forces)):
        text = f"{'★' if led else '●'}{strength or ''}"
        if index:
            right -= 1
            stamps.append(Stamp(right, y, "×", Ink("white", "danger", True)))
            text = text.lstrip("●") or text
        if theme.letters and owner != side:
            text += sides.letter(owner)
        elif len(forces) == 1:
            text = text.rjust(3) + " "
        right -= len(text)
        stamps.append(Stamp(right, y, text, _badge(owner)))
    return stamps


def chip(space: Space, area: Region, facts: Facts, emphasis: Emphasis, theme: Theme) -> list[Stamp]:
    x, y = area.offset
    stronghold, side, forces = facts.stronghold, _side(space, facts), _forces(facts)
    sign = stronghold_sign(stronghold) if stronghold else "□" if space.box else "∴" if space.harsh else ""
    name = space.drawing.code if forces else space.drawing.short
    if not sign and not forces and space.drawing.label.startswith(name) and len(name) == CHIP_WIDTH - 1:
        name = space.drawing.label[:CHIP_WIDTH]
    elif not sign:
        sign = " "
    if stronghold and stronghold.city:
        name = name.upper()
    stamps = [Stamp(x, y, column(sign + name, CHIP_WIDTH), _name_ink(space, facts, emphasis))]
    if forces:
        owner, strength, led = forces[-1]
        text = f"{'★' if led else ' '}{strength or ' '}" if strength < 10 else str(min(strength, 99))
        stamps.append(Stamp(x + 4, y, text, _badge(owner)))
        if theme.letters and owner != side:
            stamps.append(Stamp(x + CHIP_WIDTH, y, sides.letter(owner), _badge(owner)))
    if len(forces) > 1 or (stronghold and stronghold.siege):
        stamps.append(Stamp(x, y, "×", Ink("white", "danger", True)))
    if theme.letters and side:
        stamps.append(Stamp(x - 1, y, sides.letter(side), Ink("open-name", GROUND)))
    return stamps + _pointers(area, emphasis, lettered=theme.letters and side is not None)


def _pointers(area: Region, emphasis: Emphasis, lettered: bool = False) -> list[Stamp]:
    """The marks on either side of the name."""
    stamps = []
    left, right = area.x - 1, area.right
    if emphasis.cursor:
        if not lettered:
            stamps.append(Stamp(left, area.y, "►", Ink("route", GROUND, True)))
        stamps.append(Stamp(right, area.y, "◄", Ink("route", GROUND, True)))
    if emphasis.key is not None:
        stamps.append(Stamp(area.x if lettered else left, area.y, emphasis.key or "◆", Ink("black", "tag", True)))
    if sign := "!" if emphasis.alert else emphasis.tint.sign if emphasis.tint else "":
        back = "danger" if emphasis.alert or not emphasis.tint else emphasis.tint.back or "danger"
        stamps.append(Stamp(right, area.y, sign, Ink("white", back, True)))
    return stamps
