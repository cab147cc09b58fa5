"""Other ways to colour the map, and what its signs mean."""

from khgame.engine.game import Game
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.terms import ENEMY
from khgame.games.kingdom.queries.threats import threats
from khgame.games.kingdom.screen import sides
from khgame.games.kingdom.screen.plates import ALARM
from khgame.games.kingdom.screen.wording import standing
from khgame.games.kingdom.view import PositionView
from khgame.games.kingdom.words import leader_list, place_list
from khgame.tui.kit.marks import Lens, Tint
from khgame.tui.kit.text import BLANK, FAINT, Ink, Row, Span, wrap


def threat_lens(game: Game, seat: str) -> Lens:
    content: Content = game.content
    found = threats(game, seat)
    tints = {}
    for space in {*found.reach, *found.intercept}:
        notes = []
        if space in found.reach:
            notes.append(f"{leader_list(content, found.reach[space])} can march here.")
        if space in found.intercept:
            notes.append(f"{leader_list(content, found.intercept[space])} can intercept here.")
        if space in found.retreats:
            ways = found.retreats[space]
            notes.append(f"Retreat to {place_list(content, ways, 'or')}." if ways else "There is no retreat!")
        sign = "!" if space in found.intercept else "*"
        tints[space] = Tint("danger" if space in found.reach else None, sign, note=" ".join(notes))
    return Lens(f"{ENEMY[seat].title()} threats: * march  ! intercept", tints)


def province_lens(game: Game) -> Lens:
    content: Content = game.content
    position: PositionView = game.view(None).position
    tints = {}
    for id, space in content.board.spaces.items():
        if space.province is None:
            continue
        province, power = content.board.provinces[space.province], position.provinces.get(space.province)
        side = position.powers[power].alignment if power else None
        ruler = f"{content.powers[power].name} ({standing(side)})" if power and side else "nobody"
        sign = sides.letter(side) if side else "-"
        tints[id] = Tint(
            sides.colour(side) if side else None,
            sign.upper() if province.capital == id else sign,
            province.name.rpartition(" ")[2],
            f"{province.name}: controlled by {ruler}.",
        )
    return Lens("Provinces: c m n by side, C M N capitals", tints)


_SIGNS = (
    ("♛ ♜ ♖", Ink("gold"), "A city, a castle, a castle with a Low Garrison. Close up, three letters name its owner."),
    ("♛5", Ink("city", "first-dark", True), "The figure beside a stronghold's sign is its VP."),
    (" ★16 ", Ink("black", "first-badge", True), "An army's strength, with a leader."),
    (" ●4 ", Ink("black", "second-badge", True), "Units with no leader."),
    (
        "★20↓RF3",
        ALARM,
        "A siege of the place at the arrow: the besiegers, and its resistance. The besieged are by its name.",
    ),
    ("★8↓", Ink("black", "first-badge", True), "An army at the place at the arrow, with no room beside the name."),
    ("2×★20", ALARM, "Close up: both sides are here. Those inside the walls come first."),
    ("siege 3", ALARM, 'Close up: a siege, with its resistance. "cut" means blockaded.'),
    ("≈  ∴", Ink("water-name"), "A port; harsh terrain."),
    ("─▲─", Ink("pass"), "A mountain pass. A plain line is a road."),
    ("═══", Ink("crossing"), "The crossing of Asia Minor."),
    ("1 A ◆", Ink("black", "tag", True), "A place that you can choose, with its key."),
    ("━━ !", Ink("route", bold=True), "The route that you have plotted, and where the enemy can react."),
)


def legend(width: int) -> list[Row]:
    plates = tuple(
        span
        for side in ("christian", "muslim", "neutral")
        for span in (Span(f" {side.title()} ", Ink("white", sides.colour(side), True)), Span(" "))
    )
    rows = [plates, *wrap("Without colour, c, m or n marks the side.", width, FAINT), BLANK]
    for sign, ink, meaning in _SIGNS:
        rows += wrap(meaning, width, lead=(Span(sign, ink), Span(" " * (8 - len(sign)))))
    return rows
