"""What stands in a hex, as text: a counter of two rows close up, and of three cells in the overview."""

from typing import NamedTuple

from khgame.games.malta.content.bundle import Content
from khgame.games.malta.content.terms import CHRISTIAN, MUSLIM
from khgame.games.malta.view import UnitFace
from khgame.tui.hexmap.ground import GROUND
from khgame.tui.hexmap.painter import Counter
from khgame.tui.kit.text import Ink, Row, Span, column
from khgame.tui.kit.theme import Theme

FAMILIES = {CHRISTIAN: "third", MUSLIM: "second"}
TRENCH, OBSTACLE, MINE, RUBBLE, SHAKEN = "v", "×", "◉", "∴", "!"
#: A wall, from nearly gone to whole.
_HEIGHTS = "▁▂▃▄▅▆▇"


class Contents(NamedTuple):
    """All that a hex's drawing depends on."""

    stack: tuple[UnitFace, ...] = ()
    #: For a wall, its damage and its strength, and the seat that holds it.
    wall: tuple[int, int] | None = None
    holder: str | None = None
    #: The sign of a trench or an obstacle.
    work: str = ""
    mined: bool = False
    cursor: bool = False
    chosen: bool = False
    #: The sign of the wash over it, where colour cannot show that.
    wash: str = ""


def gun_sign(theme: Theme) -> str:
    return "G" if theme.ascii else "♜"


def _crest(damage: int, strength: int, cells: int) -> str:
    """It sinks as it is damaged, and unevenly."""
    if damage == strength:
        return f"{RUBBLE}.{RUBBLE}.{RUBBLE}"[:cells]
    height = (len(_HEIGHTS) - 1) * (strength - damage) // strength
    return "".join(_HEIGHTS[max(height - dip * bool(damage), 0)] for dip in (0, 2, 1, 2, 0)[:cells])


def _stone(here: Contents) -> Ink:
    assert here.wall
    colour = "rubble" if here.wall[0] == here.wall[1] else "second-text" if here.holder == MUSLIM else "stone"
    return Ink(colour if here.holder else "far-name", GROUND, True)


def _plate(here: Contents) -> Ink:
    family = FAMILIES[here.stack[0].seat]
    if here.chosen:
        return Ink("black", f"{family}-badge", True)
    if here.cursor:
        return Ink("cursor-name", "cursor", True)
    if any(unit.disordered for unit in here.stack):
        return Ink("shaken", f"{family}-far", True)
    return Ink("white", f"{family}-dark" if all(unit.acted for unit in here.stack) else family, True)


def _letter(content: Content, unit: UnitFace, gun: str) -> str:
    piece = content.pieces[unit.id]
    letter = gun if piece.gun else piece.type.letter
    return letter.lower() if unit.reduced else letter


def _morale(content: Content, stack: tuple[UnitFace, ...]) -> str:
    return (
        SHAKEN if any(each.disordered for each in stack) else min(content.pieces[each.id].type.morale for each in stack)
    )


def _bare(here: Contents, cells: int) -> Row:
    """A wall or a work with nobody in it."""
    if here.wall:
        (damage, strength), ink = here.wall, _stone(here)
        text = _crest(damage, strength, cells) if damage or cells == 3 else "█" * cells
        middle = MINE if here.mined else str(damage) * (0 < damage < strength and cells == 3)
    else:
        text, ink, middle = here.work * 3, Ink("sap" if here.work == TRENCH else "shaken", GROUND, True), ""
    text = text.center(cells)
    if here.cursor:
        return (Span(f"[{middle or text[cells // 2]}]".center(cells), Ink("cursor-name", "cursor", True)),)
    if middle := here.wash or middle:
        sign = Span(middle, Ink("shaken" if here.mined else "bright", GROUND, True))
        return Span(text[: cells // 2], ink), sign, Span(text[cells // 2 + 1 :], ink)
    return (Span(text, ink),)


def overview(content: Content, here: Contents, gun: str) -> Counter:
    if not here.stack:
        return Counter((_bare(here, 3),))
    plate, unit = _plate(here), here.stack[0]
    wall = MINE if here.mined else _crest(*here.wall, 1) if here.wall else ""
    if unit.seat == CHRISTIAN:
        troops = sum(not content.pieces[each.id].gun for each in here.stack)
        text = f"{troops or gun}{_morale(content, here.stack)}"
        wall = wall or "+"
    else:
        wall, text = "", f"{_letter(content, unit, gun)}{SHAKEN if unit.disordered else unit.shock or unit.fire:>2}"
    return Counter(((Span(wall, _stone(here) if here.wall and not here.mined else plate), Span(text, plate)),))


def close(content: Content, here: Contents, gun: str) -> Counter:
    upper: Row = ()
    if here.wall and here.wall[0]:
        damage, strength = here.wall
        crest, figures = _crest(damage, strength, 5), Ink("rubble" if damage == strength else "bright", "panel", True)
        upper = Span(crest[0], _stone(here)), Span(f"{damage}/{strength}", figures), Span(crest[2], _stone(here))
    elif here.wall:
        upper = (Span("█▄█▄█", _stone(here)),)
    if not here.stack:
        return Counter((upper, _bare(here, 5)))
    plate, unit = _plate(here), here.stack[0]
    piece = content.pieces[unit.id]
    if here.mined:
        upper = (Span(MINE, Ink("shaken", GROUND, True)), *(upper[1:] or (Span("▄█▄█", _stone(here)),)))
    if unit.seat == CHRISTIAN:
        troops = [each for each in here.stack if not content.pieces[each.id].gun]
        counts = f"{len(troops)}·{sum(each.steps for each in troops)}" * bool(troops)
        lower = counts + _morale(content, here.stack) + gun * (len(troops) < len(here.stack))
    elif here.wall:
        lower = f"{_letter(content, unit, gun)}{SHAKEN if unit.disordered else ' '}{unit.shock or unit.fire:>2}"
    else:
        lower = f"{unit.fire}{SHAKEN if unit.disordered else '-' * (not piece.gun)}{unit.shock or ''}"
    name = piece.type.short or piece.type.name[:5]
    name = name.lower() if unit.reduced else name.upper()
    upper = upper or (Span(column(name.center(5), 5), plate._replace(bold=False)),)
    return Counter((upper, (Span(column(lower[:5].center(5), 5), plate),)))
