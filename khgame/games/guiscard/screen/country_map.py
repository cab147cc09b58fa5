"""The campaign's map: its ground, its places and the groups on it."""

from collections.abc import Mapping
from copy import copy
from functools import partial
from typing import NamedTuple

from khgame.games.guiscard.content.bundle import Content
from khgame.games.guiscard.content.country import Country
from khgame.games.guiscard.screen import signs
from khgame.games.guiscard.view import PositionView
from khgame.hexes.grid import Hex
from khgame.hexes.land import Land
from khgame.hexes.map_file import Label
from khgame.tui.hexmap.colours import shaded
from khgame.tui.hexmap.ground import GROUND, Scenery, TerrainStyle
from khgame.tui.hexmap.painter import Counter, HexPainter
from khgame.tui.kit.geometry import Size
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.text import Ink, Row, Span, column
from khgame.tui.kit.theme import Theme

_COLOURS = {**shaded("sea", "#173a58", 17, 153), **shaded("hills", "#5c5036", 94, 180)}
#: East and west come first.
_WAYS, _NAME_HEXES = (1, 4, 0, 2, 3, 5), 2


class Party(NamedTuple):
    """All of one seat's groups in a hex."""

    seat: str
    name: str
    men: int
    loads: int
    led: bool
    hungry: bool


class Contents(NamedTuple):
    #: A place's kind, and what is so of it now.
    kind: str = ""
    owner: str = ""
    level: int = 0
    defenders: int = 0
    works: int | None = None
    truce: bool = False
    #: Those in the open.
    party: Party | None = None
    cursor: bool = False
    chosen: bool = False
    #: It can be marched to, and the wash cannot show that.
    lit: bool = False


def _named(country: Country) -> Land:
    """With each place's name in a hex beside it, wherever there is most room."""
    land, taken, labels = copy(country), set(country.place_at), []

    def room(hex: Hex, way: int) -> int:
        """The free hexes in a line, as far as a name could need."""
        found, onward = 0, country.grid.neighbours[hex][way]
        while onward and onward not in taken and found < _NAME_HEXES:
            found, onward = found + 1, country.grid.neighbours[onward][way]
        return found

    for place in country.places.values():
        way = max(_WAYS, key=partial(room, place.hex))
        if (hex := country.grid.neighbours[place.hex][way]) and hex not in taken:
            taken.add(hex)
            labels.append(Label(place.name, hex))
    land.labels = (*labels, *country.labels)
    return land


class CountryMap(HexPainter[Contents]):
    room_for_close = Size(66, 24)

    def __init__(self, content: Content, letters: Mapping[str, str], close: bool, theme: Theme) -> None:
        theme.add_colours(_COLOURS)
        terrain = {
            "mountain": TerrainStyle("hills", "▲ ▲", "slope"),
            "forest": TerrainStyle("woods", "♣ ♣", "tree"),
            "sea": TerrainStyle("sea", "" if theme.painted else "~", "water-name", water=True),
        }
        roads = [pair for pair in sorted(content.country.roads) if pair[0] < pair[1]]
        super().__init__(Scenery(_named(content.country), terrain, roads=roads, contours=theme.painted), close, theme)
        self._content, self._letters = content, letters

    def contents(self, position: PositionView, marks: Marks) -> dict[Hex, Contents]:
        held: dict[Hex, Contents] = {}
        for id, each in position.places.items():
            place, works = self._content.scenario.places[id], each.works if each.besieger else None
            held[place.hex] = Contents(place.kind, each.owner, each.level, each.defenders, works, bool(each.truces))
        for group in sorted(position.groups, key=lambda each: (not each.inside, bool(each.men), each.prestige)):
            here = held.get(group.hex) or Contents()
            men, loads = (here.party.men, here.party.loads) if here.party and here.party.seat == group.seat else (0, 0)
            party = Party(
                group.seat,
                group.name,
                men + len(group.men),
                loads + group.loads,
                bool(group.prestige),
                group.will_hunger,
            )
            held[group.hex] = here._replace(party=party)
        return {
            hex: here._replace(
                cursor=hex == marks.cursor, chosen=hex == marks.chosen, lit=hex in marks.lit and not self.theme.painted
            )
            for hex, here in held.items()
        }

    def _plate(self, here: Contents, seat: str, party: bool) -> Ink:
        family = signs.colour(self._content, seat)
        if here.cursor and party == bool(here.party):
            return Ink("cursor-name", "cursor", True)
        if party:
            return Ink("black", "tag" if here.chosen else f"{family}-badge", True)
        return Ink("white", family if seat else "neutral-dark", True)

    def _sign(self, here: Contents) -> str:
        """Without colour, a place has its owner's capital."""
        return self._letters[here.owner] if self.theme.letters and here.owner else signs.PLACES[here.kind]

    def _overview(self, here: Contents) -> Row:
        party, place = here.party, self._plate(here, here.owner, False)
        if party is None:
            return (Span(f"{self._sign(here)}{here.level:<2}".replace(" ", "•" if here.lit else " "), place),)
        count, plate = (
            f"{min(party.men, 99):>2}" if party.men else f"{signs.LOADS}{min(party.loads, 9)}",
            self._plate(here, party.seat, True),
        )
        if self.theme.letters:
            return Span(self._letters[party.seat].lower(), plate), Span(count, plate)
        if here.kind:
            return Span(self._sign(here), place), Span(count, plate)
        return (Span((signs.ALARM if party.hungry else signs.COMMANDER if party.led else " ") + count, plate),)

    def _close(self, here: Contents) -> tuple[Row, Row]:
        party, place = here.party, self._plate(here, here.owner, False)
        state = f"w{here.works}" if here.works is not None else "t" * here.truce
        upper: Row = (Span(column(f"{self._sign(here)}{here.level:<2}{state}", 5), place),) if here.kind else ()
        if party is None:
            return upper, (
                Span(f"({here.defenders})".center(5), Ink("open-name", GROUND) if not here.cursor else place),
            )
        plate = self._plate(here, party.seat, True)
        mark = self._letters[party.seat].lower() if self.theme.letters else signs.COMMANDER if party.led else " "
        food = signs.ALARM if party.hungry else f"{signs.LOADS}{min(party.loads, 9)}" * bool(party.loads)
        lower = Span(column(f"{mark}{party.men or ''}".ljust(3) + food, 5), plate)
        return upper or (Span(party.name.removeprefix("The ")[:5].ljust(5), plate._replace(bold=False)),), (lower,)

    def counter(self, contents: Contents) -> Counter:
        return Counter(self._close(contents) if self.lattice.close else (self._overview(contents),))
