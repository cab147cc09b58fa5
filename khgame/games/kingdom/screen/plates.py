"""One space on the close-up map, as a plate of two rows, and the signs and inks that the overview shares."""

from typing import NamedTuple

from rich.cells import cell_len

from khgame.games.kingdom.content.board import Space
from khgame.games.kingdom.screen import sides
from khgame.games.kingdom.view import Stack, Stronghold
from khgame.tui.kit.geometry import Region
from khgame.tui.kit.marks import Tint
from khgame.tui.kit.text import Ink, column
from khgame.tui.kit.theme import Theme

#: As a background: whatever the ground is there.
GROUND = ""
ALARM = Ink("white", "danger", True)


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


class Force(NamedTuple):
    """All that one side has in a space."""

    side: str
    strength: int
    led: bool

    @property
    def text(self) -> str:
        return f"{'★' if self.led else '●'}{self.strength or ''}"


def stronghold_sign(stronghold: Stronghold) -> str:
    return "♛" if stronghold.city else "♖" if stronghold.low else "♜"


def stronghold_mark(stronghold: Stronghold) -> str:
    """Its sign, and its VP if it has any."""
    return f"{stronghold_sign(stronghold)}{stronghold.vp or ''}"


def army_sign(stack: Stack) -> str:
    return f"{'★' if stack.leaders else '●'}{stack.strength if stack.units else ''}"


def badge(side: str) -> Ink:
    return Ink("black", f"{sides.colour(side)}-badge", True)


def side_of(space: Space, facts: Facts) -> str | None:
    return facts.stronghold.side if facts.stronghold else space.only


def name_ink(space: Space, facts: Facts, emphasis: Emphasis) -> Ink:
    side = side_of(space, facts)
    if emphasis.cursor:
        return Ink("cursor-name", "cursor", True)
    if emphasis.tint and emphasis.tint.back:
        return Ink("white", emphasis.tint.back, side is not None)
    if emphasis.far:
        return Ink("far-name", f"{sides.colour(side)}-far" if side else "far")
    if side:
        return Ink("city" if facts.stronghold and facts.stronghold.city else "white", sides.colour(side), True)
    return Ink("open-name", "harsh" if space.harsh else "open")


def forces(facts: Facts) -> list[Force]:
    """Each side present, whoever is inside the walls first."""
    found: dict[str, Force] = {}
    for stack in sorted(facts.stacks, key=lambda stack: (not stack.inside, stack.marching)):
        _, strength, led = found.get(stack.side, ("", 0, False))
        found[stack.side] = Force(stack.side, strength + stack.strength, led or bool(stack.leaders))
    return list(found.values())


def _centred(text: str, width: int) -> str:
    return column(text.center(width - cell_len(text) + len(text)), width)


def plate(space: Space, area: Region, facts: Facts, emphasis: Emphasis, theme: Theme) -> list[Stamp]:
    x, y, width, _ = area
    stronghold, ink = facts.stronghold, name_ink(space, facts, emphasis)
    name = space.drawing.label.upper() if space.box or (stronghold and stronghold.city) else space.drawing.label
    sign = "≈" if space.port else "∴" if space.harsh else ""
    name = _centred(name, width)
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
        stamps.append(Stamp(x + (width - len(words)) // 2, y - 1, words, ALARM))
    elif facts.battle:
        stamps.append(Stamp(x + (width - 6) // 2, y - 1, "battle", ALARM))
    return stamps + pointers(area, emphasis)


def _status(space: Space, area: Region, facts: Facts, emphasis: Emphasis, theme: Theme) -> list[Stamp]:
    x, y, width = area.x, area.y + 1, area.width
    stronghold, side, present = facts.stronghold, side_of(space, facts), forces(facts)
    if emphasis.tint and emphasis.tint.word:
        back = f"{emphasis.tint.back}-dark" if emphasis.tint.back else "open"
        return [Stamp(x, y, _centred(emphasis.tint.word, width), Ink("white", back))]
    stamps = []
    right = x + width
    for index, force in enumerate(reversed(present)):
        text = force.text
        if index:
            right -= 1
            stamps.append(Stamp(right, y, "×", ALARM))
            text = text.lstrip("●") or text
        if theme.letters and force.side != side:
            text += sides.letter(force.side)
        elif len(present) == 1:
            text = text.rjust(3) + " "
        right -= len(text)
        stamps.append(Stamp(right, y, text, badge(force.side)))
    if not stronghold and not space.box:
        return stamps
    back = f"{sides.colour(side)}-{'far' if emphasis.far else 'dark'}"
    ink = Ink("far-name" if emphasis.far else "white", back)
    letter = sides.letter(side) if theme.letters and side else ""
    mark, owner = (stronghold_mark(stronghold), facts.code) if stronghold else ("□", "off map")
    # The gaps go first when the armies need the room, and then the owner.
    wordings = f"{letter or ' '}{mark} {owner}", f"{letter}{mark} {owner} ", f"{letter}{mark}{owner}"
    words = next((each for each in wordings if cell_len(each) <= right - x), letter + mark)
    stamps.insert(0, Stamp(x, y, column(words, width), ink))
    if stronghold and stronghold.vp:
        stamps.insert(1, Stamp(x + words.index(mark), y, mark, Ink("city", back, True)))
    return stamps


def pointers(area: Region, emphasis: Emphasis) -> list[Stamp]:
    """The marks on either side of the name."""
    stamps = []
    left, right = area.x - 1, area.right
    if emphasis.cursor:
        stamps.append(Stamp(left, area.y, "►", Ink("route", GROUND, True)))
        stamps.append(Stamp(right, area.y, "◄", Ink("route", GROUND, True)))
    if emphasis.key is not None:
        stamps.append(Stamp(left, area.y, emphasis.key or "◆", Ink("black", "tag", True)))
    if sign := "!" if emphasis.alert else emphasis.tint.sign if emphasis.tint else "":
        back = "danger" if emphasis.alert or not emphasis.tint else emphasis.tint.back or "danger"
        stamps.append(Stamp(right, area.y, sign, Ink("white", back, True)))
    return stamps
