"""What stands in a hex, as text: a counter of two rows close up, and of three cells in the overview."""

from typing import NamedTuple

from khgame.games.norman.content.bundle import Content
from khgame.games.norman.screen import signs
from khgame.games.norman.view import UnitFace
from khgame.tui.kit.text import Ink, Row, Span
from khgame.tui.kit.theme import Theme

#: As a background, whatever the ground is there.
GROUND = "ground"


class Contents(NamedTuple):
    """All that a hex's drawing depends on."""

    unit: UnitFace | None = None
    #: The corner that it faces, and which of the screen's eight ways that is.
    facing: int = 0
    way: int = 0
    #: The Battle of a leader here, and the id of a Standard.
    leader: str | None = None
    standard: str | None = None
    #: Its Battle is moving, and it has finished.
    spent: bool = False
    cursor: bool = False
    #: It is the unit in hand.
    chosen: bool = False
    key: str = ""
    #: A sign for its part in an attack, or from a lens.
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


def prow_colour(content: Content, here: Contents, unit: UnitFace) -> str:
    """Close up, a counter comes to a point at the corner that it faces. A shield wall's is bright."""
    return f"{signs.colour(content, unit.seat)}-text" if unit.shield_wall else _plates(content, here, unit)[0].back


def _standard(content: Content, id: str) -> Span:
    return Span(signs.STANDARD, Ink(f"{signs.colour(content, content.seat_of[id])}-text", GROUND, True))


def _first_cell(content: Content, here: Contents, id: str, theme: Theme) -> Span:
    """Its key, while it has one, in place of its Battle's letter."""
    if here.key:
        return Span(here.key, Ink("black", "tag", True))
    return (
        signs.stripe(content, id, theme)
        if id in content.battles
        else Span(" ", Ink(back=f"{signs.colour(content, id)}-badge"))
    )


def _margins(content: Content, here: Contents) -> list[Span]:
    """What goes beside a counter, the most pressing first."""
    sign = [Span(here.sign, Ink("black", "path-2", True))] * bool(here.sign)
    return sign + ([_standard(content, here.standard)] if here.standard else [])


def _no_unit(content: Content, here: Contents, theme: Theme) -> Row:
    """Three cells."""
    id = here.leader or here.standard or ""
    family = signs.colour(content, content.seat_of[id])
    plate = Ink("cursor-name", "cursor", True) if here.cursor else Ink("black", f"{family}-badge", True)
    marks = (signs.LEADER * bool(here.leader) + signs.STANDARD * bool(here.standard)).ljust(2)
    return _first_cell(content, here, id, theme), Span(marks, plate)


def close(content: Content, here: Contents, theme: Theme) -> list[Row]:
    if (unit := here.unit) is None:
        margin = Span(" ", Ink(back=GROUND))
        return [(margin, *_no_unit(content, here, theme), margin)]
    upper, lower = _plates(content, here, unit)
    code = unit.name.removeprefix(content.battles[unit.battle].name).replace(" ", "")
    state = {"disordered": "D", "retired": "R"}.get(unit.status, "W" if unit.shield_wall and theme.ascii else " ")
    last = signs.LEADER if here.leader else "?" if unit.out_of_command else " "
    first, second, *_ = *((each,) for each in _margins(content, here)), (), ()
    return [
        (_first_cell(content, here, unit.battle, theme), Span(code.center(4)[:4], upper), *first),
        (
            Span(signs.arrow(here.way, theme, unit.shield_wall) + state, lower),
            Span(f"{unit.defence:+}"[:2] if unit.defence else " 0", lower._replace(bold=False)),
            Span(last, lower if here.cursor or here.chosen else lower._replace(fore="city")),
            *second,
        ),
    ]


def far(content: Content, here: Contents, theme: Theme) -> list[Row]:
    if (unit := here.unit) is None:
        return [_no_unit(content, here, theme)]
    plate, _ = _plates(content, here, unit)
    letter = content.charts.kinds[unit.kind].letter
    facing = "r" if unit.status == "retired" else signs.arrow(here.way, theme, unit.shield_wall)
    beside = [] if here.leader else _margins(content, here)
    beside += [Span(signs.LEADER, Ink("cursor-name" if here.cursor else "gold", GROUND, True))] * bool(here.leader)
    beside += [Span("?", Ink("warning", GROUND, True))] * unit.out_of_command
    beside += [Span("#", Ink("text", GROUND))] * (unit.shield_wall and theme.ascii)
    face = Span((letter if unit.status == "normal" else letter.lower()) + facing, plate)
    return [(_first_cell(content, here, unit.battle, theme), face, *beside[:1])]
