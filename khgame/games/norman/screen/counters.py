"""What stands in a hex, as text: a counter of two rows close up, and of three cells in the overview."""

from typing import NamedTuple

from khgame.games.norman.content.bundle import Content
from khgame.games.norman.screen import signs
from khgame.games.norman.view import UnitFace
from khgame.tui.hexmap.ground import GROUND
from khgame.tui.hexmap.painter import Counter
from khgame.tui.kit.text import Ink, Row, Span, column
from khgame.tui.kit.theme import Theme


class Contents(NamedTuple):
    """All that a hex's drawing depends on."""

    unit: UnitFace | None = None
    number: int = 0
    facing: int = 0
    #: The Battle of a leader here, and the id of a Standard.
    leader: str | None = None
    standard: str | None = None
    #: Its Battle is moving, and it has finished.
    spent: bool = False
    cursor: bool = False
    #: It is the unit in hand.
    chosen: bool = False
    key: str = ""
    #: A sign for its part in an attack.
    sign: str = ""


def _plates(content: Content, here: Contents, unit: UnitFace) -> tuple[Ink, Ink]:
    family = signs.colour(content, unit.seat)
    if here.chosen:
        return Ink("black", f"{family}-badge", True), Ink("black", f"{family}-badge")
    if here.cursor:
        return Ink("cursor-name", "cursor", True), Ink("cursor-name", "cursor")
    if unit.status == "retired":
        return Ink(f"{family}-text", "far"), Ink("far-name", "far")
    if unit.status == "disordered":
        return Ink("shaken", f"{family}-far", True), Ink("shaken", f"{family}-far", True)
    if here.spent:
        return Ink("faint-name", f"{family}-dark"), Ink("faint-name", f"{family}-dark")
    return Ink("white", family, True), Ink("white", f"{family}-dark", True)


def _tag(content: Content, here: Contents, id: str, theme: Theme, mark: str = "") -> Span:
    """The first cell: its key, its part in an attack, or else `mark` or its Battle's letter on the Battle's colour."""
    if here.key:
        return Span(here.key, Ink("black", "tag", True))
    if here.sign:
        return Span(here.sign, Ink("black", "path-2", True))
    if id not in content.battles:
        return Span(" ", Ink(back=f"{signs.colour(content, id)}-badge"))
    stripe = signs.stripe(content, id, theme)
    return stripe._replace(text=mark or stripe.text)


def _mark(content: Content, here: Contents, unit: UnitFace, theme: Theme) -> str:
    if here.leader:
        return signs.leader(content, unit.seat, theme)
    return signs.STANDARD if here.standard else "?" if unit.out_of_command else ""


def _no_unit(content: Content, here: Contents, theme: Theme) -> Row:
    """Three cells."""
    id = here.leader or here.standard or ""
    seat = content.seat_of[id]
    plate = (
        Ink("cursor-name", "cursor", True)
        if here.cursor
        else Ink("black", f"{signs.colour(content, seat)}-badge", True)
    )
    marks = signs.leader(content, seat, theme) * bool(here.leader) + signs.STANDARD * bool(here.standard)
    return _tag(content, here, id, theme), Span(marks.ljust(2), plate)


def close(content: Content, here: Contents, way: int, theme: Theme) -> Counter:
    """`way` is which of the screen's eight ways it faces."""
    if (unit := here.unit) is None:
        margin = Span(" ", Ink(back=GROUND))
        return Counter(((margin, *_no_unit(content, here, theme), margin),))
    upper, lower = _plates(content, here, unit)
    state = {"disordered": "D", "retired": "R"}.get(unit.status, "W" if unit.shield_wall and theme.ascii else " ")
    if state == " " and here.leader and here.standard:
        state = signs.STANDARD
    rows = (
        (
            _tag(content, here, unit.battle, theme),
            Span(column(f"{content.charts.kinds[unit.kind].code}{here.number}".center(4), 4), upper),
        ),
        (
            Span(signs.arrow(way, theme, unit.shield_wall) + state, lower),
            Span(f"{unit.defence:+}"[:2] if unit.defence else " 0", lower._replace(bold=False)),
            Span(
                _mark(content, here, unit, theme) or " ",
                lower if here.cursor or here.chosen else lower._replace(fore="city"),
            ),
        ),
    )
    point = f"{signs.colour(content, unit.seat)}-text" if unit.shield_wall else upper.back
    return Counter(rows, None if unit.status == "retired" else (here.facing, point))


def overview(content: Content, here: Contents, way: int, theme: Theme) -> Counter:
    if (unit := here.unit) is None:
        return Counter((_no_unit(content, here, theme),))
    mark, letter = _mark(content, here, unit, theme), content.charts.kinds[unit.kind].letter
    if unit.status != "normal":
        letter = letter.lower()
    elif here.leader and (here.key or here.sign):
        letter = mark
    elif unit.shield_wall and theme.ascii:
        letter = "#"
    elif theme.letters and not here.leader:
        letter = mark or letter
    if theme.letters and not here.leader:
        mark = ""  # Only the Battle's letter tells its side.
    face = signs.RETIRED if unit.status == "retired" else letter + signs.arrow(way, theme, unit.shield_wall)
    return Counter(((_tag(content, here, unit.battle, theme, mark), Span(face, _plates(content, here, unit)[0])),))
